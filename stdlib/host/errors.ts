// Errors with Node's `code`.
import { Attr, ErrorType } from "../../layout/kinds.ts";
import { makeError } from "../es/error/create.ts";
import { isObject } from "../es/operations.ts";
import { inspect } from "./inspect/inspect.ts";
import { from, includes, startsWith } from "./text.ts";

/** Makes the error's stack start with `title` in place of its name. */
export function retitle(error: Indexable, title: string): void {
  const { stack } = error;
  const name = `${error.name}`;
  if (typeof stack === "string" && startsWith(stack, name)) error.stack = title + from(stack, name.length);
}

/** @name toString */
function codedErrorToString(this: Indexable): string {
  return `${this.name} [${this.code}]: ${this.message}`;
}

export function codedError(type: ErrorType, code: string, message: string): Indexable {
  const error = makeError(type, message) as Indexable;
  retitle(error, `${error.name} [${code}]`);
  $defineData(error, "toString", codedErrorToString, Attr.Hidden);
  $defineData(error, "code", code, Attr.Default);
  return error;
}

export function describeReceived(value: unknown): string {
  if (value === undefined || value === null) return `${value}`;
  if (typeof value === "function") return `function ${value.name}`;
  if (isObject(value)) {
    const name = (value.constructor as Callable | undefined)?.name;
    return name === undefined ? inspect(value, { depth: -1 }) : `an instance of ${name}`;
  }
  const shown = typeof value === "string" && value.length > 28 ? `${$substring(value, 0, 25)}...` : value;
  return `type ${typeof value} (${inspect(shown)})`;
}

/** `expected` reads as in "of type string". */
export function invalidType(name: string, expected: string, value: unknown): object {
  const subject = includes(name, " argument") ? name : `"${name}" ${includes(name, ".") ? "property" : "argument"}`;
  const message = `The ${subject} must be ${expected}. Received ${describeReceived(value)}`;
  return codedError(ErrorType.Type, "ERR_INVALID_ARG_TYPE", message);
}

export function outOfRange(name: string, range: string, value: unknown): object {
  const isHuge = (typeof value === "number" || typeof value === "bigint") && (value > 2 ** 32 || value < -(2 ** 32));
  const received = inspect(value, { numericSeparator: isHuge });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(ErrorType.Range, "ERR_OUT_OF_RANGE", message);
}

export function notImplemented(feature: string): object {
  return codedError(ErrorType.Plain, "ERR_METHOD_NOT_IMPLEMENTED", `${feature} is not implemented`);
}

export function requireFunction(value: unknown, name: string): asserts value is Callable {
  if (typeof value !== "function") throw invalidType(name, "of type function", value);
}

export function requireString(value: unknown, name: string): asserts value is string {
  if (typeof value !== "string") throw invalidType(name, "of type string", value);
}

export function requireInteger(value: unknown, name: string): asserts value is int {
  if (typeof value !== "number") throw invalidType(name, "of type number", value);
  if (value % 1 !== 0) throw outOfRange(name, "an integer", value);
}

/** libuv's words, where they differ from libc's. */
const DESCRIPTIONS = {
  __proto__: null,
  EADDRNOTAVAIL: "address not available",
  EAFNOSUPPORT: "address family not supported",
  EBUSY: "resource busy or locked",
  EEXIST: "file already exists",
  EIO: "i/o error",
  EISDIR: "illegal operation on a directory",
  ELOOP: "too many symbolic links encountered",
  ENAMETOOLONG: "name too long",
  ENFILE: "file table overflow",
  ENOTSUP: "operation not supported on socket",
  ENOMEM: "not enough memory",
  ESPIPE: "invalid seek",
  ETXTBSY: "text file is busy",
  EXDEV: "cross-device link not permitted",
} as unknown as Record<string, string | undefined>;

export function describeErrno(errno: int): string {
  return DESCRIPTIONS[$errorCode(errno)] ?? $errorDescription(errno);
}

export function systemError(message: string, errno: int, syscall: string, details?: object): Error {
  const error = makeError(ErrorType.Plain, message) as Indexable;
  $defineElement(error, "errno", -errno);
  $defineElement(error, "code", $errorCode(errno));
  $defineElement(error, "syscall", syscall);
  $assignProperties(error, details);
  return error as unknown as Error;
}

/** As in "kill ESRCH". */
export function errnoError(errno: int, syscall: string): Error {
  return systemError(`${syscall} ${$errorCode(errno)}`, errno, syscall);
}

/** As in "ENOENT: no such file or directory, open 'a'". */
export function fileError(errno: int, syscall: string, path?: string, dest?: string): Error {
  const paths = (path === undefined ? "" : ` '${path}'`) + (dest === undefined ? "" : ` -> '${dest}'`);
  const error = systemError(`${$errorCode(errno)}: ${describeErrno(errno)}, ${syscall}${paths}`, errno, syscall);
  if (path !== undefined) $defineElement(error, "path", path);
  if (dest !== undefined) $defineElement(error, "dest", dest);
  return error;
}
