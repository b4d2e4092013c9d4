// The program of a side exit, for runtime/control/exit.c, which describes the format.
import { ExitObject, ExitValue, Slot, Word } from "../../layout/machine.ts";
import type { Inst } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import type { Rep } from "../ir/types.ts";
import { unsignedVarint } from "../lir/bytes.ts";
import { Address, type Exit, type Operand, Variable } from "../lir/lir.ts";
import { INT32, within } from "../opt/range-analysis.ts";
import type { Emitter } from "./emitter.ts";
import type { StaticValue } from "./unit.ts";
import { boxedNumber, isInt32, unknown } from "./values.ts";

const RAW_FORMS: Partial<Record<Rep, ExitValue>> = {
  value: ExitValue.Boxed,
  int: ExitValue.Int,
  double: ExitValue.Double,
  bool: ExitValue.Boolean,
};
const RESULT_FORMS: typeof RAW_FORMS = {
  ...RAW_FORMS,
  int: ExitValue.IntResult,
  double: ExitValue.DoubleResult,
  bool: ExitValue.BooleanResult,
};
const OBJECTS: Partial<Record<Op, ExitObject>> = {
  AllocateObject: ExitObject.Object,
  Unborn: ExitObject.Unborn,
  AllocateArray: ExitObject.Array,
  AllocateEnv: ExitObject.Env,
  AllocateClosure: ExitObject.Closure,
};

/** Of a value, from 1. Objects follow the values, whose count is known last, so until then theirs count down from -1. */
type Position = number;
/** A position, or a number that is not negative. */
type Item = number;
const NONE: Position = 0;

export interface ExitOptions {
  /** The frame that the outermost function already has. */
  readonly frame?: Variable;
  /** The CheckKind that failed, if that is the cause. */
  readonly widening?: Inst;
  /** For `--stats`. */
  readonly counter?: Address;
  /** False where a loop has simply ended. */
  readonly hasFailed: boolean;
}

/** An unboxed value can have come down to a constant too. */
function boxedConstant(word: StaticValue, rep: Rep): StaticValue {
  if (rep === "value" || word instanceof Address) return word;
  if (typeof word === "number") return rep === "bool" ? Word.False + word : boxedNumber(word);
  const bits = BigInt64Array.of(word.bits);
  return boxedNumber(rep === "double" ? new Float64Array(bits.buffer)[0] : Number(bits[0]));
}

export class ExitWriter {
  private readonly raw: Variable[] = [];
  private readonly values: (number | Address)[] = [];
  private valueCount = 0;
  private readonly objects: Item[][] = [];
  private readonly positions = new Map<Inst | Operand, Position>();

  /** `choiceBehind` gives the Select that a value stands for, if only exits make that. */
  constructor(
    private readonly e: Emitter,
    private readonly choiceBehind: (value: Inst) => Inst | undefined,
  ) {}

  private constant(word: StaticValue): Position {
    const known = this.positions.get(word);
    if (known !== undefined) return known;
    const { values } = this;
    if (word instanceof Address) values.push(ExitValue.Address, word);
    else if (typeof word === "number") values.push(ExitValue.Small, ...unsignedVarint(word));
    else if (isInt32(unknown(word)) === true)
      values.push(ExitValue.BoxedInt32, ...unsignedVarint(Number(BigInt.asUintN(32, word.bits))));
    else values.push(ExitValue.Wide, ...new Uint8Array(BigUint64Array.of(word.bits).buffer));
    this.positions.set(word, ++this.valueCount);
    return this.valueCount;
  }

  private rawWord(variable: Variable, form: ExitValue): Position {
    this.raw.push(variable);
    this.values.push(form);
    return ++this.valueCount;
  }

  private formOf(value: Inst): ExitValue {
    if (this.e.isNarrow(value)) return within(value.range!, INT32) ? ExitValue.Int32 : ExitValue.Uint32;
    return (value.op === "CallFast" ? RESULT_FORMS : RAW_FORMS)[value.rep]!;
  }

  private object(what: ExitObject, description: StaticValue, parts: readonly Inst[]): Position {
    const described = this.constant(description);
    const positions = parts.map((part) => this.positionOf(part));
    return -this.objects.push([what, described, positions.length, ...positions]);
  }

  private describe(value: Inst): Position {
    const { e } = this;
    const choice = this.choiceBehind(value);
    if (choice) return this.object(ExitObject.Choice, 0, choice.args);
    if (value.op === "Virtual") {
      const { virtual, shape, func, kind } = value.aux;
      return this.object(
        OBJECTS[virtual!]!,
        shape ? e.unit.shape(shape) : func ? e.unit.code(func) : (kind ?? 0),
        value.args,
      );
    }
    const operand = e.use(value, value.op === "Const" ? "value" : value.rep);
    if (operand instanceof Variable) return this.rawWord(operand, this.formOf(value));
    return this.constant(
      value.op === "Const" ? (operand as StaticValue) : boxedConstant(operand as StaticValue, value.rep),
    );
  }

  private positionOf(value: Inst): Position {
    let position = this.positions.get(value);
    if (position === undefined) this.positions.set(value, (position = this.describe(value)));
    return position;
  }

  private frameOf({ aux, args }: Inst): Item[] {
    const { func, at, live, call, constructs, variableCount = 0 } = aux.resume!;
    const { resumableName, frame } = this.e.program.of(func);
    const { entries, slots, isLiveAt, hasHandlers, firstVariable } = frame!;
    const filled = live.map((generic, index) => [slots.get(generic)!, this.positionOf(args[index])]);
    for (let index = 0; index < variableCount; index++)
      filled.push([firstVariable + index, this.positionOf(args[live.length + Number(constructs) + index])]);
    const { handler } = at.block!;
    if (hasHandlers) filled.push([Slot.Handler, this.constant(handler ? entries.get(handler.insts[0])! : 0)]);
    return [
      this.constant(this.e.unit.address(`resumable_${resumableName}`)),
      entries.get(at)!,
      call !== undefined && isLiveAt(call, at) ? slots.get(call)! + 1 : 0,
      constructs ? this.positionOf(args[live.length]) : NONE,
      filled.length,
      ...filled.flat(),
    ];
  }

  write(state: Inst, { frame, widening, counter, hasFailed }: ExitOptions): Exit {
    const frames = [this.frameOf(state)];
    for (let caller = state.args.at(-1); caller?.op === "State"; caller = caller.args.at(-1))
      frames.unshift(this.frameOf(caller));
    const circumstances = [
      Number(hasFailed),
      counter ? this.constant(counter) : NONE,
      frame ? this.rawWord(frame, ExitValue.Boxed) : NONE,
      ...(widening ? [this.positionOf(widening.args[0]), widening.aux.kind!] : [NONE]),
      frames.length,
    ];
    const { valueCount, objects } = this;
    const program = [...unsignedVarint(valueCount), ...unsignedVarint(objects.length), ...this.values];
    for (const items of [...objects, circumstances, ...frames]) {
      for (const item of items) {
        const number = item < 0 ? valueCount - item : item;
        if (number < 0x80) program.push(number);
        else program.push(...unsignedVarint(number));
      }
    }
    return { values: this.raw, program };
  }
}
