// Writes docs/node-modules.md from the source of stdlib/node. With --check, fails if that file is out of date.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { describeNodeModules } from "../dist/index.js";

const PAGE = "docs/node-modules.md";
const list = (names) => names.map((name) => `\`${name}\``).join(", ");

const names = builtinModules.filter((name) => existsSync(`stdlib/node/${name}.ts`)).toSorted();
const rows = describeNodeModules(process.cwd(), names).map(
  ({ specifier, exports, standIns }) => `| \`${specifier}\` | ${list(exports)} | ${list(standIns)} |\n`,
);
const text = `# Node's modules

These modules exist, with or without the \`node:\` prefix. Importing any other is a build error. An export in the last
column throws an error that names it when it is called. \`ingot check\` finds both kinds of use in a project.

\`npm run node-modules\` generates this page from the named exports in stdlib/node.

| Module | Exports | Not implemented |
| --- | --- | --- |
${rows.join("")}`;

if (!process.argv.includes("--check")) writeFileSync(PAGE, text);
else if (readFileSync(PAGE, "utf8") !== text) {
  console.error(`${PAGE} is out of date. Run "npm run node-modules".`);
  process.exitCode = 1;
}
