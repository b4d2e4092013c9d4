// The frame of the programs that run one loop twice, with one change in between.
import { block, namesIn } from "./program.js";

/** The declarations, the changes and what is shown at the end each go by a name, and count only if the loop uses it. */
export function inRounds(random, statements, declarations, changes, shown) {
  const body = ["sum += data[0];", ...statements];
  const isUsed = namesIn(body);
  const used = (table) => Object.entries(table).flatMap(([name, texts]) => (isUsed(name) ? texts : []));
  const round = block("try", ["see(kernel§(data));"], "} catch (error) { see(error.name); }");
  return [
    ...used(declarations),
    block("function kernel§(data)", [
      "let sum = 0; const kept = [];",
      block("for (let i = 0; i < 9; i++)", body),
      "return [sum, kept.map((read) => read())];",
    ]),
    "const data = [3, 1, 4, 2];",
    round,
    random.pick(used(changes)),
    round,
    ...shown.filter(isUsed).map((name) => `see(${name});`),
  ];
}
