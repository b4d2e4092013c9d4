// One procedure as a C function. Each instruction is one statement, and runtime/lir.h has what those name.
import { locate } from "../../diagnostics/format.ts";
import { remember } from "../../ir/remember.ts";
import type { Label } from "../../lir/image.ts";
import {
  Address,
  Bank,
  bankOf,
  type BasicBlock,
  bytesOf,
  type Call,
  type Exit,
  Format,
  type Instruction,
  Literal,
  LOCALS,
  type Memory,
  Opcode,
  type Operand,
  type Procedure,
  STACK_POINTER,
  Test,
  Variable,
} from "../../lir/lir.ts";
import { quoted } from "./data.ts";

const BANK_TYPES = ["I64", "F64", "Vector"];
const OPERATORS: Partial<Record<Opcode, string>> = {
  [Opcode.Add]: "+",
  [Opcode.Subtract]: "-",
  [Opcode.Multiply]: "*",
  [Opcode.Divide]: "/",
  [Opcode.Remainder]: "%",
  [Opcode.And]: "&",
  [Opcode.Or]: "|",
  [Opcode.Xor]: "^",
  [Opcode.ShiftLeft]: "<<",
  [Opcode.ShiftRight]: ">>",
  [Opcode.ShiftRightUnsigned]: ">>",
};
const RELATIONS = ["==", "<", "<=", "<", "<="];
const OVERFLOWING = ["add", "sub", "mul"];

/** What a procedure's text needs from its file. */
export interface Names {
  /** The address of the label, which this declares. */
  addressOf(label: Label, isCalled?: boolean): string;
  /** The address of a copy of the exit's program. */
  programOf(exit: Exit): Address;
}

export function prototypeOf({ label, resultBank, parameters }: Procedure): string {
  const list = parameters.map(({ id, bank }) => `${BANK_TYPES[bank]} v${id}`).join(", ");
  return `${BANK_TYPES[resultBank]} ${label.name}(${list || "void"})`;
}

/** The C type in which an operation is done. Only a division and a signed shift need a sign. */
function typeFor(opcode: Opcode, format: Format): string {
  const divides = opcode === Opcode.Divide || opcode === Opcode.Remainder;
  if (format === Format.F64 && (divides || opcode <= Opcode.Multiply)) return "F64";
  return `${opcode === Opcode.ShiftRight || (divides && format !== Format.U32) ? "I" : "U"}${8 * bytesOf(format)}`;
}

export class ProcedurePrinter {
  private readonly lines: string[] = [];
  private readonly exits = new Map<Exit, string>();

  constructor(
    private readonly procedure: Procedure,
    private readonly names: Names,
  ) {}

  toString(): string {
    const { procedure, lines } = this;
    const { blocks, variables, parameters, localBytes, landing, isVisible } = procedure;
    for (const block of blocks) {
      lines.push(`b${block.index}:${block.isCold ? " COLD_LABEL" : ""};`);
      for (const instruction of block.instructions) {
        const { place } = instruction;
        if (place) lines.push(`#line ${locate(place.source, place.position).line} ${quoted(place.source.path)}`);
        lines.push(`  ${this.statement(instruction, block)}`);
      }
    }
    this.exits.forEach((name, exit) => {
      const stores = exit.values.map(
        (value, index) => `EXIT_WORD(${BANK_TYPES[value.bank]}, ${index}) = v${value.id}; `,
      );
      lines.push(
        `${name}: COLD_LABEL; ${stores.join("")}rt_exit_program = (void *)${this.value(this.names.programOf(exit))}; goto b${landing!.index};`,
      );
    });
    const locals = variables.filter((variable) => variable.uses > 0 && !parameters.includes(variable));
    const declarations = BANK_TYPES.flatMap((type, bank) => {
      const list = locals.filter((variable) => variable.bank === bank).map(({ id }) => `v${id}`);
      return list.length > 0 ? `  ${type} ${list.join(", ")};` : [];
    });
    if (localBytes > 0) declarations.push(`  I64 locals[${localBytes / 8}];`);
    return `${isVisible ? "PROGRAM_CODE" : "HIDDEN_CODE"} ${prototypeOf(procedure)} {\n${[...declarations, ...lines].join("\n")}\n}`;
  }

  private address({ label, base, index, scale, offset }: Memory): string {
    const terms = [
      label && this.names.addressOf(label),
      base && this.value(base),
      index && `${this.value(index)} * ${scale}`,
      offset,
    ];
    return `(${terms.filter(Boolean).join(" + ")})`;
  }

  private value(operand: Operand): string {
    if (typeof operand === "number") return `(${operand}l)`;
    if (operand === STACK_POINTER) return "(I64)__builtin_frame_address(0)";
    if (operand === LOCALS) return "(I64)locals";
    if (operand instanceof Variable) return `v${operand.id}`;
    if (operand instanceof Address) return `(${this.names.addressOf(operand.label)} + ${operand.offset})`;
    if (operand instanceof Literal)
      return `${operand.bank === Bank.Word ? "(I64)" : "as_double"}(0x${operand.bits.toString(16)}ul)`;
    return `AT(${Format[operand.format]}, ${this.address(operand)})`;
  }

