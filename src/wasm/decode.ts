// Reads a module's sections, and validates all of it but the bodies of its functions.
import { InstructionReader, Op } from "./instructions.ts";
import {
  type Constant,
  type ConstantStep,
  ExternalKind,
  type GlobalType,
  type Limits,
  MAX_PAGES,
  type Placement,
  type TableType,
  ValueType,
  WasmModule,
} from "./module.ts";
import { Reader } from "./reader.ts";

enum Section {
  Custom,
  Type,
  Import,
  Function,
  Table,
  Memory,
  Global,
  Export,
  Start,
  Element,
  Code,
  Data,
  DataCount,
  Tag,
}

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTION_ORDER = [
  Section.Type,
  Section.Import,
  Section.Function,
  Section.Table,
  Section.Memory,
  Section.Tag,
  Section.Global,
  Section.Export,
  Section.Start,
  Section.Element,
  Section.DataCount,
  Section.Code,
  Section.Data,
];
const FUNCTION_FORM = 0x60;
const TABLE_WITH_INITIAL = 0x40;
/** JavaScript's limit on parameters, and on results. */
const MAX_VALUES = 1000;
const ARITHMETIC = ["add", "subtract", "multiply"] as const;
const FIRST_ARITHMETIC = [
  [0x6a, ValueType.I32],
  [0x7c, ValueType.I64],
];

class SectionDecoder {
  constructor(
    private readonly module: WasmModule,
    private readonly reader: Reader,
  ) {}

  decode(section: Section): void {
    const { module, reader } = this;
    if (section === Section.Custom)
      module.customSections.push({ name: reader.name(), bytes: reader.take(reader.end - reader.at) });
    else if (section === Section.DataCount) module.dataCount = reader.unsigned();
    else if (section === Section.Start) this.readStart();
    else reader.list(() => this.readItem(section));
    reader.require(reader.at === reader.end, "section size mismatch");
  }

  private readItem(section: Section): unknown {
    const { module, reader } = this;
    switch (section) {
      case Section.Type:
        return this.readType();
      case Section.Import:
        return this.readImport();
      case Section.Function:
        return module.functions.push(this.typeIndex());
      case Section.Table:
        return module.tables.push(this.ownTable());
      case Section.Memory:
        return module.memories.push(this.memoryType());
      case Section.Tag:
        return module.tags.push(this.tagType());
      case Section.Global: {
        const global = this.globalType();
        return module.globals.push({ ...global, initial: this.constant(global.type) });
      }
      case Section.Export:
        return this.readExport();
      case Section.Element:
        return this.readElements();
      case Section.Data:
        return this.readData();
      default: {
        const { length } = reader.take(reader.unsigned());
        return module.bodies.push({ start: reader.at - length, end: reader.at });
      }
    }
  }

  private readType(): void {
    const { reader } = this;
    if (reader.byte() !== FUNCTION_FORM) reader.refuse("types other than those of functions");
    const params = reader.list(() => reader.valueType());
    const results = reader.list(() => reader.valueType());
    reader.require(params.length <= MAX_VALUES && results.length <= MAX_VALUES, "too many values");
    this.module.types.push({ params, results });
  }

  private indexIn(items: readonly unknown[], what: string, index = this.reader.unsigned()): number {
    this.reader.pick(items, index, what);
    return index;
  }

  private typeIndex(): number {
    return this.indexIn(this.module.types, "type");
  }

  private functionStep(index: number): ConstantStep {
    this.module.declaredFunctions.add(this.indexIn(this.module.functions, "function", index));
    return { kind: "function", index };
  }

  private limits(): Limits {
    const { reader } = this;
    const flags = reader.byte();
    reader.require(flags < 8, "malformed limits flags");
    if (flags > 1) reader.refuse(flags & 4 ? "64-bit memories and tables" : "threads in WebAssembly");
    const minimum = reader.unsigned();
    const maximum = flags === 1 ? reader.unsigned() : undefined;
    reader.require(minimum <= (maximum ?? minimum), "size minimum must not be greater than maximum");
    return { minimum, maximum };
  }

  private memoryType(): Limits {
    const limits = this.limits();
    this.reader.require((limits.maximum ?? limits.minimum) <= MAX_PAGES, "memory size must be at most 65536 pages");
    return limits;
  }

  private tableType(): TableType {
    return { element: this.reader.referenceType(), ...this.limits() };
  }

  private ownTable(): TableType {
    const { reader } = this;
    if (reader.peek() !== TABLE_WITH_INITIAL) return this.tableType();
    reader.require(reader.take(2)[1] === 0, "malformed table");
    const table = this.tableType();
    return { ...table, initial: this.constant(table.element) };
  }

  private globalType(): GlobalType {
    const [type, mutability] = [this.reader.valueType(), this.reader.byte()];
    this.reader.require(mutability <= 1, "malformed mutability");
    return { type, isMutable: mutability === 1 };
  }

  private tagType(): number {
    this.reader.require(this.reader.byte() === 0, "malformed tag");
    const index = this.typeIndex();
    this.reader.require(this.module.types[index].results.length === 0, "non-empty tag result type");
    return index;
  }

  private kind(): ExternalKind {
    const kind = this.reader.byte();
    return kind <= ExternalKind.Tag ? kind : this.reader.fail("malformed kind");
  }

  private spaceOf(kind: ExternalKind): unknown[] {
    const { functions, tables, memories, globals, tags } = this.module;
    return [functions, tables, memories, globals, tags][kind];
  }

