// What the package carries, so that a build needs no C compiler and the first is quick.
import { isTooNew, OLDEST_GLIBC } from "../link/imports.ts";
import type { Target } from "../options.ts";
import { loadCompiler } from "./compiler.ts";
import { loadLibrary } from "./library.ts";
import { Platform } from "./platform.ts";

/** Makes the cache's entries for a target, and returns their paths. There are none if they would fit only this machine. */
export async function prebuiltEntries(target: Target): Promise<string[]> {
  const library = await loadLibrary();
  const paths: string[] = [];
  for (const pie of [false, true]) {
    const platform = new Platform({ target, pie });
    if (platform.isCustom) return [];
    const runtime = library.runtime(platform);
    paths.push((await runtime.object()).path, (await runtime.importsEntry()).path);
    const tooNew = Object.values(await runtime.imports()).filter(isTooNew);
    if (tooNew.length > 0) throw new Error(`glibc ${OLDEST_GLIBC} lacks ${tooNew.map(({ name }) => name).join(", ")}`);
    // The rest needs no C compiler, so only what most builds use is carried.
    if (pie) continue;
    const object = await library.object(platform);
    paths.push(...object.paths, ...(await loadCompiler(library, object, platform)).paths);
  }
  return paths;
}
