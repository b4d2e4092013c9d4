// The part of the library that a rehearsal knows: what programs put patterns together with, and `require`.
import { Fields, ifShort, isPrimitive, type Native, Pattern, readField, UNKNOWN, type Value } from "./values.ts";

/** Each `?` or `|` of a pattern may double the time of a match. */
const MAX_CHOICES = 6;
const MAX_QUICK_LENGTH = 200;
/** How many characters or elements a method handles for the price of an instruction. */
const ITEMS_A_STEP = 32;

const STRING_METHODS = new Set<Value>(["concat", "replace", "replaceAll", "slice", "split", "substring", "trim"]);
const ARRAY_METHODS = new Set<Value>(["concat", "filter", "forEach", "join", "map", "push", "slice"]);

export interface Runner {
  /** The steps that are left. */
  fuel: number;
  /** Those that `RegExp` has been called for. */
  readonly patterns: Pattern[];
  call(callee: Value, self: Value, args: readonly Value[]): Value;
  /** Runs a module's body, unless it has run. */
  load(body: Value): void;
}

/** With no repetition and few choices, a match takes linear time, and so cannot hold the build up. */
function isQuick({ source }: Pattern): boolean {
  if (source.length > MAX_QUICK_LENGTH) return false;
  const operators = source.replaceAll(/\\.|\[(?:\\.|[^\]\\])*\]/gs, "");
  return !/[*+{]/.test(operators) && operators.split(/[?|]/).length <= MAX_CHOICES + 1;
}

/** What may be converted to text. Nested arrays can stand for very much of it. */
const flat = (value: Value): Value => (isPrimitive(value) ? ifShort(value) : UNKNOWN);

/** Converting `UNKNOWN` to text throws. */
function orUnknown(compute: () => Value): Value {
  try {
    return compute();
  } catch {
    return UNKNOWN;
  }
}

/** Runs the compiler's own method. */
function callMethod(runner: Runner, self: string | Value[], key: string, args: readonly Value[]): Value {
  const isText = typeof self === "string";
  const toHost = (arg: Value): unknown => {
    if (!isText && (key === "push" || key === "concat")) return arg;
    if (arg instanceof Pattern && isQuick(arg)) return new RegExp(arg.source, arg.flags);
    if (!(arg instanceof Fields && arg.func)) return flat(arg);
    return (...given: Value[]) =>
      isText ? flat(runner.call(arg, undefined, given)) : runner.call(arg, undefined, given);
  };
  const receiver = !isText && key === "join" ? self.map(flat) : self;
  const result = Reflect.apply(Reflect.get(Object(self), key), receiver, args.map(toHost)) as Value;
  const made = typeof result === "string" || Array.isArray(result) ? result.length : 0;
  runner.fuel -= (self.length + made) / ITEMS_A_STEP;
  return ifShort(result);
}

export function readProperty(runner: Runner, holder: Value, key: Value): Value {
  if (holder instanceof Pattern && (key === "source" || key === "flags"))
    return orUnknown(() => new RegExp(holder.source, holder.flags)[key]);
  const isMethod =
    typeof holder === "string" ? STRING_METHODS.has(key) : Array.isArray(holder) && ARRAY_METHODS.has(key);
  if (!isMethod || ifShort(holder) === UNKNOWN) return readField(holder, key);
  return (_, args) => orUnknown(() => callMethod(runner, holder as string | Value[], key as string, args));
}

export function readGlobal(runner: Runner, key: string): Value {
  if (key === "String") {
    const raw: Native = (_, [strings, ...values]) =>
      Array.isArray(strings)
        ? orUnknown(() => ifShort(String.raw({ raw: strings.map(flat) as string[] }, ...values.map(flat))))
        : UNKNOWN;
    return new Fields().set("raw", raw);
  }
  if (key !== "RegExp") return UNKNOWN;
  return (_, [given, letters]) => {
    const { source, flags } = given instanceof Pattern ? given : { source: given, flags: "" };
    const chosen = letters === undefined ? flags : letters;
    if (typeof source !== "string" || typeof chosen !== "string") return UNKNOWN;
    return runner.patterns[runner.patterns.push(new Pattern(source, chosen)) - 1];
  };
}

function exportsOf(runner: Runner, record: Value): Value {
  runner.load(readField(record, "body"));
  return readField(readField(record, "module"), "exports");
}

/** A module's record holds its body, its `module`, and under each request the function that gives the target's record. */
export function callHook(runner: Runner, label: string, args: readonly Value[]): Value {
  const [first, second] = args;
  switch (label) {
    case "regExpLiteral":
      return new Pattern(first as string, second as string);
    case "regExpOfPattern":
      return first;
    case "templateObject":
      // Only `String.raw` is known, which reads the raw strings.
      return second;
    case "newModule":
      return new Fields().set("body", first).set("module", new Fields().set("exports", new Fields()));
    case "addRequest":
      return void (first instanceof Fields && first.set(second, args[4]));
    case "moduleObject":
      return readField(first, "module");
    case "requireFunction":
      return (_, [specifier]) =>
        typeof specifier === "string"
          ? exportsOf(runner, runner.call(readField(first, `require ${specifier}`), undefined, []))
          : UNKNOWN;
    case "loadCommonJs":
      return exportsOf(runner, first);
    case "commonJsExport":
      return readField(first, second);
    default:
      return UNKNOWN;
  }
}
