// `ingot profile`: builds a program that records, runs it once, and writes what it saw.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { Build, type BuildOptions } from "../driver/build.ts";
import { prepareOutput } from "../driver/output.ts";
import { printProfile } from "../profile/format.ts";
import { summarize } from "../profile/summarize.ts";
import { RECORD_VARIABLE } from "../profile/tally.ts";
import type { Reporter } from "./reporter.ts";
import { endAs, runAndWait } from "./running.ts";

/** Ends as the program did, once the profile is written. */
export async function recordProfile(
  options: BuildOptions,
  output: string,
  args: readonly string[],
  reporter: Reporter,
): Promise<number> {
  prepareOutput(output, [], false);
  const build = await Build.start({ ...options, records: true });
  const write = prepareOutput(output, build.sources, false);
  const executable = await build.cachedExecutable();
  reporter.endProgress();

  const folder = mkdtempSync(join(tmpdir(), "ingot-profile-"));
  const record = join(folder, "record");
  let ending;
  try {
    writeFileSync(record, "");
    ending = await runAndWait(executable, args, { ...process.env, [RECORD_VARIABLE]: record });
    const profile = summarize(build.recording!, readFileSync(record));
    if (!profile) throw new BuildError("cannot-record", `The program could not keep its record in ${tmpdir()}`);
    write(printProfile(profile));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return endAs(ending);
}
