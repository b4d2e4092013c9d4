// `v8.setFlagsFromString`. There is no V8, so a flag is honoured, or only tunes what is not here, or is refused.
import { notImplemented, requireString } from "../../host/errors.ts";

/** These tune V8's compilers, caches and young generation, and change nothing that a program can see. */
const TUNING =
  /^--(?:no-?)?(?:opt|lazy(?:-feedback-allocation)?|turbofan|turbo-.*|maglev|sparkplug|liftoff|compilation-cache|flush-bytecode|optimize-for-size|wasm-(?:dynamic-tiering|tier-up|lazy-compilation)|(?:max-|min-)?semi-space-(?:size|growth-factor)=\d+)$/;

/** What each context that is made from now on has besides the built-ins. */
export const contextExtras: { gc?: () => void } = {};

const applied: string[] = [];

function gc(): void {
  $collectGarbage();
}

export function setFlagsFromString(flags: unknown): void {
  requireString(flags, "flags");
  for (const flag of flags.replaceAll("_", "-").split(/\s+/).filter(Boolean)) {
    if (flag === "--expose-gc") contextExtras.gc = gc;
    else if (/^--no-?expose-gc$/.test(flag)) delete contextExtras.gc;
    else if (!TUNING.test(flag)) throw notImplemented(`V8's flag ${flag}`);
    applied.push(flag);
  }
}

/** It changes with the flags, as V8's does. */
export function cachedDataVersionTag(): int {
  return Array.from(applied.join(" ")).reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) >>> 0, 1);
}
