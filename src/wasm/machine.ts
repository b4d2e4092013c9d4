// The builder of low-level IR, with what WebAssembly's code needs besides.
//
// An i32 is always extended with zeros, so it serves as an address as it is. An f32 is its own bits, in the low end of a
// double. A reference is a JavaScript value, or a storage that layout.ts describes. No operand changes once it is made.
import { remember } from "../ir/remember.ts";
import { Builder, word } from "../lir/builder.ts";
import { Comparison, type Condition, Negation } from "../lir/conditions.ts";
import type { Image, Label } from "../lir/image.ts";
import {
  Address,
  Bank,
  bankOf,
  bankOfFormat,
  BasicBlock,
  Format,
  Literal,
  LOCALS,
  Memory,
  type Native,
  Opcode,
  type Operand,
  Procedure,
  type Variable,
  VECTOR_BYTES,
} from "../lir/lir.ts";
import { Helper, SLOT_BYTES, type Trap } from "./layout.ts";
import { isReference, ValueType } from "./module.ts";

/** JavaScript's `null`, as runtime/value.h has it. */
export const NULL = 2;

export const int32 = (value: number): Operand => word(value >>> 0);

/** An i32 as an operation on 32 bits would rather have it. */
export function narrow(operand: Operand): Operand {
  return operand instanceof Literal ? Number(BigInt.asIntN(32, operand.bits)) : operand;
}

/** How a value lies in a slot or a global. */
export function formatOf(type: ValueType): Format {
  if (type === ValueType.F32 || type === ValueType.F64) return Format.F64;
  return type === ValueType.V128 ? Format.Vector : type === ValueType.I32 ? Format.U32 : Format.I64;
}

export const bankOfType = (type: ValueType): Bank => bankOfFormat(formatOf(type));

/** What all the procedures of a module share. */
export class ModuleImage {
  readonly helpers: Label;
  private readonly vectors = new Map<string, number>();

  constructor(readonly image: Image) {
    this.helpers = image.label("helpers");
  }

  /** It is aligned, so an instruction can read it in place. */
  vector(bytes: Uint8Array): Memory {
    const { constants } = this.image;
    const offset = remember(this.vectors, bytes.join(), () => {
      constants.append(bytes);
      return constants.length - VECTOR_BYTES;
    });
    return new Memory(Format.Vector, constants.start, undefined, undefined, 1, offset);
  }
}

export class Machine extends Builder {
  private readonly traps = new Map<Trap, BasicBlock>();

  constructor(
    readonly shared: ModuleImage,
    label: Label,
    resultBank = Bank.Word,
  ) {
    super(new Procedure(label, resultBank, false, "fast"), true);
  }

  helper(helper: Helper): Memory {
    return this.memory(Format.I64, new Address(this.shared.helpers, 8 * helper));
  }

  callHelper(helper: Helper, ...args: Operand[]): Variable {
    return this.call({ target: this.helper(helper), args, sites: undefined });
  }

  trapBlock(trap: Trap): BasicBlock {
    return remember(this.traps, trap, () => new BasicBlock(0.001, true));
  }

  trapIf(condition: Condition, trap: Trap): void {
    this.jumpIf(condition, this.trapBlock(trap));
  }

  /** Comes after all else. */
  writeTraps(): void {
    for (const [trap, block] of this.traps) {
      this.bind(block);
      this.callHelper(Helper.Trap, trap);
      this.terminate(Opcode.Trap);
    }
  }

  /** An item of a storage. */
  item(storage: Operand, index: number, format = Format.I64): Memory {
    return this.memory(format, storage, 8 + 8 * index);
  }

  /** A cell is the storage of a global, or of a value in an exception. */
  readCell(cell: Operand, type: ValueType): Variable {
    return this.copy(this.item(cell, 0, formatOf(type)));
  }

  writeCell(cell: Operand, type: ValueType, value: Operand): void {
    const place = this.item(cell, 0, formatOf(type));
    if (isReference(type)) this.storeReference(place, value);
    else this.move(place, value);
  }

  storeReference(place: Memory, value: Operand): void {
    this.callHelper(Helper.Store, this.addressOf(place), value);
  }

  /** The address of room on the stack for so many slots. All who ask get the same room. */
  scratchSlots(count: number): Operand {
    const { procedure } = this;
    procedure.localBytes = Math.max(procedure.localBytes, SLOT_BYTES * count);
    return this.addressOf(new Memory(Format.I64, undefined, LOCALS, undefined, 1, 0));
  }

  /** `left` is changed by `right`. */
  combine(native: Native, left: Operand, right: Operand, bank = bankOf(left)): Variable {
    const result = this.variable(bank);
    this.emit(Opcode.Native, Format.I64, result, left, right).native = native;
    return result;
  }

  derive(native: Native, operand: Operand, bank = bankOf(operand)): Variable {
    const result = this.variable(bank);
    this.emit(Opcode.Native, Format.I64, result, operand).native = native;
    return result;
  }

  /** A vector with the bits in each lane of so many bytes. */
  repeated(laneBytes: number, bits: number | bigint): Memory {
    const byteAt = (index: number): number => Number((BigInt(bits) >> BigInt(8 * (index % laneBytes))) & 0xffn);
    return this.shared.vector(new Uint8Array(VECTOR_BYTES).map((_, index) => byteAt(index)));
  }

  /** With no branch, if the values are words. */
  select(condition: Condition, ifTrue: Operand, ifFalse: Operand): Operand {
    if (condition instanceof Negation) return this.select(condition.inner, ifFalse, ifTrue);
    if (!(condition instanceof Comparison) || condition.format === Format.F64 || bankOf(ifTrue) !== Bank.Word)
      return this.choose(
        condition,
        () => ifTrue,
        () => ifFalse,
      );
    const choices = [this.hold(ifTrue), this.hold(ifFalse)] as const;
    const result = this.variable();
    const instruction = this.emit(Opcode.Select, condition.format, result, condition.left, condition.right);
    instruction.test = condition.test;
    instruction.choices = choices;
    return result;
  }
}
