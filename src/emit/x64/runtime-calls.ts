// Any op as a call, made from the C form that the table of ops gives it.
//
// A form that is one call of a runtime function is assembled as that call. Any other is compiled as a small C
// function over a list of boxed operands, which all uses of the same form share.
import { Word } from "../../../layout/machine.ts";
import { type Inst, isConstant } from "../../ir/ir.ts";
import type { OpInfo } from "../../ir/op-info.ts";
import { remember } from "../../ir/remember.ts";
import { isSubtype, type Rep, Type } from "../../ir/types.ts";
import { BodyWriter, convert } from "../body.ts";
import { contentName } from "../c-text.ts";
import type { CUnit } from "../unit.ts";
import { Arithmetic, Condition, type Label, Reg } from "./assembler.ts";
import { isInt32 } from "./unit.ts";
import { ARGUMENT_REGISTERS, type Writer } from "./writer.ts";

interface DirectCall {
  readonly name: string;
  /** The word and the number of each placeholder. */
  readonly parameters: readonly (readonly [word: string, index: number])[];
}

const PLACEHOLDER = /^\$(|key|site|privateSite|code|shape|index|kind|count|list)(\d*)$/;
const directCalls = new Map<OpInfo, DirectCall | null>();

function parseForm({ info, aux }: Inst): DirectCall | null {
  const { intrinsic } = aux;
  const form = intrinsic ? `${intrinsic.cName}(${intrinsic.args.map((_, index) => `$${index}`).join(", ")})` : info.c!;
  const [, name, list] = /^(rt_\w+(?:\$sloppy)?)\((.*)\)$/.exec(form) ?? [];
  if (!name || intrinsic?.inline || info.args?.includes("double") || ["int", "double"].includes(info.result))
    return null;
  const matches = list ? list.split(", ").map((item) => PLACEHOLDER.exec(item)) : [];
  if (matches.includes(null) || matches.length > ARGUMENT_REGISTERS.length) return null;
  return { name, parameters: matches.map((match) => [match![1], Number(match![2])]) };
}

function directCallOf(inst: Inst): DirectCall | null {
  const { info, args } = inst;
  const needsTruthiness = info.args?.some((rep, index) => rep === "bool" && !isSubtype(args[index].type, Type.Boolean));
  return needsTruthiness ? null : remember(directCalls, info, () => parseForm(inst));
}

function loadUnboxed(w: Writer, to: Reg, value: Inst, rep: Rep): void {
  const { asm, unit } = w;
  const constant = isConstant(value) ? value.aux.value : undefined;
  if (rep === "int" && isInt32(constant)) return asm.moveNumber(to, constant, constant < 0 ? -1 : 0);
  w.load(to, value);
  if (rep === "bool") asm.computeWithNumber(Arithmetic.And, to, Word.True - Word.False, 32);
  if (rep !== "int") return;
  asm.compute(Arithmetic.Compare, to, unit.intTag);
  asm.skipIf(Condition.Below, () => asm.signExtend(to, to));
  asm.skipIf(Condition.AboveOrEqual, () => {
    asm.compute(Arithmetic.Subtract, to, unit.doubleOffset);
    asm.truncateDouble(to);
  });
}

function loadPlaceholder(w: Writer, to: Reg, { args, aux, info }: Inst, word: string, index: number): void {
  const { asm, unit } = w;
  switch (word) {
    case "":
      return loadUnboxed(w, to, args[index], info.args?.[index] ?? "value");
    case "key":
      return asm.moveAddress(to, unit.key(aux.key!));
    case "site":
    case "privateSite": {
      if (aux.key === undefined) return asm.moveNumber(to, 0);
      const { symbol, offset } = unit.newSite();
      return asm.moveAddress(to, symbol, offset);
    }
    case "code":
      return asm.moveAddress(to, unit.symbol(`code_${aux.func}`));
    case "shape":
      return asm.moveAddress(to, unit.symbol(unit.support.shapeSymbol(aux.shape!)));
    case "count":
      return asm.moveNumber(to, args.length - index);
    case "list":
      return w.loadList(to, args.slice(index));
    default:
      return asm.moveNumber(to, aux[word as "index" | "kind"]!);
  }
}

class WrapperWriter extends BodyWriter {
  constructor(
    unit: CUnit,
    w: Writer,
    private readonly inst: Inst,
  ) {
    super(unit, w.func);
  }

  /** Returns the name of the C function. */
  define(): string {
    this.writeInst(this.inst);
    const body = `  Value result = UNDEFINED;\n${this.toString()}  return result;\n`;
    const name = `op_${contentName(body)}`;
    return this.unit.define(name, () => `__attribute__((weak)) Value ${name}(const Value *operands) {\n${body}}`);
  }

  protected override home(): [string, Rep] {
    return ["result", "value"];
  }

  protected override use(operand: Inst, rep: Rep = "value"): string {
    return convert(`operands[${this.inst.args.indexOf(operand)}]`, "value", rep, Type.Any);
  }

  protected override positionMark(): string {
    return "";
  }
}

/** Returns true if it leaves a C `bool` in `Rax`, and not a value. */
export function callRuntime(w: Writer, inst: Inst): boolean {
  const direct = directCallOf(inst);
  if (!direct) {
    w.loadList(Reg.Rdi, inst.args);
    w.call(new WrapperWriter(w.unit.support, w, inst).define(), inst);
    return false;
  }
  direct.parameters.forEach(([word, index], at) => loadPlaceholder(w, ARGUMENT_REGISTERS[at], inst, word, index));
  w.call(runtimeFunctionOf(inst), inst);
  return inst.info.result === "bool";
}

/** The function that an op's form calls. */
export function runtimeFunctionOf(inst: Inst): string {
  return directCallOf(inst)!.name.replace("$sloppy", inst.aux.sloppy ? "_sloppy" : "");
}

/** Has `common` write the common case. It must not have changed `Rax` when it leaves for the op's call instead. */
export function withCallOtherwise(w: Writer, inst: Inst, common: (otherwise: Label) => void): void {
  const { held } = w;
  w.withRareCase(common, () => {
    w.held = held;
    computeByCall(w, inst);
  });
}

export function computeByCall(w: Writer, inst: Inst): void {
  if (!callRuntime(w, inst)) return;
  w.asm.zeroExtend(Reg.Rax, Reg.Rax, 8);
  w.asm.computeWithNumber(Arithmetic.Add, Reg.Rax, Word.False, 32);
}
