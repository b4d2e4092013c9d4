// The low-level IR as text, for `--emit=lir`.
import {
  Address,
  Bank,
  Format,
  type Instruction,
  Literal,
  LOCALS,
  Opcode,
  type Operand,
  type Procedure,
  STACK_POINTER,
  Test,
  Variable,
} from "./lir.ts";

function describe(operand: Operand | undefined): string {
  if (operand === undefined) return "_";
  if (typeof operand === "number") return String(operand);
  if (operand === STACK_POINTER) return "stack";
  if (operand === LOCALS) return "locals";
  if (operand instanceof Variable) return `${Bank[operand.bank][0].toLowerCase()}${operand.id}`;
  if (operand instanceof Literal) return `0x${operand.bits.toString(16)}`;
  if (operand instanceof Address) return operand.label.name + (operand.offset ? `+${operand.offset}` : "");
  const { format, label, base, index, scale, offset } = operand;
  const terms = [label?.name, base && describe(base), index && `${describe(index)}*${scale}`, offset];
  return `${Format[format]}[${terms.filter(Boolean).join(" + ")}]`;
}

function describeInstruction({ opcode, format, result, left, right, test, sense, call, exit }: Instruction): string {
  const compares = opcode === Opcode.Test || opcode === Opcode.Branch || opcode === Opcode.ExitIf;
  const parts = [
    result && `${describe(result)} =`,
    Opcode[opcode] + (format === Format.I64 ? "" : `.${Format[format]}`),
    compares && `${sense ? "" : "not "}${Test[test]}`,
    [left, right].flatMap((operand) => (operand === undefined ? [] : describe(operand))).join(", "),
    call && `${describe(call.target)}(${Array.from(call.args, describe).join(", ")})`,
    exit && `with (${exit.values.map(describe).join(", ")})`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** The procedure must be tidy. */
export function printProcedure({ label, parameters, blocks }: Procedure): string {
  const lines = [`${label.name}(${parameters.map(describe).join(", ")}):`];
  for (const { index, isCold, instructions, successors } of blocks) {
    lines.push(`  b${index}:${isCold ? " cold" : ""}`);
    for (const instruction of instructions) lines.push(`    ${describeInstruction(instruction)}`);
    if (successors.length > 0) lines.push(`${lines.pop()} -> ${successors.map((next) => `b${next.index}`).join(", ")}`);
  }
  return `${lines.join("\n")}\n`;
}
