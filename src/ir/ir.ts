// The one IR: functions of basic blocks in SSA form.
import { CodeFlag, type Kind } from "../../layout/kinds.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { OpInfo } from "./op-info.ts";
import { type Op, OPS } from "./ops.ts";
import {
  type Constant,
  type Hint,
  isInt,
  type Key,
  type Rep,
  type ShapeSpec,
  type StaticCell,
  type Type,
  typeOfConstant,
} from "./types.ts";

/** A C function that the library may call. */
export interface Intrinsic extends OpInfo {
  readonly name: string;
  readonly cName: string;
  readonly args: readonly Rep[];
  /** Its code is made in line, by emit/ops/intrinsics.ts. */
  readonly inline: boolean;
  readonly noReturn: boolean;
}

/** An instruction's immediate operands. Each op uses a few. */
export interface Aux {
  value?: Constant;
  key?: Key;
  index?: number;
  kind?: Kind;
  types?: Type;
  shape?: ShapeSpec;
  /** A function's name. */
  func?: string;
  /** The name of a static variable, of the binding that an environment slot holds, or of what gives a steady key. */
  variable?: string;
  /** The variable is written once, so a load that has seen a value will always see that one. */
  immutable?: boolean;
  sloppy?: boolean;
  intrinsic?: Intrinsic;
  /** The built-in at which a protector's lookup starts. */
  holder?: string;
  /** The static function that `shape` belongs to, which gives the prototype before any instance does. */
  maker?: StaticCell;
  signature?: Signature;
  resume?: ResumePoint;
  /** An instruction of the generic version. */
  generic?: Inst;
  virtual?: Op;
  /** Nothing can tell a result of negative zero from zero. */
  ignoresZeroSign?: boolean;
  needsNoBarrier?: boolean;
  /** A guard has just shown the array to be dense. */
  isDense?: boolean;
  /** What the program does with a property suggests that it is inherited, or may be missing. */
  likely?: "METHOD" | "OPTIONAL";
  /** The constants that an enum's object is expected to hold. */
  members?: ReadonlyMap<Key, number>;
}

/** How a direct call passes what the prologue reads, and gets the result. */
export interface Signature {
  readonly parameters: readonly Rep[];
  readonly result: Rep;
}

/** Where a State resumes. Its arguments start with the fast values of `live`. */
export interface ResumePoint {
  readonly func: Func;
  readonly at: Inst;
  readonly live: readonly Inst[];
  /** The inlined call that is under way, whose result the generic code expects. */
  readonly call?: Inst;
  /** That call is a `new` of a plain function: the argument after the live values is its `this`. */
  readonly constructs?: boolean;
  /** So many arguments then give the variables of an inlined function's frame. */
  readonly variableCount?: number;
}

/** The inlined calls that an instruction of a fast version came through, innermost first. */
export interface Origin {
  readonly func: Func;
  readonly caller?: { readonly origin: Origin; readonly position: number };
}

export type Range = readonly [min: number, max: number];

export class Inst {
  readonly info: OpInfo;
  /** Null for a constant. */
  block: Block | null = null;
  rep: Rep;
  /** A fact: the value is always of one of these types. */
  type: Type;
  hint: Hint | undefined = undefined;
  /** The variable that first holds it, for reports. */
  binding: string | undefined = undefined;
  /** Where it exits to. An op with a check has none once the check is proved needless. */
  state: Inst | undefined = undefined;
  origin: Origin | undefined = undefined;
  /** Of an integer, once ranges are known. */
  range: Range | undefined = undefined;

  constructor(
    readonly id: number,
    readonly op: Op,
    public args: Inst[],
    public aux: Aux,
    /** An offset in the source. */
    public position: number,
  ) {
    this.info = aux.intrinsic ?? OPS[op];
    this.rep = this.info.result;
    this.type = this.info.type;
  }

  /** Changes the instruction in place, for all its users. It keeps its representation and its state. */
  become(op: Op, args: Inst[] = this.args): this {
    return Object.assign(this, { op, args, info: OPS[op] });
  }
}

export class Block {
  phis: Inst[] = [];
  insts: Inst[] = [];
  /** A phi has one argument for each of these, in order. */
  preds: Block[] = [];
  succs: Block[] = [];
  /** Where a throw in this block goes, within the function. */
  handler: Block | null = null;

  constructor(readonly id: number) {}

