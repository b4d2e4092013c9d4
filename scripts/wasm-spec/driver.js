// Compiled by ingot. Carries out one script's commands, and prints the outcome as JSON.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodeModule } from "../../dist/wasm-describe.js";
import { invokeExactly, matches } from "./values.js";

const { CompileError, Exception, Global, Instance, LinkError, Memory, Module, RuntimeError, Table } = WebAssembly;
const REFUSAL = /ingot does not implement|unimplemented opcode/;
const PRINTERS = ["", "_i32", "_i64", "_f32", "_f64", "_i32_f32", "_f64_f64"];

const spectest = {
  ...Object.fromEntries(PRINTERS.map((suffix) => [`print${suffix}`, () => {}])),
  global_i32: new Global({ value: "i32" }, 666),
  global_i64: new Global({ value: "i64" }, 666n),
  global_f32: new Global({ value: "f32" }, 666.6),
  global_f64: new Global({ value: "f64" }, 666.6),
  table: new Table({ element: "anyfunc", initial: 10, maximum: 20 }),
  memory: new Memory({ initial: 1, maximum: 2 }),
};
const registry = { spectest: () => spectest };
const imports = new Proxy(registry, { get: (_, name) => registry[name]?.() ?? {} });

/** By name, with the latest under undefined. Each is a function, which throws if making it did. */
const instances = new Map();

function define(name, create) {
  let get;
  try {
    const made = create();
    get = () => made;
  } catch (error) {
    get = () => {
      throw error;
    };
  }
  instances.set(name, get).set(undefined, get);
  get();
}

const bytesOf = ({ filename }) => readFileSync(join(dirname(process.argv[2]), filename));
const compile = (command) => ({ module: new Module(bytesOf(command)), description: decodeModule(bytesOf(command)) });
const instantiate = ({ module, description }) => ({ exports: new Instance(module, imports).exports, description });

function perform({ type, module, field, args }) {
  const { exports, description } = instances.get(module)();
  if (type === "get") return [{ plain: exports[field].value }];
  const { index } = description.exports.find(({ name }) => name === field);
  return invokeExactly(exports[field], description.typeOfFunction(index), args);
}

function expectError(type, action) {
  try {
    action();
  } catch (error) {
    if (error instanceof type) return;
    throw error;
  }
  throw new Error(`expected a ${type.name}`);
}

function expectRefusal(command) {
  expectError(CompileError, () => new Module(bytesOf(command)));
  if (WebAssembly.validate(bytesOf(command))) throw new Error("it validates");
}

const COMMANDS = {
  module: (command) => define(command.name, () => instantiate(compile(command))),
  register({ name, as }) {
    const get = instances.get(name);
    registry[as] = () => get().exports;
  },
  action: ({ action }) => perform(action),
  assert_return({ action, either, expected = [{ type: "either", values: either }] }) {
    const results = perform(action);
    if (results.length !== expected.length || !results.every((result, index) => matches(result, expected[index])))
      throw new Error(`${action.field} gave another result`);
  },
  assert_trap: ({ action }) => expectError(RuntimeError, () => perform(action)),
  assert_exhaustion: ({ action }) => expectError(RangeError, () => perform(action)),
  assert_exception: ({ action }) => expectError(Exception, () => perform(action)),
  assert_invalid: expectRefusal,
  assert_malformed: expectRefusal,
  assert_unlinkable: (command) => expectError(LinkError, () => instantiate(compile(command))),
  assert_uninstantiable: (command) => expectError(RuntimeError, () => instantiate(compile(command))),
};

const outcome = { passed: 0, failed: 0, refused: 0, failures: [] };
for (const command of JSON.parse(readFileSync(process.argv[2], "utf8")).commands) {
  // These test a parser of the text format.
  if (command.module_type === "text") continue;
  try {
    COMMANDS[command.type](command);
    outcome.passed++;
  } catch (error) {
    if (REFUSAL.test(error?.message)) outcome.refused++;
    else outcome.failed = outcome.failures.push(`${command.line}: ${error?.message}`);
  }
}
console.log(JSON.stringify(outcome));
