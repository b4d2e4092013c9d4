// Checking arguments, in the words of node:sqlite.
import { isBytes } from "../buffer/bytes.ts";
import { plainError, typeError } from "../internal/errors.ts";
import { isUrl } from "../url/file.ts";

interface Types {
  boolean: boolean;
  string: string;
  function: Callable;
  integer: int;
  object: Indexable;
  Uint8Array: Uint8Array;
}

function hasType(value: unknown, type: keyof Types): boolean {
  if (type === "integer") return typeof value === "number" && (value | 0) === value;
  return type === "Uint8Array" ? isBytes(value) : typeof value === type && value !== null;
}

export function argument<Type extends keyof Types>(value: unknown, name: string, type: Type): Types[Type] {
  if (hasType(value, type)) return value as Types[Type];
  throw typeError("ERR_INVALID_ARG_TYPE", `The "${name}" argument must be ${/^[io]/.test(type) ? "an" : "a"} ${type}.`);
}

export function optionsOf(options: unknown): Indexable {
  return options === undefined ? {} : argument(options, "options", "object");
}

export function option<Type extends keyof Types>(
  options: Indexable,
  name: string,
  type: Type,
): Types[Type] | undefined {
  const value = options[name];
  return value === undefined ? undefined : argument(value, `options.${name}`, type);
}

/** SQLite reads a file: URL itself, with its parameters. */
export function pathArgument(path: unknown, name: string): string {
  if (isUrl(path) && path.protocol !== "file:")
    throw typeError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file:");
  const text = isBytes(path) ? $decodeUtf8(path, 0, path.length) : isUrl(path) ? path.href : path;
  if (typeof text === "string" && !text.includes("\0")) return text;
  throw typeError(
    "ERR_INVALID_ARG_TYPE",
    `The "${name}" argument must be a string, Uint8Array, or URL without null bytes.`,
  );
}

export function invalidState(message: string): Error {
  return plainError("ERR_INVALID_STATE", message);
}
