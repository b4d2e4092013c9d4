// Ratios and Markdown tables, from the rows of a run.

export const PROFILED = "ingot --profile";
const PEERS = ["node", "bun", "bun compile"];

/** A subject's time ("ms") or memory ("mb") over the least among `others`. Undefined if either is missing. */
export function ratioOf({ results }, subject, unit = "ms", others = PEERS) {
  const figures = others.flatMap((name) => results[name]?.[unit] ?? []);
  const own = results[subject]?.[unit];
  return own === undefined || figures.length === 0 ? undefined : own / Math.min(...figures);
}

function table(headings, rows) {
  const alignment = headings.map((_, index) => (index === 0 ? "---" : "--:"));
  return [headings, alignment, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

const format = (ratio) => ratio?.toFixed(2) ?? "";

export function summaryTable(rows) {
  const lineFor = (group, subject) => {
    const members = rows.filter((row) => row.group === group && row.results[subject]);
    if (members.length === 0) return undefined;
    const ratios = (...how) => members.flatMap((row) => ratioOf(row, ...how) ?? []);
    const mean = (all) =>
      all.length > 0 ? Math.exp(all.reduce((sum, each) => sum + Math.log(each), 0) / all.length) : undefined;
    const times = ratios(subject);
    return [
      subject === PROFILED ? `${group}, with a profile` : group,
      `${members.filter(({ results }) => !results[subject].fault).length} of ${members.length}`,
      format(mean(times)),
      format(times.length > 0 ? Math.max(...times) : undefined),
      format(mean(ratios(subject, "ms", ["node"]))),
      format(mean(ratios(subject, "ms", ["C"]))),
      format(mean(ratios(subject, "mb"))),
    ];
  };
  const groups = [...new Set(rows.map(({ group }) => group))];
  const lines = groups.flatMap((group) => [lineFor(group, "ingot"), lineFor(group, PROFILED)]).filter(Boolean);
  return table(
    ["Group", "Correct", "Time to best peer", "Worst row", "Time to Node", "Time to C", "Memory to best peer"],
    lines,
  );
}

export function rowTable(rows, subjects) {
  const cell = (result) =>
    result?.fault ?? (result ? [result.ms, result.mb ?? []].flat().map(Math.round).join(" / ") : "");
  const lines = rows.map((row) => [
    `${row.group}/${row.name}`,
    ...subjects.map((name) => cell(row.results[name])),
    format(ratioOf(row, "ingot")),
  ]);
  return table(["Program (ms / MB)", ...subjects, "Time to best peer"], lines);
}
