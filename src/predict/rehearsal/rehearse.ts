// Guesses the patterns that modules hand to `RegExp` as they load, by running their generic IR on the values that are known.
//
// The runtime finds a compiled pattern by its text, so a wrong guess costs only size. A rehearsal may therefore skip
// whatever it does not know, and go either way at a branch. It reaches nothing outside the compiler's memory.
import { CodeFlag } from "../../../layout/kinds.ts";
import { foldNumbers } from "../../ir/fold.ts";
import { type Block, type Func, type Inst, isConstant } from "../../ir/ir.ts";
import type { ModuleIr } from "../../ir/module.ts";
import { remember } from "../../ir/remember.ts";
import { type Constant, HOLE, isStaticCell } from "../../ir/types.ts";
import type { World } from "../world.ts";
import { callHook, readGlobal, readProperty, type Runner } from "./library.ts";
import {
  Fields,
  ifShort,
  isPrimitive,
  type Pattern,
  readField,
  typeOf,
  UNKNOWN,
  type Value,
  writeField,
} from "./values.ts";

/** The steps that a module may take, beyond one for each instruction of its body. */
const MODULE_FUEL = 30_000;
const MAX_CALL_DEPTH = 24;

interface Activation {
  readonly closure: Fields;
  readonly self: Value;
  readonly args: readonly Value[];
  /** By instruction id. */
  readonly values: Value[];
  /** The blocks that were entered on a guess. None is twice, which ends a loop of unknown length. */
  readonly guessed: Set<Block>;
}

function operate(op: Inst["op"], a: Value, b: Value): Value {
  if (a === UNKNOWN || b === UNKNOWN) return UNKNOWN;
  if (op === "StrictEqual") return a === b;
  if (op === "Not") return !a;
  if (!isPrimitive(a) || !isPrimitive(b)) return UNKNOWN;
  if (op === "ToString") return `${a}`;
  if (typeof a === "string" || typeof b === "string")
    return op === "Add" || op === "Concat" ? ifShort(`${a}${b}`) : UNKNOWN;
  if (op === "Increment") return Number(a) + 1;
  return foldNumbers(op === "Less" ? "LessDouble" : op, [a, b]) ?? UNKNOWN;
}

class Rehearsal implements Runner {
  fuel = 0;
  readonly patterns: Pattern[] = [];
  private depth = 0;
  private readonly closures = new Map<string, Value>();
  private readonly variables = new Map<string, Value>();
  /** By variable: the module that writes it. */
  private readonly homes = new Map<string, ModuleIr>();
  private readonly loaded = new Set<Func>();

  constructor(
    private readonly world: World,
    private readonly funcs: ReadonlySet<Func>,
  ) {
    for (const module of world.modules.filter((each) => funcs.has(each.funcs[0]))) {
      for (const { name, initial } of module.variables) {
        this.homes.set(name, module);
        if (!isStaticCell(initial, "closure")) this.variables.set(name, this.ofConstant(initial));
      }
    }
  }

  load(body: Value): void {
    const func = body instanceof Fields ? body.func : undefined;
    if (!func || this.loaded.has(func)) return;
    this.loaded.add(func);
    const { fuel } = this;
    this.fuel = MODULE_FUEL + func.instCount;
    this.call(body, UNKNOWN, []);
    this.fuel = fuel;
  }

  loadModule({ funcs }: ModuleIr): void {
    for (const func of funcs) if (func.info.role === "module") this.load(new Fields(func));
  }

  call(callee: Value, self: Value, args: readonly Value[]): Value {
    if (typeof callee === "function") return callee(self, args);
    if (!(callee instanceof Fields) || !callee.func || !this.funcs.has(callee.func)) return UNKNOWN;
    const { flags, role } = callee.func.info;
    if (this.depth === MAX_CALL_DEPTH || (role !== "module" && flags & (CodeFlag.Generator | CodeFlag.Async)))
      return UNKNOWN;
    this.depth++;
    const result = this.run({ closure: callee, self, args, values: [], guessed: new Set() });
    this.depth--;
    return result;
  }

  private run(activation: Activation): Value {
    const { values, closure } = activation;
    const valueOf = (inst: Inst): Value => (isConstant(inst) ? this.ofConstant(inst.aux.value) : values[inst.id]);
    let [block]: (Block | undefined)[] = closure.func!.blocks;
    while (block && (this.fuel -= block.insts.length) > 0) {
      for (const inst of block.insts) values[inst.id] = this.evaluate(activation, inst, inst.args.map(valueOf));
      const { op, args }: Inst = block.terminator;
      if (op === "Return") return valueOf(args[0]);
      const next: Block | undefined = op === "Branch" ? successor(activation, block, valueOf(args[0])) : block.succs[0];
      const edge = next?.preds.indexOf(block) ?? 0;
      const inputs = next?.phis.map((phi) => valueOf(phi.args[edge]));
      next?.phis.forEach((phi, index) => (values[phi.id] = inputs![index]));
      block = next;
    }
    return UNKNOWN;
  }

