// How code reaches what its instance has: memories, tables, globals, tags and imports.
import { below, differs, equal } from "../lir/conditions.ts";
import { Format, Memory, Opcode, type Operand, type Variable } from "../lir/lir.ts";
import { word } from "../lir/builder.ts";
import type { Callee } from "./calls.ts";
import {
  type ContextLayout,
  ExceptionItem,
  FunctionItem,
  Helper,
  LENGTH_OF_MEMORY,
  type Service,
  TableItem,
  Trap,
} from "./layout.ts";
import { type Machine, NULL } from "./machine.ts";
import { PAGE_BYTES } from "./module.ts";

const MAX_DISPLACEMENT = 2 ** 31 - 1;

export class Context {
  readonly address: Variable;
  /** A memory never moves, so the first one's is read once. */
  private firstBase: Variable | undefined;

  constructor(
    private readonly m: Machine,
    private readonly layout: ContextLayout,
  ) {
    this.address = m.parameter();
  }

  /** Must be in the entry block. */
  loadFirstBase(): void {
    this.firstBase = this.load(this.layout.memories);
  }

  private load(index: number): Variable {
    return this.m.copy(this.m.item(this.address, index));
  }

  place(format: Format, memory: number, address: Operand, offset: number): Memory {
    const { m } = this;
    const base = this.baseOf(memory);
    if (typeof address === "number" && address + offset <= MAX_DISPLACEMENT)
      return m.memory(format, base, address + offset);
    const isNear = offset <= MAX_DISPLACEMENT;
    return new Memory(
      format,
      undefined,
      base,
      m.hold(isNear ? address : m.add(address, word(offset))),
      1,
      isNear ? offset : 0,
    );
  }

  baseOf(memory: number): Variable {
    return memory === 0 ? this.firstBase! : this.load(this.layout.memories + memory);
  }

  pageCount(memory: number): Operand {
    const length = this.m.copy(this.m.memory(Format.I64, this.baseOf(memory), LENGTH_OF_MEMORY));
    return this.m.compute(Opcode.ShiftRightUnsigned, Format.I64, length, Math.log2(PAGE_BYTES));
  }

  globalCell(index: number): Variable {
    return this.load(this.layout.globals + index);
  }

  tableSize(table: number): Variable {
    return this.m.copy(this.m.item(this.load(this.layout.tables + table), TableItem.Size, Format.U32));
  }

  /** Traps if there is none. */
  tableEntry(table: number, index: Operand): Memory {
    const { m } = this;
    const record = this.load(this.layout.tables + table);
    const position = m.hold(index);
    m.jumpUnless(
      below(position, m.item(record, TableItem.Size, Format.U32), Format.U32),
      m.trapBlock(Trap.TableBounds),
    );
    return m.indexed(Format.I64, m.item(record, TableItem.Entries), position, 8);
  }

  private calleeOf(reference: Operand): Callee {
    const { m } = this;
    return {
      code: m.copy(m.item(reference, FunctionItem.Code)),
      context: m.copy(m.item(reference, FunctionItem.Context)),
    };
  }

  importedCallee(index: number): Callee {
    return this.calleeOf(this.load(this.layout.importedFunctions + index));
  }

  calleeInTable(table: number, index: Operand, type: number): Callee {
    const { m } = this;
    const reference = m.copy(this.tableEntry(table, index));
    m.trapIf(equal(reference, NULL), Trap.NullFunction);
    m.trapIf(
      differs(this.load(this.layout.signatures + type), m.item(reference, FunctionItem.Signature)),
      Trap.WrongSignature,
    );
    return this.calleeOf(reference);
  }

  tag(index: number): Variable {
    return this.load(this.layout.tags + index);
  }

  exceptionCell(exception: Operand, index: number): Variable {
    const { m } = this;
    return m.copy(m.item(m.item(exception, ExceptionItem.Values), index));
  }

  /** Has the instance's TypeScript do something. It gets a reference, the instruction's two indices and three i32s. */
  serve(
    service: Service,
    reference: Operand,
    indices: readonly [number, number],
    numbers: readonly Operand[] = [],
  ): Operand {
    const [first = 0, second = 0, third = 0] = numbers;
    return this.m.callHelper(
      Helper.Serve,
      this.load(this.layout.server),
      service,
      reference,
      ...indices,
      first,
      second,
      third,
    );
  }
}
