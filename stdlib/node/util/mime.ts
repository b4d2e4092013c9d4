// MIMEType and MIMEParams.
import { parseMimeType, serializeParameters, trimField } from "../../web/fetch/mime-type.ts";
import { isFieldText, isToken } from "../http/fields.ts";
import { typeError } from "../internal/errors.ts";

/** `whole` is the text that the message shows. */
function checked(text: string, role: string, whole = text, isAllowed = isToken): string {
  if (isAllowed(text)) return text;
  const index = text.split("").findIndex((character) => !isAllowed(character));
  const message = `The MIME syntax for a ${role} in "${whole}" is invalid${index < 0 ? "" : ` at ${index}`}`;
  throw typeError("ERR_INVALID_MIME_SYNTAX", message);
}

const keyOf = (name: unknown): string => `${name}`.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

export class MIMEParams {
  readonly #values = new Map<string, string>();
  declare [Symbol.iterator]: () => Iterator<[string, string]>;

  delete(name: unknown): void {
    this.#values.delete(keyOf(name));
  }

  get(name: unknown): string | null {
    return this.#values.get(keyOf(name)) ?? null;
  }

  has(name: unknown): boolean {
    return this.#values.has(keyOf(name));
  }

  set(name: unknown, value: unknown): void {
    const text = `${value}`;
    this.#values.set(keyOf(checked(`${name}`, "parameter name")), checked(text, "parameter value", text, isFieldText));
  }

  entries(): Iterator<[string, string]> {
    return this.#values.entries();
  }

  keys(): Iterator<string> {
    return this.#values.keys();
  }

  values(): Iterator<string> {
    return this.#values.values();
  }

  toString(): string {
    return serializeParameters(this.#values).join(";");
  }

  toJSON(): string {
    return this.toString();
  }
}

Object.defineProperty(MIMEParams.prototype, Symbol.iterator, {
  value: MIMEParams.prototype.entries,
  writable: true,
  configurable: true,
});

export class MIMEType {
  #type: string;
  #subtype: string;
  readonly #params = new MIMEParams();

  constructor(given: unknown) {
    const text = `${given}`;
    const [, type = "", subtype = ""] = /^([^/]*)\/([^;]*?)[ \t\r\n]*(?:;|$)/.exec(trimField(text)) ?? [];
    this.#type = checked(type, "type", text).toLowerCase();
    this.#subtype = checked(subtype, "subtype", text).toLowerCase();
    for (const [name, value] of parseMimeType(text)!.parameters) this.#params.set(name, value);
  }

  static parse(given: unknown): MIMEType | null {
    const text = `${given}`;
    return parseMimeType(text) ? new MIMEType(text) : null;
  }

  get type(): string {
    return this.#type;
  }

  set type(value: unknown) {
    this.#type = checked(`${value}`, "type").toLowerCase();
  }

  get subtype(): string {
    return this.#subtype;
  }

  set subtype(value: unknown) {
    this.#subtype = checked(`${value}`, "subtype").toLowerCase();
  }

  get essence(): string {
    return `${this.#type}/${this.#subtype}`;
  }

  get params(): MIMEParams {
    return this.#params;
  }

  toString(): string {
    const parameters = `${this.#params}`;
    return parameters === "" ? this.essence : `${this.essence};${parameters}`;
  }

  toJSON(): string {
    return this.toString();
  }
}

export const mimeClasses = { MIMEType, MIMEParams };
