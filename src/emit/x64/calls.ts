// The calling convention, from both sides. runtime/cell.h describes it.
import { Kind } from "../../../layout/kinds.ts";
import { Offset, Word } from "../../../layout/machine.ts";
import { type Func, type Inst, isConstant, prologueOf, REGISTER_ARGUMENTS } from "../../ir/ir.ts";
import { isStaticCell } from "../../ir/types.ts";
import { Condition, Memory, Reg } from "./assembler.ts";
import { kindAt } from "./conditions.ts";
import { ARGUMENT_REGISTERS, type Writer } from "./writer.ts";

const [CALLEE, SELF, COUNT, ...FIRST_ARGUMENTS] = ARGUMENT_REGISTERS;
const EVERY_REGISTER = -1;

/** The register that an instruction of the prologue takes its value from, if it is simply that. */
function registerOf({ op, aux }: Inst): Reg | undefined {
  return op === "Callee" ? CALLEE : op === "This" ? SELF : op === "Param" ? FIRST_ARGUMENTS[aux.index!] : undefined;
}

const registersRead = new WeakMap<Func, number>();

/** A bit for each register that the function's entry looks at. */
function registersReadBy(func: Func | undefined): number {
  if (!func) return EVERY_REGISTER;
  let bits = registersRead.get(func);
  if (bits === undefined) {
    const bitsOf = (read: Inst): number => (read.op === "Rest" ? EVERY_REGISTER : 1 << (registerOf(read) ?? COUNT));
    registersRead.set(func, (bits = prologueOf(func).reduce((all, read) => all | bitsOf(read), 0)));
  }
  return bits;
}

function knownTarget(callee: Inst): string | undefined {
  const { value, func } = callee.aux;
  if (isConstant(callee)) return isStaticCell(value, "closure") ? value.name : undefined;
  return callee.op === "LoadEnv" || callee.op === "NewClosure" ? func : undefined;
}

/** Serves `Construct` too, whose `this` is new.target. */
export function writeCall(w: Writer, inst: Inst): void {
  const { asm, unit } = w;
  const [callee, self] = inst.args;
  const args = inst.args.slice(2);
  const constructs = inst.op === "Construct";
  const target = constructs ? undefined : knownTarget(callee);
  const callOther = (): void => w.call(constructs ? "rt_construct_other" : "rt_call_other", inst);
  const wanted = registersReadBy(target === undefined ? undefined : w.funcs.get(target));
  if (args.length > REGISTER_ARGUMENTS) {
    w.loadList(Reg.R11, args, REGISTER_ARGUMENTS);
    asm.store(unit.variable("rt_arguments"), Reg.R11);
  }
  w.load(CALLEE, callee);
  if (wanted & (1 << SELF)) w.load(SELF, self);
  if (wanted & (1 << COUNT)) asm.moveNumber(COUNT, args.length);
  FIRST_ARGUMENTS.forEach((register, index) => {
    if (!(wanted & (1 << register))) return;
    if (index < args.length) w.load(register, args[index]);
    else if (index > args.length && target === undefined) asm.move(register, FIRST_ARGUMENTS[args.length], 32);
    else asm.moveNumber(register, Word.Undefined);
  });
  if (target !== undefined) return w.call(`f_${target}`, inst);
  if (!w.isRepeated) return callOther();
  w.withRareCase((otherwise) => {
    w.requireCell(CALLEE, callee, otherwise);
    asm.compare(kindAt(CALLEE), Kind.Function, 8);
    asm.jumpIf(Condition.NotEqual, otherwise);
    asm.move(Reg.Rax, Memory.at(CALLEE, Offset.FunctionCode));
    const entry = Memory.at(Reg.Rax, constructs ? Offset.CodeConstruct : Offset.CodeCall);
    if (constructs) {
      asm.compare(entry, 0);
      asm.jumpIf(Condition.Equal, otherwise);
    }
    asm.callIndirectly(entry);
    w.markPosition(inst.position);
  }, callOther);
}

function readIndirectly(w: Writer, { op, aux }: Inst): void {
  const { asm, unit } = w;
  if (op === "ArgumentCount") {
    asm.move(Reg.Rax, COUNT, 32);
    w.boxInt32();
  } else if (op === "NewTarget") {
    asm.move(Reg.Rax, unit.variable("rt_new_target"));
    asm.storeNumber(unit.variable("rt_new_target"), Word.Undefined);
  } else {
    asm.moveNumber(Reg.Rax, Word.Undefined);
    asm.compare(COUNT, aux.index!, 32);
    asm.skipIf(Condition.LessOrEqual, () => {
      asm.move(Reg.Rax, unit.variable("rt_arguments"));
      asm.move(Reg.Rax, Memory.at(Reg.Rax, 8 * aux.index!));
    });
  }
}

/** Making one rest array overwrites the registers that the next needs, so they wait in the room for lists. */
function readRests(w: Writer, rests: readonly Inst[]): void {
  const { asm, unit } = w;
  const sources = [COUNT, ...FIRST_ARGUMENTS, Reg.Rax];
  w.listSize = Math.max(w.listSize, sources.length);
  asm.move(Reg.Rax, unit.variable("rt_arguments"));
  sources.forEach((source, index) => asm.store(Memory.at(Reg.Rsp, 8 * index), source));
  for (const rest of rests) {
    asm.moveNumber(ARGUMENT_REGISTERS[0], rest.aux.index!);
    sources.forEach((_, index) => asm.move(ARGUMENT_REGISTERS[index + 1], Memory.at(Reg.Rsp, 8 * index)));
    w.call("rt_rest_arguments");
    w.define(rest);
  }
}

export function readArguments(w: Writer): void {
  const rests: Inst[] = [];
  for (const read of prologueOf(w.func)) {
    if (!w.isUsed(read) && read.op !== "NewTarget") continue;
    if (read.op === "Rest") {
      rests.push(read);
      continue;
    }
    const register = registerOf(read);
    if (register === undefined) readIndirectly(w, read);
    w.define(read, register);
  }
  if (rests.length > 0) readRests(w, rests);
}
