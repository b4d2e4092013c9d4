// Checks and converts the arguments of node:fs.
import { invalidType, outOfRange } from "../../host/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { integerIn, invalidValue, requireAbortSignal } from "../internal/errors.ts";
import { isUrl, pathOfUrl } from "../url/file.ts";
import { constants } from "./constants.ts";

/** As the runtime takes it: bytes end in a zero. */
export type Path = string | Buffer;

export interface Options {
  encoding?: string | null;
  flag?: string | int;
  mode?: string | int;
  flush?: boolean;
  signal?: AbortSignal;
  buffer?: unknown;
  bigint?: boolean;
  throwIfNoEntry?: boolean;
  recursive?: boolean;
  withFileTypes?: boolean;
}

export type GivenOptions = Options | string | null | undefined;

export function toPath(given: unknown, name = "path"): Path {
  const path = typeof given !== "string" && isUrl(given) ? pathOfUrl(given) : given;
  if (typeof path !== "string" && !(path instanceof Uint8Array))
    throw invalidType(name, "of type string or an instance of Buffer or URL", path);
  if (typeof path === "string" ? path.includes("\0") : path.includes(0))
    throw invalidValue(name, path, "must be a string, Uint8Array, or URL without null bytes");
  return typeof path === "string" ? path : Buffer.concat([path], path.length + 1);
}

export function textOf(path: Path): string {
  return typeof path === "string" ? path : path.toString("utf8", 0, path.length - 1);
}

/** As a program would give it. */
export function bytesOfPath(path: Path): string | Buffer {
  return typeof path === "string" ? path : path.subarray(0, -1);
}

export function toTextPath(given: unknown, name = "path"): string {
  return textOf(toPath(given, name));
}

/** A name that is not UTF-8 stays bytes, so that it can still be found. */
export function childPath(parent: Path, name: Buffer): Path {
  const text = name.toString();
  if (typeof parent === "string" && !text.includes("\ufffd"))
    return parent.endsWith("/") ? parent + text : `${parent}/${text}`;
  return Buffer.concat([Buffer.from(bytesOfPath(parent)), Buffer.from("/"), name, Buffer.alloc(1)]);
}

export function toDescriptor(fd: unknown): int {
  return integerIn(fd, "fd", 0, 2 ** 31 - 1);
}

export function toOptions<Given extends Options>(options: Given | string | null | undefined): Given {
  if (options === undefined || options === null || typeof options === "function") return {} as Given;
  if (typeof options === "string") options = { encoding: options } as Given;
  if (typeof options !== "object") throw invalidType("options", "one of type string or object", options);
  const { encoding } = options;
  if (encoding && encoding !== "buffer" && !Buffer.isEncoding(encoding))
    throw invalidValue("encoding", encoding, "is invalid encoding");
  requireAbortSignal(options.signal, "options.signal");
  return options;
}

export function toMode(mode: unknown, fallback?: int): int {
  mode ??= fallback;
  if (typeof mode !== "string") return integerIn(mode, "mode", 0, 2 ** 32 - 1);
  if (mode === "" || [...mode].some((digit) => digit < "0" || digit > "7"))
    throw invalidValue("mode", mode, "must be a 32-bit unsigned integer or an octal string");
  return integerIn(parseInt(mode, 8), "mode", 0, 2 ** 32 - 1);
}

/** The three bits of `access` or of `copyFile`. */
export function toAccessMode(mode: unknown): int {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== "number") throw invalidType("mode", "of type number", mode);
  if (!(mode > -1 && mode < 8)) throw outOfRange("mode", ">= 0 && <= 7", mode);
  return mode | 0;
}

const FLAG_NAMES = " r rs sr r+ rs+ sr+ w wx xw w+ wx+ xw+ a ax xa as sa a+ ax+ xa+ as+ sa+ ";

export function toFlags(flags: unknown): int {
  if (typeof flags === "number") return integerIn(flags, "flags", -(2 ** 31), 2 ** 31 - 1);
  if (flags === undefined || flags === null || flags === "r") return constants.O_RDONLY;
  if (typeof flags !== "string" || flags.includes(" ") || !FLAG_NAMES.includes(` ${flags} `))
    throw invalidValue("flags", flags);
  let bits = flags.includes("+") ? constants.O_RDWR : flags.includes("r") ? constants.O_RDONLY : constants.O_WRONLY;
  if (flags.includes("w")) bits |= constants.O_CREAT | constants.O_TRUNC;
  if (flags.includes("a")) bits |= constants.O_CREAT | constants.O_APPEND;
  if (flags.includes("x")) bits |= constants.O_EXCL;
  return flags.includes("s") ? bits | constants.O_SYNC : bits;
}

export function toBytes(data: unknown, encoding: string | null | undefined, name: string): Uint8Array {
  if (typeof data === "string") return Buffer.from(data, encoding || "utf8");
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw invalidType(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

/** A name or a path, in the encoding that was asked for. */
export function encodeName(name: Buffer, encoding: string | null | undefined): string | Buffer {
  return encoding === "buffer" ? Buffer.from(name) : name.toString(encoding || "utf8");
}

/** Seconds since 1970. */
export function toUnixTimestamp(time: unknown, name = "time"): number {
  if (typeof time === "string" && !Number.isNaN(+time)) return +time;
  if (typeof time === "number" && Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (time instanceof Date) return time.getTime() / 1000;
  throw invalidType(name, "an instance of Date or an Time in seconds", time);
}
