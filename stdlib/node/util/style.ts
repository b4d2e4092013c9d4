// Adding and removing a terminal's escape sequences.
import { invalidType, requireString } from "../../host/errors.ts";
import { colors } from "../../host/inspect/options.ts";
import { colorDepth } from "../../host/process/colors.ts";
import { processObject } from "../../host/process/process.ts";
import { invalidValue, requireBoolean } from "../internal/errors.ts";

interface Output {
  isTTY?: boolean;
  getColorDepth?(): int;
}

const END_OF_INTENSITY = 22;

export function showsColors(stream: Output): boolean {
  if ($getVariable("FORCE_COLOR") !== undefined) return colorDepth() > 2;
  return !!stream.isTTY && (stream.getColorDepth?.() ?? Infinity) > 2;
}

function codesOf(format: unknown): readonly (int | string)[] {
  if (typeof format === "string" && /^#(?:[\da-f]{3}){1,2}$/i.test(format)) {
    const digits = format.length === 4 ? format.replace(/\w/g, "$&$&") : format;
    return [`38;2;${[1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16)).join(";")}`, 39];
  }
  if (typeof format === "string" && colors[format]) return colors[format];
  const names = Object.getOwnPropertyNames(colors).map((name) => `'${name}'`);
  throw invalidValue("format", format, `must be one of: ${names.join(", ")}`);
}

export function styleText(
  format: unknown,
  text: string,
  options: { validateStream?: boolean; stream?: Output } = {},
): string {
  const { validateStream = true, stream = (processObject as { stdout: Output }).stdout } = options;
  requireString(text, "text");
  requireBoolean(validateStream, "options.validateStream");
  if (validateStream && !("write" in Object(stream) || "pipe" in Object(stream)))
    throw invalidType("stream", "an instance of ReadableStream, WritableStream, or Stream", stream);
  const styles = (Array.isArray(format) ? format : [format]).filter((name) => name !== "none").map(codesOf);
  if (validateStream && !showsColors(stream)) return text;
  let [opening, closing] = ["", ""];
  for (const [on, off] of styles) {
    const [start, end] = [`\x1b[${on}m`, `\x1b[${off}m`];
    // A style that ends inside the text must go on after that. Bold and dim share their end, which has to stay.
    const resumed = off === END_OF_INTENSITY ? end + start : start;
    const { length } = text;
    text = text.replaceAll(end, (_, at: int) => (at + end.length < length ? resumed : end));
    opening += start;
    closing = end + closing;
  }
  return opening + text + closing;
}

// By ECMA-48: an operating system command with its terminator, a control sequence, or a short escape.
const ESCAPE_SEQUENCE =
  // oxlint-disable-next-line no-control-regex -- they are its subject
  /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[#()]?[\dA-PR-TZcf-nq-uy=><~]/g;

export function stripVTControlCharacters(text: string): string {
  requireString(text, "str");
  return text.replace(ESCAPE_SEQUENCE, "");
}
