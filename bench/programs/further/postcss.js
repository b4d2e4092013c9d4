// Parses generated style sheets with PostCSS, rewrites them and prints them.
import postcss from "postcss";
import { mix, pick, randomInt, repeat, times, word, words } from "./support/inputs.js";

const declaration = () =>
  pick([`margin: ${randomInt(40)}px auto`, `color: #${100 + randomInt(899)}`, `background: url("${word()}.png")`, "display: flex"]);
const rule = () => `.${word()} > a:hover, #${word()} {\n${times(4, () => `  ${declaration()};\n`).join("")}}`;
const item = () => pick([rule(), rule(), `/* ${words(5)} */`, `@media (min-width: ${randomInt(900)}px) {\n${rule()}\n}`]);
const sheets = times(10, () => times(200, item).join("\n"));

repeat(600, (round) => {
  const root = postcss.parse(sheets[round % sheets.length]);
  root.walkDecls("display", (found) => found.cloneBefore({ value: "-webkit-box" }));
  root.walkComments((comment) => comment.remove());
  mix(root.toString());
});
