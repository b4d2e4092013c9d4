// WebAssembly from JavaScript: calls, traps, memories, tables, references and exceptions. Each runs with the code that
// the build made, and then with code that is compiled at run time.
import { readFileSync } from "node:fs";

function outcome(action) {
  try {
    return action();
  } catch (error) {
    return error instanceof Error ? `${error.name}: ${error.message}` : error;
  }
}

async function exercise(bytes) {
  const { module, instance } = await WebAssembly.instantiate(bytes, { host: { call: (action) => action(), scale: 0.1 } });
  const { memory, table, kept, oops, ...e } = instance.exports;
  console.log(WebAssembly.Module.imports(module), e.fibonacci, e.swap.length, `${memory}`);
  console.log(e.fibonacci("47"), e.swap(-1n, 3), e.dispatch(0, 10), table.get(0) === e.fibonacci);
  for (const index of [1, 2, 3]) console.log(outcome(() => e.dispatch(index, 1)).split(":")[0]);
  console.log([() => e.divide(1, 0), () => e.divide(2 ** 31, -1), () => e.touch(65_533), () => e.touch(-1), e.recurse].map(outcome));

  const before = new Uint8Array(memory.buffer);
  console.log(e.grow(1), e.grow(2), before.length, memory.buffer.byteLength, e.touch(65_533));
  e.copy(70_000, 16, 5);
  console.log(Buffer.from(memory.buffer, 70_000, 5).toString(), outcome(() => e.copy(0, 131_070, 3)));

  const allocating = () => [Array.from({ length: 100_000 }, (_, index) => ({ index })).length, 0];
  console.log(e.acrossCall(allocating), kept.value === allocating, outcome(() => e.acrossCall(() => [1])));

  const thrown = outcome(() => e.raise(7));
  console.log(thrown.is(oops), thrown.getArg(oops, 1));
  const throwing = (value) => () => {
    throw value;
  };
  const causes = [() => [5, 0], () => e.raise(8), throwing(new WebAssembly.Exception(oops, [9, 0n])), throwing(null), () => e.touch(-1)];
  console.log(causes.map((cause) => outcome(() => e.guarded(cause))), outcome(() => e.rethrown(throwing("text"))));
  console.log(outcome(() => new WebAssembly.Instance(structuredClone(module), { host: { call() {}, scale: 1n } })).split(":")[0]);
}

const bytes = readFileSync(new URL("module.wasm", import.meta.url));
await exercise(bytes);
// An empty custom section makes it another module.
await exercise(Buffer.concat([bytes, Buffer.from([0, 1, 0])]));
console.log(WebAssembly.validate(bytes), WebAssembly.validate(bytes.subarray(0, -1)));
console.log(await WebAssembly.compile(bytes.with(3, 0)).catch((error) => error instanceof WebAssembly.CompileError));

const legacy = new WebAssembly.Module(readFileSync(new URL("legacy.wasm", import.meta.url)));
const { choose } = new WebAssembly.Instance(legacy).exports;
console.log(choose(0), choose(5), outcome(() => choose(1)) instanceof WebAssembly.Exception);

// These need more address space than there is, unless they are collected.
for (let count = 0; count < 20_000; count++) void new WebAssembly.Memory({ initial: 1 });
