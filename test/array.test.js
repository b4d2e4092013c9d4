// What cannot be recorded from Node: it has neither these iterator methods nor a long queue in linear time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSource, execute } from "./support.js";

function outputOf(source) {
  const result = execute(buildSource(source, ["--opt=0"]), [], { timeout: 30_000 });
  assert.equal(result.status, 0, result.stderr);
  return result.stdout.trimEnd().split("\n");
}

test("both ends of a long array change in constant time", () => {
  const output = outputOf(`
    const queue = Array.from({ length: 500000 }, (_, i) => i);
    for (let i = 0; i < 1000000; i++) queue.push(queue.shift() + 1);
    for (let i = 0; i < 1000000; i++) queue.unshift(queue.pop() + 1);
    while (queue.length > 2) queue.splice(0, 2);
    console.log(queue.join());`);
  assert.deepEqual(output, ["500002,500003"]);
});

test("iterators can be zipped, grouped and searched", () => {
  const output = outputOf(`
    const show = (iterator) => console.log(JSON.stringify([...iterator]));
    show(Iterator.zip([[1, 2], ["a"]], { mode: "longest", padding: [0, "none"] }));
    show(Iterator.zipKeyed({ x: [1, 2], y: [3] }));
    show([1, 2, 3].values().chunks(2));
    show([1, 2, 3].values().windows(2));
    console.log([NaN, 1].values().includes(NaN), [NaN, 1].values().includes(NaN, 1));`);
  assert.deepEqual(output, ['[[1,"a"],[2,"none"]]', '[{"x":1,"y":3}]', "[[1,2],[3]]", "[[1,2],[2,3]]", "true false"]);
});
