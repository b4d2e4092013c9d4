import { Console } from "node:console";
import { builtinModules, createRequire, isBuiltin } from "node:module";
import { PerformanceObserver } from "node:perf_hooks";
import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import { setInterval as ticks, setTimeout as sleep } from "node:timers/promises";
import util, { callbackify, isDeepStrictEqual, parseArgs, promisify, stripVTControlCharacters, styleText, types } from "node:util";

async function show(run: () => unknown): Promise<void> {
  try {
    console.log(await run());
  } catch (error: any) {
    console.log(error.name, error.code, error.message);
  }
}

const options = {
  name: { type: "string", short: "n", default: "none" },
  verbose: { type: "boolean", short: "v", multiple: true },
  color: { type: "boolean" },
} as const;
for (const line of ["-vvnx a --no-color -- -v", "--name=a=b --color", "--x", "-n", "-n -v", "--color=1"])
  await show(() => JSON.stringify(parseArgs({ args: line.split(" "), options, allowPositionals: true, allowNegative: true, tokens: true })));
await show(() => parseArgs({ args: ["-ab", "--c=1", "d"], strict: false }));
await show(() => parseArgs({ args: ["d"] }));

const styled = styleText(["bold", "red"], "a\x1b[39mb\x1b[22mc", { validateStream: false });
console.log([styled, styleText("red", "piped"), stripVTControlCharacters(`${styled}\x1b]8;;http://a\x07link\x1b]8;;\x07\x1b[2K`)]);
console.log(util.format("%s=%d %j", "a", 1, [2]), util.inspect("x"), util.getSystemErrorName(-2), util.debuglog("none").enabled);

const samples = [new Map().keys(), async function* () {}, Object(1n), new Proxy({}, {}), new DataView(new ArrayBuffer(0)), Buffer.of(), new RangeError()];
for (const sample of samples) console.log(Object.entries(types).flatMap(([name, test]) => (test(sample) ? [name] : [])).sort().join());

const cycle = (): object => ((self) => Object.assign(self, { self }))({});
const pairs = [
  [cycle(), cycle()], [0, -0], [[NaN], [NaN]], [Array(1), [undefined]], [Object.create(null), {}], [new Date(1), new Date(2)], [/a/g, /a/],
  [new Set([{ a: 1 }, { a: 2 }]), new Set([{ a: 2 }, { a: 1 }])], [new Map([[{}, 1]]), new Map([[{}, 2]])], [Buffer.of(1), Uint8Array.of(1)],
  [Object.assign([1], { x: 1 }), [1]], [new Error("a", { cause: 1 }), new Error("a", { cause: 2 })], [Object(1), Object(2)], [{ [Symbol.iterator]: 1 }, {}],
];
console.log(pairs.map(([left, right]) => isDeepStrictEqual(left, right)).join());

const bytes = Uint16Array.of(1, 2, 3);
const original = { cycle: cycle(), map: new Map([[new Date(0), new Set([/a/g])]]), part: bytes.subarray(1), bytes, holes: Array(2) };
const copy = structuredClone(original, { transfer: [bytes.buffer] });
console.log(copy, copy.part.buffer === copy.bytes.buffer, bytes.length, String(structuredClone(new RangeError("kept"))));
await show(() => structuredClone({ weak: new WeakMap() }));

await show(() => promisify(setTimeout)(1, "slept"));
await show(() => promisify(callbackify(async (n: number) => n + 1))(1));
await show(() => promisify(callbackify(() => Promise.reject(null)))());
await show(() => sleep(1e6, 0, { signal: AbortSignal.timeout(1) }));
for await (const tick of ticks(1, "tick")) {
  console.log(tick);
  break;
}

const storage = new AsyncLocalStorage<string>();
const later = storage.run("bound", () => AsyncResource.bind(() => storage.getStore()));
const stores = ["a", "b"].map((store) => storage.run(store, async () => [await sleep(1), storage.getStore(), storage.exit(() => storage.getStore())]));
console.log(await Promise.all(stores), later(), storage.getStore());

const observed = new Promise((resolve) => new PerformanceObserver((list) => resolve(list.getEntries())).observe({ entryTypes: ["measure"] }));
performance.mark("start", { startTime: 1 });
performance.measure("span", { start: "start", duration: 2 });
console.log(await observed, performance.getEntriesByType("mark").length);

const quoting = new Console({ stdout: { write: (text: string) => console.log([text]), listenerCount: () => 1, removeListener() {} } as any, groupIndentation: 3 });
quoting.group("own");
quoting.count();
console.count();
console.log(console instanceof Console, console.Console === Console);

const require = createRequire(import.meta.url);
console.log(require("node:util") === util, builtinModules.includes("fs"), ["node:test", "test", "node:fs"].map(isBuiltin));
