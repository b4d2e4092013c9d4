// Compares texts by line and by word with jsdiff, and applies the patches.
import { applyPatch, createPatch, diffWords } from "diff";
import { mix, randomInt, repeat, times, words } from "./support/inputs.js";

const edit = (lines) => lines.flatMap((line) => (randomInt(8) > 0 ? line : times(randomInt(3), () => words(7))));
const pairs = times(10, () => times(400, () => words(7))).map((lines) => [lines, edit(lines)]);

repeat(400, (round) => {
  const [before, after] = pairs[round % pairs.length];
  const patch = createPatch("file", before.join("\n"), after.join("\n"));
  mix(patch.length + applyPatch(before.join("\n"), patch).length);
  mix(diffWords(before.slice(0, 60).join(" "), after.slice(0, 60).join(" ")).length);
});
