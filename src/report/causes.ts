// Why an instruction costs what it does, and what the program's author could change.
import type { Inst } from "../ir/ir.ts";
import { describeShape } from "../ir/printer.ts";
import { isStaticCell } from "../ir/types.ts";
import type { World } from "../predict/world.ts";
import type { Cost } from "./contract.ts";
import { describeKind, exitReason } from "./reasons.ts";

export interface Cause {
  readonly text: string;
  readonly advice?: string;
}

/** By op. The first row that matches is taken. */
type Table = readonly (readonly [ops: RegExp, text: string, advice?: string])[];

const CALLS: Table = [
  [
    /^Call$/,
    "calls a function that is not known at build time",
    "A site that reaches at most four functions is inlined.",
  ],
  [
    /^(Construct|CreateThis|FinishInstance)$/,
    "constructs an object through the runtime",
    "Assign every field on every path of the constructor, before `this` is passed anywhere.",
  ],
  [
    /^(Get|Set|Define)(Property|Private)$/,
    "looks up $key through an inline cache, as the object's shape is not predicted",
    "Give these objects the same properties from birth, and delete none.",
  ],
  [/^GetGlobalProperty$/, "looks up the global $key", "Read it into a constant ahead of the loop."],
  [
    /^(Get|Set|Define)Element$/,
    "indexes through the runtime, as the container or the key is not predicted",
    "Index one kind of array with an integer, or use a Map.",
  ],
  [
    /^(Itera|OpenIterator)/,
    "runs the iterator protocol",
    "for…of over a plain array, a typed array or a string becomes indexing.",
  ],
  [/^Suspend$/, "stores its variables in its frame, and suspends"],
  [/^WidenElements$/, "converts a built-in's new array to the kind that the program uses"],
  [/^(ToString|ToKey)$/, "converts a value to a string"],
  [/^(ModuloDouble|PowerDouble)$/, "takes a remainder or a power of doubles in the runtime"],
  [/^(InstanceOf|In|HasPrivate|TypeOf)$/, "asks the runtime about a value's type or properties"],
  [
    /^(Add|Subtract|Multiply|Divide|Modulo|Exponentiate|Bit|Shift|Negate|..crement|ToNum|Less|Greater|\w+Equal)/,
    "applies an operator to values that are not predicted to be all numbers",
    "If they are numbers, annotate where they come from, and keep other types out of them.",
  ],
];

const ALLOCATIONS: Table = [
  [/Object$/, "allocates $shape", "An object that stays within the iteration is not allocated."],
  [/Array$/, "allocates an array", "Reuse one that is made ahead of the loop."],
  [/Closure$/, "allocates a closure", "Make the function ahead of the loop, and pass it what varies."],
  [/Env$/, "allocates room for variables that a closure captures", "Pass them as arguments."],
  [/^Concat/, "allocates a string"],
];

const BOXES: Table = [
  [
    /^(Phi|Select)$/,
    "boxes a number where it meets values of other types",
    "Give the variable, or the property, a number in every case.",
  ],
  [/^Store(Global|Env)$/, "boxes a number for a module's or a closure's variable", "Accumulate in a local variable."],
  [
    /^Store(Slot|Variable)$/,
    "boxes a number that a `catch` or `finally` may read",
    "Move the loop to its own function.",
  ],
  [
    /^(StoreField|StoreElement|Push|Allocate(Object|Array))$/,
    "boxes a number, as the field or array also holds other types",
    "Keep only numbers there, from the start.",
  ],
  [/./, "boxes a number to pass it to generic code"],
];

const GUARD_ADVICE: readonly (readonly [ops: RegExp, advice: string])[] = [
  [/^CheckBounds$/, "A counter that runs up to the array's length needs no check."],
  [/^(Add|Subtract|Multiply)Int$/, "Where wrapping is meant, `| 0` or Math.imul removes the check."],
  [/^LoadCached$/, "Give these objects the same properties from birth, and the read becomes a load."],
];

function nameOfFunction(world: World, name: string): string {
  const func = world.funcs.get(name);
  if (func) return func.info.displayName || "an anonymous function";
  return world
    .labelOf(name)
    .replace(/Prototype\./, ".prototype.")
    .replace(/(?<=.)(Constructor|Object)\./, ".");
}

function describeCall(world: World, { op, aux, args }: Inst): Cause | undefined {
  const callee = args[0]?.aux.value;
  if (op === "CallFast") return { text: `calls the fast version of ${nameOfFunction(world, aux.func!)} directly` };
  if (aux.intrinsic) return { text: `calls the runtime's ${aux.intrinsic.name.slice(1)}` };
  if (op === "Call" && args[0].op === "Const" && isStaticCell(callee))
    return { text: `calls ${nameOfFunction(world, callee.name)} with boxed arguments` };
  return undefined;
}

function lookUp(table: Table, { op, aux }: Inst): Cause {
  const [, template = `runs ${op} in the runtime`, advice] = table.find(([ops]) => ops.test(op)) ?? [];
  const text = template
    .replace("$key", () => `"${aux.key?.replace("\0", "@") ?? "a private name"}"`)
    .replace("$shape", () => describeShape(aux.shape!));
  return { text, advice };
}

export function causeOf(world: World, cost: Cost, inst: Inst): Cause {
  switch (cost) {
    case "call":
      return describeCall(world, inst) ?? lookUp(CALLS, inst);
    case "allocation":
      return lookUp(ALLOCATIONS, inst);
    case "box":
      return lookUp(BOXES, inst);
    case "barrier": {
      const target = inst.aux.kind === undefined ? "an object" : `an ${describeKind(inst.aux.kind)}`;
      return {
        text: `stores a reference in ${inst.op === "StoreEnv" ? "a captured variable" : target} that may be old`,
      };
    }
    case "guard":
      return { text: `exits on: ${exitReason(inst)}`, advice: GUARD_ADVICE.find(([ops]) => ops.test(inst.op))?.[1] };
  }
}