  private ofConstant(value: Constant): Value {
    if (!isStaticCell(value)) return value;
    if (value.cell !== "closure") return value.cell === "hole" ? HOLE : UNKNOWN;
    return remember(this.closures, value.name, (): Value => {
      const func = this.world.funcs.get(value.name);
      return func ? new Fields(func) : (_, args) => callHook(this, this.world.labelOf(value.name), args);
    });
  }

  private loadVariable({ closure }: Activation, name: string): Value {
    const home = this.homes.get(name);
    if (home && home !== this.world.moduleOf(closure.func!)) this.loadModule(home);
    return this.variables.has(name) ? this.variables.get(name) : UNKNOWN;
  }

  private evaluate(activation: Activation, { op, aux, rep }: Inst, args: Value[]): Value {
    const [first, second] = args;
    switch (op) {
      case "Param":
        return activation.args[aux.index!];
      case "Rest":
        return activation.args.slice(aux.index);
      case "This":
        return activation.self;
      case "Callee":
        return activation.closure;
      case "LoadGlobal":
        return this.loadVariable(activation, aux.variable!);
      case "StoreGlobal":
        return void this.variables.set(aux.variable!, first);
      case "GetGlobalProperty":
        return readGlobal(this, aux.key!);
      case "NewEnv":
        return [first];
      case "ClosureEnv":
        return first instanceof Fields ? first.env : UNKNOWN;
      case "ParentEnv":
      case "LoadEnv":
        return readField(first, aux.index ?? 0);
      case "StoreEnv":
        return void writeField(first, aux.index, second);
      case "NewClosure":
        return new Fields(this.world.func(aux.func!), first);
      case "NewObject":
        return args.reduce<Fields>((object, value, index) => object.set(aux.shape!.keys[index], value), new Fields());
      case "NewArray":
        return args;
      case "GetProperty":
        return readProperty(this, first, aux.key);
      case "GetElement":
        return second === UNKNOWN ? UNKNOWN : readProperty(this, first, second);
      case "SetProperty":
      case "DefineProperty":
        return void writeField(first, aux.key, second);
      case "SetElement":
      case "DefineElement":
      case "DefineMethod":
        return void writeField(first, second, args[2]);
      case "Call":
        return this.call(first, second, args.slice(2));
      case "Construct":
        return typeof first === "function" ? first(undefined, args.slice(2)) : UNKNOWN;
      case "IsType":
        return first === UNKNOWN ? UNKNOWN : (typeOf(first) & aux.types!) !== 0;
      case "IterationStep":
        if (!Array.isArray(first) || typeof args[2] !== "number") return UNKNOWN;
        return args[2] < first.length ? first[args[2]] : HOLE;
      case "CheckInitialized":
      case "CoerceThis":
      case "ToNumeric":
      case "ToKey":
      case "IterationSource":
      case "IterationResult":
      case "IterationValue":
        return first;
      default:
        return rep === "none" || args.length === 0 ? UNKNOWN : operate(op, first, second);
    }
  }
}

function successor({ guessed }: Activation, { succs }: Block, condition: Value): Block | undefined {
  if (condition !== UNKNOWN) return succs[condition ? 0 : 1];
  const chosen = succs.find((block) => !guessed.has(block) && block.terminator.op !== "Throw");
  if (chosen) guessed.add(chosen);
  return chosen;
}

function callsRegExp({ blocks }: Func): boolean {
  const isCall = ({ info, args }: Inst): boolean =>
    info.family === "call" && args[0].op === "GetGlobalProperty" && args[0].aux.key === "RegExp";
  return blocks.some(({ insts }) => insts.some(isCall));
}

/** What the modules build, and those that they import. Only `funcs` are run. */
export function guessPatterns(world: World, funcs: ReadonlySet<Func>, modules: readonly ModuleIr[]): Pattern[] {
  const builders = modules.filter((module) => module.funcs.some(callsRegExp));
  if (builders.length === 0) return [];
  const rehearsal = new Rehearsal(world, funcs);
  for (const module of builders) rehearsal.loadModule(module);
  return rehearsal.patterns;
}
