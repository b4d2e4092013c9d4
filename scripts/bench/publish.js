// Writes a run's figures into docs/performance.md, between its markers, and the chart beside it.
import { readFileSync, writeFileSync } from "node:fs";
import { chart } from "./chart.js";
import { rowTable, summaryTable } from "./results.js";

const PAGE = "docs/performance.md";
const CHART = "performance.svg";
const GENERATED = /(?<=<!-- results -->\n)[^]*(?=<!-- end of results -->)/;

export function publish({ machine, runs, versions, rows }) {
  const subjects = Object.entries(versions).map(([name, version]) => `${name}: ${version}`);
  const parts = [
    `Measured on ${machine}, best of ${runs}. Versions: ${subjects.join("; ")}.`,
    summaryTable(rows),
    `![ingot's time over the best peer's, for each program in the table below](${CHART})`,
    rowTable(rows, Object.keys(versions)),
  ];
  writeFileSync(`docs/${CHART}`, chart(rows));
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(GENERATED, () => `\n${parts.join("\n\n")}\n\n`),
  );
}
