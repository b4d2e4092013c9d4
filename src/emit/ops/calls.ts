// Calls, by the convention that runtime/cell.h describes, and direct calls of fast versions.
import { CodeFlag, Kind } from "../../../layout/kinds.ts";
import { Offset, Word } from "../../../layout/machine.ts";
import { type Func, type Inst, isConstant, prologueOf, REGISTER_ARGUMENTS } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { isStaticCell } from "../../ir/types.ts";
import { equal } from "../../lir/conditions.ts";
import { Format, type Operand } from "../../lir/lir.ts";
import { type Definition, type Emitter, Inlining } from "../emitter.ts";
import { formatOfRep } from "../heap.ts";
import { hasKind } from "../values.ts";
import { callWithShortcut } from "./common-calls.ts";

/** The parameters of an entry, in order. */
export enum Parameter {
  Callee,
  Self,
  Count,
  FirstArgument,
}
export const PARAMETER_COUNT = Parameter.FirstArgument + REGISTER_ARGUMENTS;

/** The parameter that an instruction of the prologue is, if it is simply that. */
export function parameterOf({ op, aux }: Inst): Parameter | undefined {
  if (op === "Param") return aux.index! < REGISTER_ARGUMENTS ? Parameter.FirstArgument + aux.index! : undefined;
  return op === "Callee" ? Parameter.Callee : op === "This" ? Parameter.Self : undefined;
}

const parametersRead = new WeakMap<Func, number>();

/** A bit for each parameter that the function's entry looks at. */
export function parametersReadBy(func: Func): number {
  let bits = parametersRead.get(func);
  if (bits !== undefined) return bits;
  const bitsOf = (read: Inst): number => (read.op === "Rest" ? -1 : 1 << (parameterOf(read) ?? Parameter.Count));
  bits = prologueOf(func).reduce((all, read) => all | bitsOf(read), 0);
  // A generator takes its prototype from the callee.
  if (func.info.flags & CodeFlag.Generator) bits |= 1 << Parameter.Callee;
  parametersRead.set(func, bits);
  return bits;
}

/** With `aux.func`, the result of one of these is a closure of that function. */
const KNOWS_CODE = new Set<Op>(["LoadEnv", "NewClosure", "AllocateClosure", "CheckCode", "CheckProtected"]);

function knownTarget(e: Emitter, callee: Inst): Func | undefined {
  const { value, func } = callee.aux;
  const name = isConstant(callee)
    ? isStaticCell(value, "closure")
      ? value.name
      : undefined
    : KNOWS_CODE.has(callee.op)
      ? func
      : undefined;
  const target = name === undefined ? undefined : e.program.findFunc(name);
  return target && !(target.info.flags & CodeFlag.ClassConstructor) ? target : undefined;
}

/** Puts the arguments that need it on the stack, and gives the rest. `wanted` has a bit for each parameter. */
function passArguments(e: Emitter, { args }: Inst, wanted = -1, skipped = 0): (Operand | undefined)[] {
  const count = args.length - 2 - skipped;
  if (count > REGISTER_ARGUMENTS)
    e.move(e.global("rt_arguments"), e.list(e.args(skipped + 2 + REGISTER_ARGUMENTS), REGISTER_ARGUMENTS));
  const passed: (Operand | undefined)[] = [];
  for (let parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
    const index = skipped + (parameter < Parameter.Count ? parameter : parameter - 1);
    if (!(wanted & (1 << parameter))) passed.push(undefined);
    else if (parameter === Parameter.Count) passed.push(count);
    else passed.push(index < args.length ? e.arg(index) : Word.Undefined);
  }
  return passed;
}

/** The runtime takes over for what is no plain function, or has no such entry. */
function callThrough(e: Emitter, inst: Inst, entry: Offset, other: string): Operand {
  const passed = passArguments(e, inst);
  if (e.inlining === Inlining.None) return e.run(other, passed);
  const callee = e.boxed(0);
  const target = e.attemptValue(
    (otherwise) => {
      e.jumpUnless(hasKind(e, callee, Kind.Function), otherwise);
      const code = e.copy(e.memory(Format.I64, e.memory(Format.I64, callee.word, Offset.FunctionCode), entry));
      if (entry === Offset.CodeConstruct) e.jumpIf(equal(code, 0), otherwise);
      return code;
    },
    () => e.unit.address(other),
  );
  return e.run(target, passed.with(Parameter.Callee, callee.word));
}

const call: Definition = (e, inst) => {
  const target = knownTarget(e, inst.args[0]);
  if (target) return e.run(`f_${target.name}`, passArguments(e, inst, parametersReadBy(target)));
  const count = inst.args.length - 2;
  if (e.inlining === Inlining.None && count <= REGISTER_ARGUMENTS) return e.run(`rt_call${count}`, e.args());
  const through = (): Operand => callThrough(e, inst, Offset.CodeCall, "rt_call_other");
  if (e.inlining === Inlining.None) return through();
  return callWithShortcut(e, inst, through, (entry) => e.run(entry, passArguments(e, inst, -1, 1)));
};

const callFast: Definition = (e, { aux, rep }) => {
  const target = e.program.funcNamed(aux.func!);
  const args = e.args();
  if (!e.program.isFastEntry(target)) return e.run(`fast_${target.name}`, args, formatOfRep(rep));
  const passed = Array<Operand | undefined>(PARAMETER_COUNT).fill(undefined);
  prologueOf(target).forEach((read, index) => (passed[parameterOf(read)!] = args[index]));
  return e.run(`f_${target.name}`, passed);
};

export const CALLS = {
  Call: call,
  Construct: (e, inst) => callThrough(e, inst, Offset.CodeConstruct, "rt_construct_other"),
  CallFast: callFast,
} satisfies Record<string, Definition>;
