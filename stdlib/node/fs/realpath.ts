// `realpath`, in each of its forms.
import { Buffer } from "../buffer/buffer.ts";
import { dirname, resolve } from "../path/functions.ts";
import { Call, Errno } from "../system/calls.ts";
import { encodeName, type GivenOptions, toOptions, toTextPath } from "./arguments.ts";
import { readlink, tryStat } from "./metadata.ts";
import type { Stats } from "./stats.ts";
import { check, type Steps, synchronous, withCallback } from "./steps.ts";

const MAX_LINKS = 40;

/** An error names `syscall` and the whole path if that is given, or else the step that failed. */
function* followLinks(path: string, options: GivenOptions, syscall?: string): Steps<string | Buffer> {
  const { encoding } = toOptions(options);
  const remaining = (syscall && !path.startsWith("/") ? `${resolve()}/${path}` : syscall ? path : resolve(path))
    .split("/")
    .reverse();
  let real = "/";
  for (let linkCount = 0; remaining.length > 0;) {
    const next = resolve(real, remaining.pop()!);
    if (next === real) continue;
    const stats = linkCount > MAX_LINKS ? -Errno.Loop : yield* tryStat(next, Call.LinkStat);
    if (typeof stats === "number") check(stats, syscall ?? "lstat", syscall ? path : next);
    if ((stats as Stats).isSymbolicLink()) {
      const target = (yield* readlink(next)) as string;
      remaining.push(...target.split("/").reverse());
      real = target.startsWith("/") ? "/" : dirname(next);
      linkCount++;
    } else real = next;
  }
  return encoding ? encodeName(Buffer.from(real), encoding) : real;
}

function* realpathPlain(path: unknown, options?: GivenOptions): Steps<string | Buffer> {
  return yield* followLinks(toTextPath(path), options);
}

/** As libc's: `..` applies after links are followed. */
export function* realpathNative(path: unknown, options?: GivenOptions): Steps<string | Buffer> {
  return yield* followLinks(toTextPath(path), options, "realpath");
}

export const realpath = (...args: unknown[]) => withCallback(realpathPlain, args);
realpath.native = (...args: unknown[]) => withCallback(realpathNative, args);

export const realpathSync = (...args: unknown[]) => synchronous(realpathPlain, args);
realpathSync.native = (...args: unknown[]) => synchronous(realpathNative, args);
