// Reads an instruction with its immediates, for the validator and the translator alike.
import type { FunctionType, ValueType } from "./module.ts";
import type { Reader } from "./reader.ts";

/** An instruction with a prefix has one of these plus its own number. */
export const MISC = 0x100;
export const SIMD = 0x200;

/** Those that operators.ts and accesses.ts do not list. */
export enum Op {
  Unreachable,
  Nop,
  Block,
  Loop,
  If,
  Else,
  Try,
  Catch,
  Throw,
  Rethrow,
  ThrowRef,
  End,
  Br,
  BrIf,
  BrTable,
  Return,
  Call,
  CallIndirect,
  ReturnCall,
  ReturnCallIndirect,
  Delegate = 0x18,
  CatchAll,
  Drop,
  Select,
  SelectTyped,
  TryTable = 0x1f,
  LocalGet,
  LocalSet,
  LocalTee,
  GlobalGet,
  GlobalSet,
  TableGet,
  TableSet,
  MemorySize = 0x3f,
  MemoryGrow,
  I32Const,
  I64Const,
  F32Const,
  F64Const,
  RefNull = 0xd0,
  RefIsNull,
  RefFunc,
  MemoryInit = 0x108,
  DataDrop,
  MemoryCopy,
  MemoryFill,
  TableInit,
  ElemDrop,
  TableCopy,
  TableGrow,
  TableSize,
  TableFill,
  V128Const = 0x20c,
  Shuffle,
}

export interface CatchClause {
  /** Undefined if it catches all. */
  readonly tag: number | undefined;
  readonly givesReference: boolean;
  readonly depth: number;
}

const NO_VALUES: FunctionType = { params: [], results: [] };
const NO_BYTES = new Uint8Array();
const HAS_MEMORY_INDEX = 0x40;

const isWithin = (op: number, first: number, last: number): boolean => op >= first && op <= last;

/** One object stands for each instruction in turn. Only the fields that its op has are current. */
export class InstructionReader {
  op = 0;
  /** What it names, in the order of the binary form. An access has its memory here. */
  index = 0;
  secondIndex = 0;
  offset = 0;
  /** As a base-2 logarithm. */
  alignment = 0;
  lane = 0;
  int32 = 0;
  int64 = 0n;
  bytes: Uint8Array = NO_BYTES;
  type = 0 as ValueType;
  blockType = NO_VALUES;
  /** The last is the default. */
  depths: number[] = [];
  clauses: CatchClause[] = [];

  constructor(
    readonly reader: Reader,
    private readonly types: readonly FunctionType[],
  ) {}

  next(): number {
    const { reader } = this;
    let op = reader.byte();
    if (op === 0xfb) reader.refuse("garbage collection");
    if (op === 0xfe) reader.refuse("threads in WebAssembly");
    if (op === 0xfd) op = SIMD + reader.unsigned();
    else if (op === 0xfc) op = MISC + Math.min(reader.unsigned(), 0xff);
    this.op = op;
    if (isWithin(op, 0x45, 0xc4)) return op;
    if (isWithin(op, 0x28, 0x3e) || isWithin(op, SIMD, SIMD + 11) || isWithin(op, SIMD + 84, SIMD + 93))
      this.readAccess();
    else this.readImmediates(op);
    if (isWithin(op, SIMD + 21, SIMD + 34) || isWithin(op, SIMD + 84, SIMD + 91)) this.lane = reader.byte();
    return op;
  }

  private readAccess(): void {
    const { reader } = this;
    const flags = reader.unsigned();
    this.alignment = flags & HAS_MEMORY_INDEX ? flags - HAS_MEMORY_INDEX : flags;
    this.index = flags & HAS_MEMORY_INDEX ? reader.unsigned() : 0;
    this.offset = reader.unsigned();
  }

  private readBlockType(): FunctionType {
    const { reader } = this;
    const code = reader.peek();
    if (code > 0x40 && code < 0x80) return { params: [], results: [reader.valueType()] };
    const index = reader.signed(33);
    reader.require(index >= 0 || code === 0x40, "malformed block type");
    return index < 0 ? NO_VALUES : reader.pick(this.types, index, "type");
  }

  private readClause(): CatchClause {
    const { reader } = this;
    const kind = reader.byte();
    reader.require(kind < 4, "malformed catch clause");
    return { tag: kind < 2 ? reader.unsigned() : undefined, givesReference: kind % 2 === 1, depth: reader.unsigned() };
  }

  private readImmediates(op: number): void {
    const { reader } = this;
    switch (op) {
      case Op.LocalGet:
      case Op.LocalSet:
      case Op.LocalTee:
      case Op.GlobalGet:
      case Op.GlobalSet:
      case Op.Br:
      case Op.BrIf:
      case Op.Call:
      case Op.ReturnCall:
      case Op.Catch:
      case Op.Throw:
      case Op.Rethrow:
      case Op.Delegate:
      case Op.RefFunc:
      case Op.MemorySize:
      case Op.MemoryGrow:
      case Op.MemoryFill:
      case Op.DataDrop:
      case Op.ElemDrop:
      case Op.TableGet:
      case Op.TableSet:
      case Op.TableGrow:
      case Op.TableSize:
      case Op.TableFill:
        this.index = reader.unsigned();
        break;
      case Op.CallIndirect:
      case Op.ReturnCallIndirect:
      case Op.MemoryInit:
      case Op.MemoryCopy:
      case Op.TableInit:
      case Op.TableCopy:
        this.index = reader.unsigned();
        this.secondIndex = reader.unsigned();
        break;
      case Op.Block:
      case Op.Loop:
      case Op.If:
      case Op.Try:
      case Op.TryTable:
        this.blockType = this.readBlockType();
        if (op === Op.TryTable) this.clauses = reader.list(() => this.readClause());
        break;
      case Op.BrTable:
        this.depths = [...reader.list(() => reader.unsigned()), reader.unsigned()];
        break;
      case Op.I32Const:
        this.int32 = reader.signed();
        break;
      case Op.I64Const:
        this.int64 = reader.signed64();
        break;
      case Op.F32Const:
      case Op.F64Const:
      case Op.V128Const:
      case Op.Shuffle:
        this.bytes = reader.take(op === Op.F32Const ? 4 : op === Op.F64Const ? 8 : 16);
        break;
      case Op.SelectTyped:
        reader.require(reader.unsigned() === 1, "invalid result arity");
        this.type = reader.valueType();
        break;
      case Op.RefNull:
        this.type = reader.heapType();
    }
  }
}
