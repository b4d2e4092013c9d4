// WebAssembly.Tag and WebAssembly.Exception. To WebAssembly, anything else that is thrown has JSTag, and is its value.
import { ExceptionItem, ValueType } from "#wasm/describe";
import { storageOf } from "./functions.ts";
import { toCount, toDescriptor, Wrappers } from "./interfaces.ts";
import { Cell, fromJavaScript, toJavaScript, toType } from "./values.ts";

export interface TagRecord {
  readonly params: readonly ValueType[];
}

const FOREIGN_TAG: TagRecord = { params: [ValueType.ExternRef] };

export class ExceptionRecord {
  readonly tag: TagRecord;
  readonly cells: Cell[];
  /** What compiled code has. */
  readonly storage: Values;
  stack: string | undefined;

  constructor(tag: TagRecord) {
    this.tag = tag;
    this.cells = tag.params.map((type) => new Cell(type));
    this.storage = storageOf(tag, storageOf(...this.cells.map(({ storage }) => storage)), this);
  }
}

export class Tag {
  constructor(descriptor: unknown) {
    const { parameters } = toDescriptor(descriptor, "tag");
    if (Object(parameters) !== parameters) throw new TypeError("Argument 0 must be a tag type with 'parameters'");
    tags.tie(this, { params: Array.from(parameters as unknown[], toType) });
  }
}

export class Exception {
  constructor(tag: unknown, ...[payload, options]: [unknown[], { traceStack?: unknown }?]) {
    const record = new ExceptionRecord(tags.recordOf(tag, "First argument"));
    if (record.tag === FOREIGN_TAG) throw new TypeError("Argument 0 cannot be WebAssembly.JSTag");
    if (Object(payload) !== payload || payload.length !== record.cells.length)
      throw new TypeError("Number of exception values arguments doesn't match length in tag");
    record.cells.forEach((cell, index) => cell.write(fromJavaScript(cell.type, payload[index])));
    if (options?.traceStack) record.stack = new Error().stack;
    exceptions.tie(this, record);
  }

  getArg(tag: unknown, index: unknown): unknown {
    const record = exceptions.recordOf(this);
    if (record.tag !== tags.recordOf(tag, "First argument"))
      throw new TypeError("First argument does not match exception tag");
    const cell = record.cells[toCount(index, "Index")];
    if (!cell) throw new RangeError("invalid index argument");
    return toJavaScript(cell.type, cell.read());
  }

  is(tag: unknown): boolean {
    return exceptions.recordOf(this).tag === tags.recordOf(tag, "First argument");
  }

  get stack(): string | undefined {
    return exceptions.recordOf(this).stack;
  }
}

export const tags = new Wrappers<TagRecord>(Tag);
const exceptions = new Wrappers<ExceptionRecord>(Exception);
export const JSTag = tags.objectOf(FOREIGN_TAG);

export function exceptionFor(thrown: unknown): Values {
  const known = exceptions.find(thrown);
  const record = known ?? new ExceptionRecord(FOREIGN_TAG);
  if (!known) record.cells[0].write(thrown);
  return record.storage;
}

export function thrownFor(exception: Values): unknown {
  const record = $item<ExceptionRecord>(exception, ExceptionItem.Record);
  return record.tag === FOREIGN_TAG ? record.cells[0].read() : exceptions.objectOf(record);
}
