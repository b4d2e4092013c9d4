// All that an instance has: making it, filling in the context for its code, and doing what that code asks.
import {
  type Constant,
  ContextLayout,
  ExternalKind,
  FunctionItem,
  OFFSETS_START,
  Service,
  type WasmModule,
} from "#wasm/describe";
import { ExceptionRecord, type TagRecord, tags, thrownFor } from "./exceptions.ts";
import { exportFunction, referenceOf, signatureOf, storageOf } from "./functions.ts";
import { type GlobalRecord, globals } from "./global.ts";
import "./host.ts";
import type { Imported } from "./imports.ts";
import { memories, MemoryRecord } from "./memory.ts";
import type { ModuleRecord } from "./module.ts";
import { TableRecord, tables } from "./table.ts";
import { Cell } from "./values.ts";

const NO_BYTES = new Uint8Array();

function calculate(kind: "add" | "subtract" | "multiply", right: unknown, left: unknown): number | bigint {
  const [a, b] = [BigInt(left as number), BigInt(right as number)];
  const result = kind === "add" ? a + b : kind === "subtract" ? a - b : a * b;
  return typeof left === "bigint" ? BigInt.asIntN(64, result) : Number(BigInt.asIntN(32, result));
}

export class Store {
  readonly #module: WasmModule;
  readonly #code: ArrayBuffer;
  readonly #offsets: Uint32Array;
  readonly #context: Values;
  readonly #signatures: Values[];
  /** Each is made when it is first wanted. */
  readonly #functions: (Values | undefined)[];
  readonly #tables: TableRecord[];
  readonly #memories: MemoryRecord[];
  readonly #globals: GlobalRecord[];
  readonly #tags: TagRecord[];
  readonly #elements: (readonly unknown[])[];
  readonly #data: Uint8Array[];

  constructor({ description: module, code }: ModuleRecord, imported: Imported) {
    const layout = new ContextLayout(module);
    [this.#module, this.#code] = [module, code];
    this.#offsets = new Uint32Array(code, OFFSETS_START, module.functions.length + module.types.length);
    this.#context = $newValues(layout.count, null);
    this.#signatures = module.types.map(signatureOf);
    this.#functions = module.functions.map((_, index) =>
      index < module.importedFunctionCount ? this.#import(index, imported.functions[index]) : undefined,
    );
    this.#globals = imported.globals;
    for (const { type, isMutable, initial } of module.globals)
      if (initial) this.#globals.push({ cell: new Cell(type).write(this.#evaluate(initial)), isMutable });
    this.#tables = module.tables.map(
      (type, index) =>
        imported.tables[index] ?? new TableRecord(type, type.initial ? this.#evaluate(type.initial) : null),
    );
    this.#memories = module.memories.map((limits, index) => imported.memories[index] ?? new MemoryRecord(limits));
    this.#tags = module.tags.map((type, index) => imported.tags[index] ?? { params: module.types[type].params });
    this.#elements = module.elements.map(({ items, isDeclaration }) =>
      isDeclaration ? [] : items.map((item) => this.#evaluate(item)),
    );
    this.#data = module.data.map(({ bytes }) => bytes);
    this.#fillContext(layout);
  }

  #newReference(index: int, context: Values): Values {
    const { functions } = this.#module;
    const reference = $newValues(FunctionItem.Count, null);
    $setAddress(reference, FunctionItem.Code, this.#code, this.#offsets[index]);
    $setAddress(reference, FunctionItem.Entry, this.#code, this.#offsets[functions.length + functions[index]]);
    $setItem(reference, FunctionItem.Context, context);
    $setItem(reference, FunctionItem.Signature, this.#signatures[functions[index]]);
    $setItem(reference, FunctionItem.Index, index);
    return reference;
  }

  /** The context of a function from JavaScript also keeps the code of its stubs alive. */
  #import(index: int, callee: unknown): Values {
    return (
      referenceOf(callee) ??
      this.#newReference(index, storageOf(callee, this.#signatures[this.#module.functions[index]], this.#code))
    );
  }

  #referTo(index: int): Values {
    return (this.#functions[index] ??= this.#newReference(index, this.#context));
  }

  #evaluate(constant: Constant): unknown {
    const stack: unknown[] = [];
    for (const step of constant) {
      if (step.kind === "value") stack.push(step.value);
      else if (!("index" in step)) stack.push(calculate(step.kind, stack.pop(), stack.pop()));
      else stack.push(step.kind === "function" ? this.#referTo(step.index) : this.#globals[step.index].cell.read());
    }
    return stack[0];
  }

  #fillContext(layout: ContextLayout): void {
    const context = this.#context;
    const fill = (start: int, items: readonly unknown[]): void =>
      items.forEach((item, index) => $setItem(context, start + index, item));
    // Through this, the context keeps all the rest alive.
    $setItem(context, layout.server, this.#serve.bind(this));
    this.#memories.forEach(({ owner }, index) => $setAddress(context, layout.memories + index, owner, 0));
    fill(
      layout.tables,
      this.#tables.map(({ storage }) => storage),
    );
    fill(
      layout.globals,
      this.#globals.map(({ cell }) => cell.storage),
    );
    fill(layout.importedFunctions, this.#functions.slice(0, this.#module.importedFunctionCount));
    fill(layout.signatures, this.#signatures);
    fill(layout.tags, this.#tags);
  }

  #serve(service: Service, reference: unknown, index: int, other: int, to: int, from: int, count: int): unknown {
    switch (service) {
      case Service.GrowMemory:
        return this.#memories[index].grow(to);
      case Service.InitializeMemory:
        return this.#memories[other].initialize(this.#data[index], to, from, count);
      case Service.DropData:
        return void (this.#data[index] = NO_BYTES);
      case Service.GrowTable:
        return this.#tables[index].grow(to, reference);
      case Service.FillTable:
        return this.#tables[index].fill(to, reference, count);
      case Service.CopyTable:
        return this.#tables[index].copy(this.#tables[other], to, from, count);
      case Service.InitializeTable:
        return this.#tables[other].initialize(this.#elements[index], to, from, count);
      case Service.DropElements:
        return void (this.#elements[index] = []);
      case Service.ReferToFunction:
        return this.#referTo(index);
      case Service.NewException:
        return new ExceptionRecord(this.#tags[index]).storage;
      case Service.Throw:
        throw thrownFor(reference as Values);
    }
  }

  /** Places the segments, and runs the start function. */
  start(): void {
    const { elements, data, start } = this.#module;
    const offsetOf = (offset: Constant): int => (this.#evaluate(offset) as number) >>> 0;
    elements.forEach(({ placement, items }, index) => {
      if (!placement) return;
      this.#tables[placement.index].initialize(this.#elements[index], offsetOf(placement.offset), 0, items.length);
      this.#elements[index] = [];
    });
    data.forEach(({ placement, bytes }, index) => {
      if (!placement) return;
      this.#memories[placement.index].initialize(bytes, offsetOf(placement.offset), 0, bytes.length);
      this.#data[index] = NO_BYTES;
    });
    if (start !== undefined) $callWasm(this.#referTo(start), []);
  }

  exported(kind: ExternalKind, index: int): object {
    if (kind === ExternalKind.Function) return exportFunction(this.#referTo(index));
    if (kind === ExternalKind.Table) return tables.objectOf(this.#tables[index]);
    if (kind === ExternalKind.Memory) return memories.objectOf(this.#memories[index]);
    return kind === ExternalKind.Global ? globals.objectOf(this.#globals[index]) : tags.objectOf(this.#tags[index]);
  }
}
