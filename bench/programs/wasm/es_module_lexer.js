// Finds the imports and exports of generated modules with es-module-lexer.
import { init, parse } from "es-module-lexer";

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

const declaration = (index) => `
/** Adds up the items that match, for part ${index}. */
${index % 8 === 0 ? "export " : ""}function total${index}(items, options = {}) {
  const pattern = /^[a-z]+\\/(\\d+)$/u;
  let sum = ${index} / 2;
  for (const { name, size } of items) if (pattern.test(name) && name !== 'skip') sum += size * (options.factor ?? 1);
  return ${index % 50 === 0 ? `import("./lazy${index}.js")` : "`${sum} of ${items.length}`"};
}`;
const sources = [100, 400, 1600].map(
  (count) => `import { helper } from "./helper${count}.js";${Array.from({ length: count }, (_, index) => declaration(index)).join("")}`,
);

await init;
let checksum = 0;
for (let round = 0; round < Math.ceil(900 * scale); round++) {
  const [imports, exports] = parse(sources[round % sources.length]);
  checksum = (checksum * 31 + imports.length + 7 * exports.length) | 0;
}
console.log("checksum", checksum);
