// `realpath`, in each of its forms.
import { Buffer } from "../buffer/buffer.ts";
import { dirname, join, resolve } from "../path/functions.ts";
import { Call, Errno } from "../system/calls.ts";
import { encodeName, type GivenOptions, textOf, toOptions, toPath, toTextPath } from "./arguments.ts";
import { findEmbedded } from "./embedded.ts";
import { lstat, readlink, stat } from "./metadata.ts";
import { callForBytes, check, checkBytes, type Steps, synchronous, withCallback } from "./steps.ts";

const MAX_LINKS = 256;

/** Node's own: `..` applies to the text of a path, before links are followed. An error names the step that failed. */
function* realpathPlain(given: unknown, options?: GivenOptions): Steps<string | Buffer> {
  const { encoding } = toOptions(options);
  const isPath = typeof given === "string" || (typeof given === "object" && given !== null);
  let remaining = resolve(toTextPath(isPath ? given : `${given}`)).split("/");
  let real = "/";
  for (let linkCount = 0; remaining.length > 0;) {
    const next = join(real, remaining.shift()!);
    if (next === real || !(yield* lstat(next)).isSymbolicLink()) {
      real = next;
      continue;
    }
    if (++linkCount > MAX_LINKS) check(-Errno.Loop, "stat", next);
    const target = yield* stat(next);
    const path = resolve(dirname(next), (yield* readlink(next)) as string, ...remaining);
    // The link to a pipe or a socket may give it a name that is no file's.
    [real, remaining] = target.isFIFO() || target.isSocket() ? [path, []] : ["/", path.split("/")];
  }
  return encoding ? encodeName(Buffer.from(real), encoding) : real;
}

/** The system's: `..` applies after links are followed. */
export function* realpathNative(given: unknown, options?: GivenOptions): Steps<string | Buffer> {
  const { encoding } = toOptions(options);
  const path = toPath(given);
  const real = yield* callForBytes([Call.RealPath, path]);
  const isOnlyEmbedded = typeof real === "number" && findEmbedded(path) !== undefined;
  return encodeName(isOnlyEmbedded ? Buffer.from(resolve(textOf(path))) : checkBytes(real, "realpath", path), encoding);
}

export const realpath = (...args: unknown[]) => withCallback(realpathPlain, args);
realpath.native = (...args: unknown[]) => withCallback(realpathNative, args);

export const realpathSync = (...args: unknown[]) => synchronous(realpathPlain, args);
realpathSync.native = (...args: unknown[]) => synchronous(realpathNative, args);