  /** Between banks, the bits are kept. */
  private valueIn(bank: Bank, operand: Operand): string {
    const value = this.value(operand);
    return bankOf(operand) === bank ? value : `${bank === Bank.Word ? "as_word" : "as_double"}(${value})`;
  }

  private comparison({ opcode, test, sense, format, result, left, right }: Instruction): string {
    const isUnsigned = test === Test.Below || test === Test.BelowOrEqual;
    const type = format === Format.F64 ? "F64" : `${isUnsigned ? "U" : "I"}${8 * bytesOf(format)}`;
    const [a, b] = [left!, right!].map((operand) => `(${type})${this.value(operand)}`);
    const not = sense ? "" : "!";
    if (test < Test.Disjoint) return `${not}(${a} ${RELATIONS[test]} ${b})`;
    if (test === Test.Disjoint) return `${not}!(${a} & ${b})`;
    const keep = result && opcode !== Opcode.Test ? `${this.value(result)} = (U${8 * bytesOf(format)})r;` : "";
    return `${not}({ ${type} r; bool over = __builtin_${OVERFLOWING[test - Test.SumOverflows]}_overflow(${a}, ${b}, &r); ${keep} over; })`;
  }

  private operation({ opcode, format, result, left, right }: Instruction): string {
    const bank = bankOf(result!);
    const operator = OPERATORS[opcode];
    const type = typeFor(opcode, format);
    if (opcode === Opcode.Move)
      return format === Format.I64 ? this.valueIn(bank, left!) : `(${Format[format]})${this.value(left!)}`;
    if (opcode === Opcode.AddressOf) return this.address(left as Memory);
    if (!operator) {
      const operands = [left, right].flatMap((operand) => (operand === undefined ? [] : this.value(operand)));
      return `${bank === Bank.Vector ? "Vector" : ""}${Opcode[opcode]}(${Format[format]}, ${operands.join(", ")})`;
    }
    const isShift = opcode >= Opcode.ShiftLeft;
    const cast = (operand: Operand): string =>
      bank === Bank.Vector
        ? `(LANES(${type}))${this.value(operand)}`
        : `(${type})${this.valueIn(type === "F64" ? Bank.Double : Bank.Word, operand)}`;
    const computed = `(${cast(left!)} ${operator} ${isShift ? `(int)(${this.value(right!)} & ${8 * bytesOf(format) - 1})` : cast(right!)})`;
    if (bank === Bank.Vector) return `(Vector)${computed}`;
    return bank === Bank.Double && type !== "F64" ? `as_double${computed}` : `(${Format[format]})${computed}`;
  }

  private call({ target, args, sites }: Call, resultType: string, use: (call: string) => string): string {
    const types = Array.from(args, (arg) => BANK_TYPES[arg === undefined ? Bank.Word : bankOf(arg)]);
    const callee = target instanceof Address ? this.names.addressOf(target.label, true) : this.value(target);
    const list = Array.from(args, (arg) => (arg === undefined ? "UNREAD" : this.value(arg)));
    const call = use(`((${resultType} (*)(${types.join(", ") || "void"}))${callee})(${list.join(", ")})`);
    if (!sites || !this.procedure.isVisible) return call;
    const rows = sites.map(([code, offset]) => `POSITION(${code.name}, ${offset})`);
    return `${call} MARK_POSITION(${rows.join(' "," ') || "NO_FRAME"});`;
  }

  private exitTo(exit: Exit): string {
    return `goto ${remember(this.exits, exit, () => `exit${this.exits.size}`)};`;
  }

  private statement(instruction: Instruction, { successors }: BasicBlock): string {
    const { opcode, format, result, left, call, exit } = instruction;
    const [first, second] = successors;
    const assign = (value: string): string => (result ? `${this.value(result)} = ${value};` : `${value};`);
    switch (opcode) {
      case Opcode.Test:
        return assign(this.comparison(instruction));
      case Opcode.Call:
        return this.call(call!, Format[format], assign);
      case Opcode.TailCall: {
        const type = BANK_TYPES[this.procedure.resultBank];
        return `{ ${this.call(call!, type, (text) => `${type} result = ${text};`)} return result; }`;
      }
      case Opcode.ExitIf:
        return `if (unlikely(${this.comparison(instruction)})) ${this.exitTo(exit!)}`;
      case Opcode.Exit:
        return this.exitTo(exit!);
      case Opcode.Jump:
        return `goto b${first.index};`;
      case Opcode.Branch: {
        const hint = first.isCold === second.isCold ? "" : first.isCold ? "unlikely" : "likely";
        return `if (${hint}(${this.comparison(instruction)})) goto b${first.index}; else goto b${second.index};`;
      }
      case Opcode.Switch: {
        const cases = successors.map(({ index }, row) => `case ${row}: goto b${index}; `);
        return `switch (${this.value(left!)}) { ${cases.join("")}default: __builtin_unreachable(); }`;
      }
      case Opcode.Return:
        return `return ${this.value(left!)};`;
      case Opcode.Scrub:
        return "";
      case Opcode.Trap:
        return "__builtin_trap();";
      default:
        return assign(this.operation(instruction));
    }
  }
}
