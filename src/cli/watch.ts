// `--watch`. It compares files' states, since editors save by renaming and some file systems send no events.
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { asDiagnostic } from "../diagnostics/diagnostic.ts";
import { changeTime } from "../driver/rebuilds.ts";
import { packageOf } from "../modules/tsconfig.ts";
import type { Reporter } from "./reporter.ts";

const POLL_MILLISECONDS = 50;

/** A file that changed after `since` counts, though the build may have seen the change. */
async function nextChange(paths: readonly string[], since: number): Promise<void> {
  const before = paths.map(changeTime);
  if (before.some((time) => time > since && time < Date.now())) return;
  do await sleep(POLL_MILLISECONDS);
  while (paths.every((path, index) => changeTime(path) === before[index]));
}

/** `build` gives the files that it read. */
export async function watch(
  entry: string,
  reporter: Reporter,
  build: () => Promise<readonly string[]>,
): Promise<never> {
  let sources: readonly string[] = [resolve(entry)];
  for (;;) {
    const started = Date.now();
    const suspects: string[] = [];
    try {
      sources = await build();
      reporter.say("Built. Waiting for changes.");
    } catch (error) {
      reporter.fail(error);
      reporter.say("Failed. Waiting for changes.");
      // The cure may be an edit to a file that no build has finished reading, or a new file beside it.
      const path = asDiagnostic(error).source?.path;
      if (path) suspects.push(path, dirname(path));
    }
    const own = sources.filter((path) => !packageOf(path));
    await nextChange([resolve(entry), ...own, ...suspects], started);
  }
}
