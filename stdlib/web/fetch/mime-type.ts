// MIME types (MIME Sniffing Standard, 4), and the one that a Content-Type field stands for (Fetch Standard, 3.1).
import { isFieldText, isToken } from "../../node/http/fields.ts";

export interface MimeType {
  /** Such as "text/html". */
  readonly essence: string;
  readonly parameters: Map<string, string>;
}

const WHITE_SPACE = " \t\r\n";
/** A name, then a quoted value with whatever follows it, or a bare one. */
const PARAMETER = /;[ \t\r\n]*([^;=]*)(?:=(?:"((?:[^"\\]|\\[^]?)*)[^;]*|([^;]*)))?/g;
/** The text between commas that are not in quotes. */
const LIST_ITEM = /(?:[^",]|"(?:[^"\\]|\\[^]?)*"?)+/g;

function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && WHITE_SPACE.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

/** Without HTTP's white space at either end, which is less than what `trim` removes. */
export function trimField(text: string): string {
  let start = 0;
  while (start < text.length && WHITE_SPACE.includes(text[start])) start++;
  return trimEnd(text.slice(start));
}

export function parseMimeType(given: string): MimeType | undefined {
  const text = trimField(given);
  const essence = trimEnd(text.split(";", 1)[0]);
  const halves = essence.split("/");
  if (halves.length !== 2 || !halves.every(isToken)) return undefined;
  const parameters = new Map<string, string>();
  for (const [, name, quoted, bare = ""] of text.matchAll(PARAMETER)) {
    const value = quoted?.replace(/\\([^])/g, "$1") ?? trimEnd(bare);
    const isValid = isToken(name) && isFieldText(value) && (value !== "" || quoted !== undefined);
    if (isValid && !parameters.has(name.toLowerCase())) parameters.set(name.toLowerCase(), value);
  }
  return { essence: essence.toLowerCase(), parameters };
}

export function serializeParameters(parameters: MimeType["parameters"]): string[] {
  const quote = (value: string): string => (isToken(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`);
  return Array.from(parameters, ([name, value]) => `${name}=${quote(value)}`);
}

export function serializeMimeType({ essence, parameters }: MimeType): string {
  return [essence, ...serializeParameters(parameters)].join(";");
}

/** The last valid one of a list. It inherits the charset of earlier ones with its essence. */
export function extractMimeType(field: string | null): MimeType | undefined {
  let result: MimeType | undefined;
  let charset: string | undefined;
  for (const item of field?.match(LIST_ITEM) ?? []) {
    const type = parseMimeType(item);
    if (type === undefined || type.essence === "*/*") continue;
    if (type.essence !== result?.essence) charset = type.parameters.get("charset");
    else if (charset !== undefined && !type.parameters.has("charset")) type.parameters.set("charset", charset);
    result = type;
  }
  return result;
}
