// `ingot check`: prints the findings by likelihood, with those that fail the check last.
import { check } from "../check/check.ts";
import type { Options } from "../options.ts";
import type { Reporter } from "./reporter.ts";

const HEADINGS = { possible: "Might break:", probable: "Will probably break:", certain: "Will break:" };

/** Returns the exit status. */
export async function reportCheck(options: Options, reporter: Reporter): Promise<number> {
  const { findings, acceptedCount } = await check(options);
  const counts: string[] = [];
  for (const [likelihood, heading] of Object.entries(HEADINGS)) {
    const group = findings.filter((finding) => finding.likelihood === likelihood);
    counts.unshift(`${group.length} ${likelihood}`);
    if (group.length === 0) continue;
    reporter.say(heading);
    for (const finding of group) reporter.report(finding);
    reporter.say("");
  }
  reporter.say([...counts, `${acceptedCount} accepted`].join(", "));
  return findings.some(({ severity }) => severity === "error") ? 1 : 0;
}
