// What the definition of an op works with: a builder that also knows the values of a graph, and the runtime.
import type { Counter } from "../../layout/machine.ts";
import { type Func, type Graph, type Inst, isConstant, type Origin } from "../ir/ir.ts";
import { wantedRep } from "../ir/operands.ts";
import { isInt, type Rep, Type } from "../ir/types.ts";
import { Builder, type Destination, double, word } from "../lir/builder.ts";
import { type Condition, differs } from "../lir/conditions.ts";
import {
  Address,
  Bank,
  type CallSite,
  Format,
  Literal,
  Memory,
  type Operand,
  type Procedure,
  Variable,
} from "../lir/lir.ts";
import { INT32, within } from "../opt/range-analysis.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import type { Unit } from "./unit.ts";
import { isOwn } from "../predict/origins.ts";
import {
  boxBoolean,
  boxDouble,
  type Boxed,
  boxInt,
  boxInt32,
  boxNumber,
  isNonZero,
  isTruthy,
  unboxInt,
  unboxNumber,
} from "./values.ts";

/** The result, in the instruction's representation. A truth value may be a condition. */
export type Outcome = Operand | Condition | void;
export type Definition = (e: Emitter, inst: Inst) => Outcome;

/** How much of an op is in line: only what has no function in the runtime, its common cases, or the rarer ones too. */
export enum Inlining {
  None,
  Common,
  Thorough,
}

export const bankOfRep = (rep: Rep): Bank => (rep === "double" ? Bank.Double : Bank.Word);

export function isOperand(outcome: Outcome): outcome is Operand {
  return (
    outcome instanceof Variable ||
    typeof outcome === "number" ||
    outcome instanceof Memory ||
    outcome instanceof Address ||
    outcome instanceof Literal
  );
}

export abstract class Emitter extends Builder {
  /** The instruction that is being defined. */
  inst: Inst | undefined = undefined;
  inlining = Inlining.None;
  private listArea: Memory | undefined = undefined;
  private listCapacity = 0;

  constructor(
    readonly unit: Unit,
    readonly program: ProgramPlan,
    readonly func: Func,
    readonly graph: Graph,
    procedure: Procedure,
  ) {
    super(procedure, unit.image.isPositionIndependent);
  }

  /** The value's truth. */
  abstract test(value: Inst): Condition;
  /** Where the value is, and in what representation. */
  protected abstract locate(value: Inst): Operand;
  protected abstract repOf(value: Inst): Rep;
  /** Where the present instruction goes if its check fails. */
  abstract exit(): Destination;
  /** A slot of a resumable function's frame. */
  abstract slot(index: number): Memory;
  /** Nothing looks at the upper half of this integer. */
  abstract isNarrow(value: Inst): boolean;
  abstract usersOf(value: Inst): readonly Inst[];

  // Operands.

  use(value: Inst, rep: Rep = "value"): Operand {
    if (rep === "bool" && (isConstant(value) || this.repOf(value) !== "bool")) return this.truthOf(this.test(value));
    if (!isConstant(value)) return this.convert(this.locate(value), this.repOf(value), rep, value);
    const constant = value.aux.value;
    if (rep === "value") return this.unit.constant(constant);
    // What is no number is wanted as one only on a path that never runs.
    const number = typeof constant === "number" || typeof constant === "boolean" ? Number(constant) : 0;
    return rep === "double" ? double(number) : word(isInt(number) ? number : 0);
  }

  /** An argument of the present instruction, as that wants it. */
  arg(index: number): Operand {
    return this.use(this.inst!.args[index], wantedRep(this.graph, this.inst!, index));
  }

  args(from = 0): Operand[] {
    const operands: Operand[] = [];
    for (let index = from; index < this.inst!.args.length; index++) operands.push(this.arg(index));
    return operands;
  }

  /** The same, for one that is read more than once. */
  held(index: number): Operand {
    const operand = this.arg(index);
    return operand instanceof Memory ? this.hold(operand) : operand;
  }

  boxed(index: number): Boxed {
    return { word: this.held(index), type: this.inst!.args[index].type };
  }

