// The contexts of node:vm. Built-ins are static, so a context is a global object of its own over the same built-ins.
import type { Environment } from "../../../layout/dynamic.ts";
import { Attr } from "../../../layout/kinds.ts";
import { requireCompiler } from "../../es/dynamic.ts";
import type { GlobalScope } from "../../es/global-scope.ts";
import { createScripted, ScriptedMethods } from "../../es/proxy/scripted.ts";
import { invalidType, notImplemented, requireString } from "../../host/errors.ts";
import { invalidValue, requireBoolean, requireObject } from "../internal/errors.ts";
import { contextExtras } from "../v8/flags.ts";
import { interrupt } from "./deadline.ts";

export interface ContextOptions {
  readonly name?: unknown;
  readonly origin?: unknown;
  readonly codeGeneration?: unknown;
  readonly microtaskMode?: unknown;
}

export const DONT_CONTEXTIFY = Symbol("vm_context_no_contextify");

/** ECMAScript's own globals. */
const BUILT_INS = (
  "Object Array Number parseFloat parseInt Boolean String Symbol Date Promise RegExp Error AggregateError EvalError " +
  "RangeError ReferenceError SyntaxError TypeError URIError JSON Math ArrayBuffer Uint8Array Int8Array Uint16Array " +
  "Int16Array Uint32Array Int32Array BigUint64Array BigInt64Array Uint8ClampedArray Float32Array Float64Array DataView " +
  "Map BigInt Set Iterator WeakMap WeakSet Proxy Reflect FinalizationRegistry WeakRef decodeURI decodeURIComponent " +
  "encodeURI encodeURIComponent escape unescape isFinite isNaN SuppressedError DisposableStack AsyncDisposableStack " +
  "Float16Array"
).split(" ");
/** These cost something to make. */
const LAZY_BUILT_INS = ["Atomics", "Intl", "SharedArrayBuffer", "Temporal", "WebAssembly"];

const host = globalThis as unknown as Indexable;
const builtIns = BUILT_INS.map((name) => [name, host[name]] as const);
const environments = new WeakMap<object, Environment>();

/** The sandbox's properties come first, and it gets all that is assigned or defined. `backing` has the rest. */
class ContextMethods extends ScriptedMethods {
  global: object | undefined = undefined;

  constructor(
    backing: object,
    private readonly sandbox: Indexable,
  ) {
    super(backing);
  }

  override getOwn(key: string | symbol): int {
    const attrs = $getOwn(this.sandbox, key);
    return attrs >= 0 ? attrs : super.getOwn(key);
  }

  private isReadOnly(key: string | symbol): boolean {
    const attrs = super.getOwn(key);
    return attrs >= 0 && !(attrs & (Attr.Writable | Attr.Accessor | Attr.Configurable));
  }

  override define(key: string | symbol, value: unknown, getter: unknown, setter: unknown, flags: int): boolean {
    return this.isReadOnly(key)
      ? super.define(key, value, getter, setter, flags)
      : $defineOwn(this.sandbox, key, value, getter, setter, flags);
  }

  override delete(key: string | symbol): boolean {
    const attrs = super.getOwn(key);
    return (attrs < 0 || (attrs & Attr.Configurable) !== 0) && $deleteOwn(this.sandbox, key) && super.delete(key);
  }

  override get(key: string | symbol, receiver: unknown): unknown {
    const isGiven = $getOwn(this.sandbox, key) >= 0 || (super.getOwn(key) < 0 && key in this.sandbox);
    const value = isGiven ? this.sandbox[key] : super.get(key, receiver);
    return value === this.sandbox ? this.global : value;
  }

  override set(key: string | symbol, value: unknown, receiver: unknown): boolean {
    if (receiver !== this.global) return super.set(key, value, receiver);
    return !this.isReadOnly(key) && $setWithReceiver(this.sandbox, key, value, this.sandbox);
  }

  override has(key: string | symbol): boolean {
    return key in this.sandbox || super.has(key);
  }

