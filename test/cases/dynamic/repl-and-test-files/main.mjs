// The REPL and `run` of node:test, which both compile what they are given.
import fs from "node:fs";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import repl from "node:repl";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { run } from "node:test";
import { dot, junit, spec, tap } from "node:test/reporters";
import v8 from "node:v8";
import vm from "node:vm";

const [input, output] = [new PassThrough(), new PassThrough()];
const server = repl.start({ input, output });
server.context.prices = { cod: 4.5, corn: 1 };
server.defineCommand("say", function (words) {
  this.output.write(`said ${words}\n`);
  this.displayPrompt();
});
server.complete("1 + prices.cor", (_, found) => console.log(found));
input.end(`let total = Object.values(prices).reduce(
  (a, b) => a + b)
{ total }
_.total * 2
path.extname("a.txt")
missing
throw { code: 7 }
.say hello
.nothing
const { a, b: [c] } = await Promise.resolve({ a: 1, b: [2] }); a + c
`);
await once(server, "exit");
output.end();
console.log(await text(output));

const folder = fs.mkdtempSync(join(tmpdir(), "test-files-"));
const write = (name, body) => fs.writeFileSync(join(folder, name), `const { suite, test } = require("node:test");\n${body}`);
write("a.test.cjs", `suite("sums", () => {
  test("right", (t) => { t.diagnostic("a remark"); t.assert.snapshot({ sum: "\`3\`" }); });
  test("wrong", (t) => t.assert.strictEqual(1 + 1, 3, "off by one"));
  test.skip("skipped");
});`);
write("b.test.cjs", 'console.log("loading"); test("alone", () => {}); test.todo("later");');
write("c.test.cjs", "process.exitCode = 3;");

async function results(options) {
  const events = await run({ cwd: folder, ...options }).toArray();
  const ended = events.filter(({ type }) => type === "test:pass" || type === "test:fail");
  const lines = ended.map(({ data }) => `${data.nesting} ${basename(data.name)}:${data.line} ${data.details.error?.failureType ?? "ok"}`);
  console.log(lines, { ...events.at(-1).data.counts });
  return events;
}

await results({ files: ["a.test.cjs"], testNamePatterns: ["right"] });
await results({ files: ["a.test.cjs"], testSkipPatterns: [/wrong/], execArgv: ["--test-update-snapshots"] });
console.log(fs.readFileSync(join(folder, "a.test.cjs.snapshot"), "utf8"));
await results({ concurrency: 2 });

const events = await results({ files: ["b.test.cjs"] });
for (const reporter of [spec(), tap, dot, junit]) {
  const source = PassThrough.from(events);
  const report = await text(source.compose(reporter));
  console.log(report.replaceAll(folder, "").replace(/\d+\.\d+|(?<=duration_ms:? )\d+\b(?!\.)|\d+(?=ms)/g, "T"));
}
fs.rmSync(folder, { recursive: true });

v8.setFlagsFromString("--expose-gc");
console.log(vm.runInNewContext("gc").name);
