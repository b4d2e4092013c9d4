// The code of a side exit: raw stores, and a program for runtime/control/exit.c, which describes the format.
import { type Inst, isConstant } from "../ir/ir.ts";
import type { Rep } from "../ir/types.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import { resumableCode } from "./resumable.ts";
import type { CUnit } from "./unit.ts";

const REP_CODES: Partial<Record<Rep, number>> = { value: 0, int: 1, double: 2, bool: 3 };
const MAKE_CODES = ["AllocateObject", "Unborn", "AllocateArray", "AllocateEnv", "AllocateClosure"];

/** A word's position, or with `made` an object's, which is known only once all words are counted. */
interface Operand {
  readonly index: number;
  readonly made?: boolean;
  readonly optional?: boolean;
}

export class ExitWriter {
  private readonly words: { expression: string; rep: Rep }[] = [];
  private readonly objects: (number | Operand)[][] = [];
  private readonly operands = new Map<Inst | string, Operand>();

  constructor(
    private readonly unit: CUnit,
    private readonly plan: ProgramPlan,
    private readonly use: (inst: Inst, rep: Rep) => string,
  ) {}

  private word(expression: string, rep: Rep = "value"): Operand {
    if (!this.operands.has(expression))
      this.operands.set(expression, { index: this.words.push({ expression, rep }) - 1 });
    return this.operands.get(expression)!;
  }

  private operand(value: Inst): Operand {
    if (value.op === "CallFast" && value.rep !== "value") {
      const raw = this.use(value, value.rep);
      return this.word(`is_odd_${value.rep}(${raw}) ? rt_odd_result : box_${value.rep}(${raw})`);
    }
    if (value.op !== "Virtual") {
      const rep = isConstant(value) ? "value" : value.rep;
      return this.word(this.use(value, rep), rep);
    }
    if (!this.operands.has(value)) {
      const { virtual, shape, func, kind } = value.aux;
      const description = this.word(
        `(Value)${shape ? this.unit.shape(shape) : func ? this.unit.codeOf(func) : (kind ?? 0)}`,
      );
      const object = [
        MAKE_CODES.indexOf(virtual!),
        description,
        value.args.length,
        ...value.args.map((part) => this.operand(part)),
      ];
      this.operands.set(value, { index: this.objects.push(object) - 1, made: true });
    }
    return this.operands.get(value)!;
  }

  private frames({ aux, args }: Inst): (number | Operand)[][] {
    const { func, at, live, call, constructs } = aux.resume!;
    const plan = this.plan.of(func);
    const { entries, slots } = plan.frame!;
    const isResultLive = call !== undefined && slots.has(call) && plan.frame!.isLiveAt(call, at);
    const frame = [
      this.word(`(Value)${resumableCode(this.unit, plan)}`),
      entries.get(at)!,
      isResultLive ? slots.get(call)! + 1 : 0,
      constructs ? { ...this.operand(args[live.length]), optional: true } : 0,
      live.length,
      ...live.flatMap((generic, index) => [slots.get(generic)!, this.operand(args[index])]),
    ];
    return args.at(-1)?.op === "State" ? [frame, ...this.frames(args.at(-1)!)] : [frame];
  }

  /** `guard` is the CheckKind that failed, if that is the cause. Returns the stores, and the program's C form. */
  write(state: Inst, guard: Inst | undefined): [stores: string, program: string] {
    const frames = this.frames(state);
    const widen = guard ? [{ ...this.operand(guard.args[0]), optional: true }, guard.aux.kind!] : [0, 0];
    const items = [
      this.words.length,
      ...this.words.map(({ rep }) => REP_CODES[rep]!),
      this.objects.length,
      ...this.objects.flat(),
      ...widen,
      frames.length,
      ...frames.flat(),
    ];
    const numbers = items.map((item) =>
      typeof item === "number" ? item : item.index + (item.made ? this.words.length : 0) + Number(item.optional ?? 0),
    );
    // Storing a double as its bits would have the C compiler keep it in an integer register, in the hot loop.
    const stores = this.words.map(
      ({ expression, rep }, index) =>
        `${rep === "double" ? "*(volatile double *)&" : ""}rt_exit_words[${index}] = ${expression}; `,
    );
    return [stores.join(""), `u"${numbers.map((number) => `\\x${number.toString(16)}`).join("")}"`];
  }
}