  override ownKeys(): (string | symbol)[] {
    return [...new Set([...super.ownKeys(), ...$ownKeys(this.sandbox)])];
  }
}

function defineHidden(object: object, name: string, value: unknown): void {
  $defineData(object, name, value, Attr.Hidden);
}

function newBackingObject(): Indexable {
  const backing = {};
  for (const [name, value] of [...builtIns, ...Object.entries(contextExtras)]) defineHidden(backing, name, value);
  for (const [name, value] of Object.entries({ undefined, NaN, Infinity }))
    $defineData(backing, name, value, Attr.None);
  for (const name of LAZY_BUILT_INS) {
    const set = (value: unknown): void => defineHidden(backing, name, value);
    Object.defineProperty(backing, name, { get: () => host[name], set, configurable: true });
  }
  // As under Node, it prints only to a debugger.
  defineHidden(
    backing,
    "console",
    Object.fromEntries(Object.keys(host.console as object).map((name) => [name, () => {}])),
  );
  return backing;
}

/** Its `eval` and its `Function` make code that belongs to it. */
function newEnvironment(object: Indexable, declarations: object, allowsText: boolean): Environment {
  const compiler = (): ReturnType<typeof requireCompiler> => {
    if (!allowsText) throw new EvalError("Code generation from strings disallowed for this context");
    return requireCompiler();
  };
  const evaluators = {
    eval: (text: unknown): unknown => (typeof text === "string" ? compiler().evaluate(text, environment) : text),
    Function: function (...args: unknown[]): object {
      return compiler().createFunction("function", new.target, args, environment);
    },
  };
  Object.defineProperties(evaluators.Function, { prototype: { value: Function.prototype }, length: { value: 1 } });
  for (const [name, value] of Object.entries({ ...evaluators, globalThis: object }))
    defineHidden(declarations, name, value);
  const scope: GlobalScope = {
    object,
    declarations,
    lexicals: Object.create(null),
    eval: allowsText ? evaluators.eval : interrupt,
  };
  const environment = { scope, interrupt };
  return environment;
}

/** Gives whether code in the context may evaluate text. */
function readOptions({ name = "", origin = "", codeGeneration = {}, microtaskMode }: ContextOptions): boolean {
  requireString(name, "options.name");
  requireString(origin, "options.origin");
  requireObject(codeGeneration, "options.codeGeneration");
  const { strings = true, wasm = true } = codeGeneration as Indexable;
  requireBoolean(strings, "options.codeGeneration.strings");
  requireBoolean(wasm, "options.codeGeneration.wasm");
  if (microtaskMode !== undefined && microtaskMode !== "afterEvaluate")
    throw invalidValue("options.microtaskMode", microtaskMode, "must be one of: 'afterEvaluate', undefined");
  if (microtaskMode) throw notImplemented("A context with a queue of microtasks of its own");
  if (!wasm) throw notImplemented("A context that may not compile WebAssembly");
  return strings;
}

export function isContext(object: unknown): boolean {
  if (typeof object !== "object" || object === null) throw invalidType("object", "of type object", object);
  return environments.has(object);
}

export function createContext(sandbox: unknown = {}, options: ContextOptions = {}): object {
  if (sandbox !== DONT_CONTEXTIFY && isContext(sandbox)) return sandbox as object;
  requireObject(options, "options");
  const allowsText = readOptions(options);
  const backing = newBackingObject();
  const methods = sandbox === DONT_CONTEXTIFY ? undefined : new ContextMethods(backing, sandbox as Indexable);
  const global = methods ? (methods.global = createScripted(methods)) : backing;
  const context = methods ? (sandbox as object) : backing;
  environments.set(context, newEnvironment(global as Indexable, backing, allowsText));
  return context;
}

export function environmentOf(context: unknown, name = "contextifiedObject"): Environment {
  if (!environments.has(context as object) && (name.startsWith("options") || !isContext(context)))
    throw invalidType(name, name.startsWith("options") ? "an instance of Context" : "an vm.Context", context);
  return environments.get(context as object)!;
}
