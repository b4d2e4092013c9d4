// The options of a Utf8Stream.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { integerIn, invalidValue, rangeError, requireBoolean, requireObject } from "../internal/errors.ts";
import type { Content } from "./batches.ts";
import { close, fsync, mkdir, open, write } from "./callbacks.ts";
import { fsyncSync, mkdirSync, openSync, writeSync } from "./sync.ts";

const DEFAULT_BATCH_LENGTH = 16 * 1024;

type Done<Result = void> = (error: Error | null | undefined, result: Result) => void;

/** A program may replace any of these. */
interface FileSystem {
  open(path: string, flags: string, mode: unknown, done: Done<int>): void;
  openSync(path: string, flags: string, mode: unknown): int;
  mkdir(path: string, options: object, done: Done): void;
  mkdirSync(path: string, options: object): void;
  write(fd: int, content: Content, ...encodingAndCallback: [string, Done<int>] | [Done<int>]): void;
  writeSync(fd: int, content: Content, encoding?: string): int;
  fsync(fd: int, done: Done): void;
  fsyncSync(fd: int): void;
  close(fd: int, done: Done): void;
}

export interface Settings {
  readonly target: int | string;
  readonly fs: FileSystem;
  readonly minLength: int;
  readonly maxLength: int;
  readonly maxWrite: int;
  readonly periodicFlush: int;
  readonly sync: boolean;
  readonly fsync: boolean;
  readonly append: boolean;
  readonly mkdir: boolean;
  readonly mode: unknown;
  readonly contentMode: "utf8" | "buffer";
  readonly retryEAGAIN: (error: unknown, writing: int, remaining: int) => unknown;
}

function readFileSystem(replacements: unknown = {}): FileSystem {
  requireObject(replacements, "options.fs");
  const fs = { close, fsync, fsyncSync, mkdir, mkdirSync, open, openSync, write, writeSync } as Indexable;
  for (const name of Object.keys(fs)) {
    if (name in replacements) fs[name] = (replacements as Indexable)[name];
    requireFunction(fs[name], `options.fs.${name}`);
  }
  return fs as unknown as FileSystem;
}

export function readSettings(options: Indexable): Settings {
  requireObject(options, "options");
  const count = (name: string, fallback = 0): int =>
    integerIn(options[name] || fallback, `options.${name}`, 0, 2 ** 32 - 1);
  const flag = (name: string, fallback = false): boolean => {
    const value = options[name] === undefined ? fallback : options[name] || false;
    requireBoolean(value, `options.${name}`);
    return value;
  };
  const { contentMode = "utf8", mode } = options;
  const target = options.fd ?? options.dest;
  const retryEAGAIN = options.retryEAGAIN || (() => true);
  const [minLength, maxWrite] = [count("minLength"), count("maxWrite", DEFAULT_BATCH_LENGTH)];
  requireFunction(retryEAGAIN, "options.retryEAGAIN");
  if (contentMode !== "utf8" && contentMode !== "buffer")
    throw invalidValue("options.contentMode", contentMode, "must be one of: 'buffer', 'utf8'");
  if (typeof target !== "number" && typeof target !== "string")
    throw invalidType("fd", "one of type number or string", target);
  if (minLength >= maxWrite) {
    const message = `The argument 'minLength' should be smaller than maxWrite (${maxWrite}). Received ${minLength}`;
    throw rangeError("ERR_INVALID_ARG_VALUE", message);
  }
  return {
    target,
    fs: readFileSystem(options.fs),
    minLength,
    maxLength: count("maxLength"),
    maxWrite,
    periodicFlush: count("periodicFlush"),
    sync: flag("sync"),
    fsync: flag("fsync"),
    append: flag("append", true),
    mkdir: flag("mkdir"),
    mode,
    contentMode,
    retryEAGAIN,
  };
}
