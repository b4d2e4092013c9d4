// WebAssembly.Global.
import { toDescriptor, Wrappers } from "./interfaces.ts";
import { Cell, fromJavaScript, fromOptional, toJavaScript, toType } from "./values.ts";

export interface GlobalRecord {
  readonly cell: Cell;
  readonly isMutable: boolean;
}

function read(global: Global): unknown {
  const { cell } = globals.recordOf(global);
  return toJavaScript(cell.type, cell.read());
}

export class Global {
  constructor(descriptor: unknown, value: unknown = undefined) {
    const { mutable, value: name } = toDescriptor(descriptor, "global");
    const type = toType(name);
    globals.tie(this, { cell: new Cell(type).write(fromOptional(type, value)), isMutable: !!mutable });
  }

  valueOf(): unknown {
    return read(this);
  }

  get value(): unknown {
    return read(this);
  }

  set value(value: unknown) {
    const { cell, isMutable } = globals.recordOf(this);
    if (!isMutable) throw new TypeError("set WebAssembly.Global.value: Can't set the value of an immutable global.");
    cell.write(fromJavaScript(cell.type, value));
  }
}

export const globals = new Wrappers<GlobalRecord>(Global);