  private readImport(): void {
    const { module, reader } = this;
    const [from, name, kind] = [reader.name(), reader.name(), this.kind()];
    const space = this.spaceOf(kind);
    module.imports.push({ module: from, name, kind, index: space.length });
    const readers: (() => unknown)[] = [this.typeIndex, this.tableType, this.memoryType, this.globalType, this.tagType];
    space.push(readers[kind].call(this));
    module.importedFunctionCount = module.functions.length;
  }

  private readExport(): void {
    const [name, kind] = [this.reader.name(), this.kind()];
    const index = this.indexIn(this.spaceOf(kind), "export");
    if (kind === ExternalKind.Function) this.module.declaredFunctions.add(index);
    this.module.exports.push({ name, kind, index });
  }

  private readStart(): void {
    const { module } = this;
    const { params, results } = module.typeOfFunction((module.start = this.indexIn(module.functions, "function")));
    this.reader.require(params.length + results.length === 0, "invalid start function");
  }

  private placement(space: readonly unknown[], what: string, isNamed: boolean): Placement {
    return {
      index: this.indexIn(space, what, isNamed ? this.reader.unsigned() : 0),
      offset: this.constant(ValueType.I32),
    };
  }

  /** The flags say: it is not placed; it names its table or else is a declaration; its items are expressions. */
  private readElements(): void {
    const { module, reader } = this;
    const flags = reader.unsigned();
    reader.require(flags < 8, "malformed element segment");
    const placement = flags & 1 ? undefined : this.placement(module.tables, "table", (flags & 2) !== 0);
    const [namesType, hasExpressions] = [(flags & 3) !== 0, (flags & 4) !== 0];
    if (namesType && !hasExpressions) reader.require(reader.byte() === 0, "malformed element kind");
    const type = namesType && hasExpressions ? reader.referenceType() : ValueType.FuncRef;
    reader.require(!placement || module.tables[placement.index].element === type, "type mismatch");
    const items = reader.list(() => (hasExpressions ? this.constant(type) : [this.functionStep(reader.unsigned())]));
    module.elements.push({ type, items, placement, isDeclaration: (flags & 3) === 3 });
  }

  private readData(): void {
    const { module, reader } = this;
    const flags = reader.unsigned();
    reader.require(flags < 3, "malformed data segment");
    const placement = flags === 1 ? undefined : this.placement(module.memories, "memory", flags === 2);
    module.data.push({ placement, bytes: reader.take(reader.unsigned()) });
  }

  /** Takes its operands from `stack`, and gives the type of its result too. */
  private constantStep(code: InstructionReader, stack: ValueType[]): [ConstantStep, ValueType] {
    const { op, index } = code;
    if (op === Op.I32Const) return [{ kind: "value", value: code.int32 }, ValueType.I32];
    if (op === Op.I64Const) return [{ kind: "value", value: code.int64 }, ValueType.I64];
    if (op === Op.F32Const) return [{ kind: "value", value: code.bytes }, ValueType.F32];
    if (op === Op.F64Const) return [{ kind: "value", value: code.bytes }, ValueType.F64];
    if (op === Op.V128Const) return [{ kind: "value", value: code.bytes }, ValueType.V128];
    if (op === Op.RefNull) return [{ kind: "value", value: null }, code.type];
    if (op === Op.RefFunc) return [this.functionStep(index), ValueType.FuncRef];
    const global = op === Op.GlobalGet && this.reader.pick(this.module.globals, index, "global");
    if (global && !global.isMutable) return [{ kind: "global", index }, global.type];
    const [first, type] =
      FIRST_ARITHMETIC.find(([each]) => ARITHMETIC[op - each]) ?? this.reader.fail("constant expression required");
    this.reader.require(stack.pop() === type && stack.pop() === type, "type mismatch");
    return [{ kind: ARITHMETIC[op - first] }, type];
  }

  private constant(wanted: ValueType): Constant {
    const code = new InstructionReader(this.reader, this.module.types);
    const steps: ConstantStep[] = [];
    const stack: ValueType[] = [];
    while (code.next() !== Op.End) {
      const [step, type] = this.constantStep(code, stack);
      steps.push(step);
      stack.push(type);
    }
    this.reader.require(stack.length === 1 && stack[0] === wanted, "type mismatch");
    return steps;
  }
}

export function decodeModule(bytes: Uint8Array): WasmModule {
  const module = new WasmModule(bytes);
  const reader = new Reader(bytes, 0, bytes.length);
  for (const byte of HEADER) reader.require(reader.byte() === byte, "expected magic word 00 61 73 6d and version 1");
  for (let lastRank = -1; reader.at < reader.end;) {
    const section = reader.byte();
    const { length } = reader.take(reader.unsigned());
    if (section !== Section.Custom) {
      reader.require(SECTION_ORDER.indexOf(section) > lastRank, "unexpected section");
      lastRank = SECTION_ORDER.indexOf(section);
    }
    new SectionDecoder(module, new Reader(bytes, reader.at - length, reader.at)).decode(section);
  }
  const { functions, importedFunctionCount, bodies, data, dataCount = data.length, exports } = module;
  reader.require(
    functions.length - importedFunctionCount === bodies.length,
    "function and code section have inconsistent lengths",
  );
  reader.require(dataCount === data.length, "data count and data section have inconsistent lengths");
  reader.require(new Set(exports.map(({ name }) => name)).size === exports.length, "duplicate export name");
  return module;
}
