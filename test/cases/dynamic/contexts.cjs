// node:vm runs scripts in the program's global scope or in one of their own.
const vm = require("node:vm");

const sandbox = { given: 1 };
const context = vm.createContext(sandbox);
vm.runInContext("var declared = given + 1; let hidden = 10; assigned = 3; function self() { return this; }", context);
console.log(Object.keys(sandbox).toSorted(), vm.runInContext("hidden + declared", context), typeof declared);
console.log(vm.runInContext("[self() === globalThis, typeof process, typeof Map, Function('return given')(), eval('hidden')].join()", context));

const script = new vm.Script("count = (typeof count === 'number' ? count : 0) + 1");
const [first, second] = [vm.createContext(), vm.createContext({ count: 10 })];
for (const each of [first, second, first]) script.runInContext(each);
console.log(first.count, second.count, vm.isContext(first), vm.isContext({}));

vm.runInThisContext("let shared = 'lexical'; const fixed = 1");
console.log(shared, typeof fixed, globalThis.shared, vm.runInThisContext("shared += '!'"), shared);

const scale = vm.compileFunction("return value * factor", ["value"], { contextExtensions: [{ factor: 3 }] });
console.log(scale(2), String(scale));

const failing = [
  () => vm.runInThisContext("let shared"),
  () => vm.runInNewContext("for (;;) try { while (true); } catch {}", {}, { timeout: 20 }),
  () => vm.runInNewContext("eval('1')", {}, { contextCodeGeneration: { strings: false } }),
];
for (const run of failing) {
  try {
    run();
  } catch (error) {
    console.log(error.code ?? error.name);
  }
}
try {
  vm.runInThisContext("\nnull.x", { filename: "placed.js", lineOffset: 10 });
} catch (error) {
  console.log(/at placed\.js:\d+:\d+/.exec(error.stack)[0]);
}