  convert(operand: Operand, from: Rep, to: Rep, { range }: Inst): Operand {
    if (from === to) return operand;
    const isInt32 = from === "bool" || (range !== undefined && within(range, INT32));
    if (from === "value")
      return (to === "int" ? unboxInt : unboxNumber)(this, operand instanceof Memory ? this.hold(operand) : operand);
    if (to === "double") return this.toDouble(operand, isInt32 ? Format.I32 : Format.I64);
    if (to === "int") return from === "double" ? this.truncate(operand) : operand;
    if (from === "bool") return boxBoolean(this, operand);
    if (from === "int")
      return isInt32
        ? boxInt32(this, operand)
        : this.inlining === Inlining.None
          ? this.ask("rt_box_int", [operand])
          : boxInt(this, operand);
    // Packages and the library box a whole number as an integer, which keeps generic code on its integer paths.
    if (isOwn(this.func)) return boxDouble(this, operand);
    return this.inlining > Inlining.None ? boxNumber(this, operand) : this.ask("rt_box_number", [operand]);
  }

  truthOfOperand(operand: Operand, rep: Rep, type: Type): Condition {
    if (rep !== "value") return rep === "double" ? isNonZero(this, operand) : differs(operand, 0);
    const ask =
      (value: Operand): Condition =>
      () =>
        differs(this.ask("rt_to_boolean", [value], Format.U8), 0);
    if (this.inlining === Inlining.None && type & ~(Type.Boolean | Type.Nullish)) return ask(operand);
    return () => {
      const value = operand instanceof Memory ? this.hold(operand) : operand;
      return isTruthy(this, { word: value, type }, ask(value));
    };
  }

  /** Puts the values side by side on the stack, until the next list. */
  list(values: readonly Operand[], skipped = 0): Operand {
    if (values.length === 0) return 0;
    if (values.length > this.listCapacity)
      [this.listArea, this.listCapacity] = [this.reserve(values.length), values.length];
    values.forEach((value, index) => this.move(this.listArea!.plus(8 * index), value));
    return this.addressOf(this.listArea!.plus(-8 * skipped));
  }

  // The runtime.

  /** One of the runtime's variables. */
  global(name: string, format = Format.I64, offset = 0): Memory {
    return this.memory(format, this.unit.address(name), offset);
  }

  /** The inlined calls that lead to the present instruction. The library's have no place in a stack trace. */
  callSites(position = this.inst!.position, origin = this.inst?.origin): CallSite[] | undefined {
    if (!this.procedure.isVisible) return undefined;
    const sites: CallSite[] = [];
    let at: Origin["caller"] = { origin: origin ?? { func: this.func }, position };
    for (; at; at = at.origin.caller) {
      const { func } = at.origin;
      if (func.source) sites.push([this.unit.code(func.name).label, at.position - func.info.start]);
    }
    return sites;
  }

  /** Calls what may throw or run code, on behalf of the present instruction. */
  run(target: string | Operand, args: readonly (Operand | undefined)[], format = Format.I64): Variable {
    return this.call(
      { target: typeof target === "string" ? this.unit.address(target) : target, args, sites: this.callSites() },
      format,
    );
  }

  /** Calls what does neither. */
  ask(name: string, args: readonly Operand[], format = Format.I64): Variable {
    return this.call({ target: this.unit.address(name), args, sites: undefined }, format);
  }

  /** Calls what carries on this same function elsewhere, and so is no frame of a stack trace. */
  handOver(target: Operand, args: readonly (Operand | undefined)[], format = Format.I64): Variable {
    return this.call({ target, args, sites: [] }, format);
  }

  /** For a function that gives a C `bool`. */
  holds(name: string, args: readonly Operand[]): Condition {
    return () => differs(this.inst!.info.throws ? this.run(name, args, Format.U8) : this.ask(name, args, Format.U8), 0);
  }

  /** Exits unless the condition holds, if the instruction still has its check. */
  check(condition: Condition): void {
    if (this.inst!.state) this.jumpUnless(condition, this.exit());
  }

  /** An address in the image as a header holds it. See runtime/image.h. */
  toImageOffset(address: Operand): Operand {
    return this.unit.image.isPositionIndependent ? this.subtract(address, this.unit.address("__ehdr_start")) : address;
  }

  fromImageOffset(offset: Operand): Operand {
    return this.unit.image.isPositionIndependent ? this.add(offset, this.unit.address("__ehdr_start")) : offset;
  }

  /** For `--stats`. */
  count(counter: Counter, amount = 1): void {
    if (this.unit.instruments.stats && this.func.source)
      this.increase(this.global("rt_stats", Format.I64, 8 * counter), amount);
  }
}
