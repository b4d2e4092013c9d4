// Writes docs/node-modules.md from the source of stdlib/node. With --check, fails if that file is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { describeNodeModules } from "../dist/index.js";

const PAGE = "docs/node-modules.md";
const list = (names) => names.map((name) => `\`${name}\``).join(", ");

const rows = describeNodeModules(process.cwd()).map(
  ({ specifier, exports, standIns }) => `| \`${specifier}\` | ${list(exports)} | ${list(standIns)} |\n`,
);
const text = `# Node's modules

Every module of Node 26 can be imported. A function, class or method in the last column throws an error that names it
when it is called, and \`ingot check\` finds such calls in a project.

\`npm run node-modules\` generates this page from stdlib/node. The last column is stdlib/node/missing.json, which
\`npm run node-gaps -- --node PATH\` finds by comparing each module with that of the Node at PATH.

| Module | Exports | Not implemented |
| --- | --- | --- |
${rows.join("")}`;

if (!process.argv.includes("--check")) writeFileSync(PAGE, text);
else if (readFileSync(PAGE, "utf8") !== text) {
  console.error(`${PAGE} is out of date. Run "npm run node-modules".`);
  process.exitCode = 1;
}