  get terminator(): Inst {
    return this.insts[this.insts.length - 1];
  }

  append(inst: Inst): Inst {
    inst.block = this;
    (inst.op === "Phi" ? this.phis : this.insts).push(inst);
    return inst;
  }

  linkTo(successor: Block): void {
    this.succs.push(successor);
    successor.preds.push(this);
  }
}

export class Graph {
  /** In reverse postorder, once `orderBlocks` has run. The first is the entry. */
  blocks: Block[] = [];
  blockCount = 0;
  instCount = 0;
  /** Of a fast version that can be called directly. */
  signature: Signature | undefined = undefined;
  /** Every argument is in the representation that its user wants. Until then, a use converts it. */
  hasConversions = false;

  newBlock(): Block {
    const block = new Block(this.blockCount++);
    this.blocks.push(block);
    return block;
  }

  newInst(op: Op, args: Inst[] = [], aux: Aux = {}, position = 0): Inst {
    return new Inst(this.instCount++, op, args, aux, position);
  }

  constant(value: Constant): Inst {
    const inst = this.newInst("Const", [], { value });
    inst.type = typeOfConstant(value);
    inst.rep = isInt(value)
      ? "int"
      : typeof value === "number"
        ? "double"
        : typeof value === "boolean"
          ? "bool"
          : "value";
    return inst;
  }

  /** Phis too. The list is a copy, so the graph may change while it is walked. */
  allInsts(): Inst[] {
    const all: Inst[] = [];
    for (const { phis, insts } of this.blocks) {
      for (let at = 0; at < phis.length; at++) all.push(phis[at]);
      for (let at = 0; at < insts.length; at++) all.push(insts[at]);
    }
    return all;
  }

  /** The instructions that take each value as an argument, as the graph stands now. */
  findUsers(): (value: Inst) => readonly Inst[] {
    const users: Inst[][] = [];
    users.length = this.instCount;
    for (const inst of this.allInsts()) for (const arg of inst.args) (users[arg.id] ??= []).push(inst);
    return (value) => users[value.id] ?? [];
  }
}

/** What is known of a function apart from its body. */
export interface FuncInfo {
  /** Unique in a program, and stable under edits elsewhere. Symbols are made from it. */
  readonly name: string;
  /** Its `name` property. */
  readonly displayName: string;
  readonly length: number;
  /** CodeFlag bits. */
  readonly flags: number;
  readonly role: "function" | "module" | "method" | "base-constructor" | "derived-constructor";
  readonly start: number;
  readonly end: number;
  readonly fieldCount: number;
  /** Its only closure is a static cell. */
  readonly isStatic: boolean;
  readonly returnHint?: Hint;
  /** A library function that is tagged `@fast`, and so gets a fast version. */
  readonly wantsSpeed?: boolean;
}

/** A function's generic version. */
export class Func extends Graph {
  instanceShape: ShapeSpec | undefined = undefined;

  constructor(
    public info: FuncInfo,
    /** Absent in the core library, whose frames do not show in stack traces. */
    readonly source: Source | undefined,
  ) {
    super();
  }

  get name(): string {
    return this.info.name;
  }
}

export function isConstant(inst: Inst): boolean {
  return inst.op === "Const";
}

/** Undefined for what is no constant. Guards have a value in their aux too, which is not theirs. */
export function constantOf(inst: Inst): Constant {
  return isConstant(inst) ? inst.aux.value : undefined;
}

/** The value itself, from before any guard or branch added to what is known of it. */
export function rootOf(inst: Inst): Inst {
  while (inst.info.refines) inst = inst.args[0];
  return inst;
}

/** How many arguments a call by value passes in registers. */
export const REGISTER_ARGUMENTS = 3;

/** What the prologue reads, and so what a direct call passes. */
export function prologueOf(func: Func): Inst[] {
  return func.blocks[0].insts.filter((inst) => inst.info.prologue);
}

export function isCoroutine(func: Func): boolean {
  return (func.info.flags & (CodeFlag.Generator | CodeFlag.Async)) !== 0;
}

/** Of the variables that stay in the function's frame, and are no SSA values. */
export function countVariables(func: Func): number {
  let count = 0;
  for (const { insts } of func.blocks)
    for (const { op, aux } of insts) if (op === "StoreVariable") count = Math.max(count, aux.index! + 1);
  return count;
}

export function hasHandlers(func: Func): boolean {
  return func.blocks.some((block) => block.handler);
}
