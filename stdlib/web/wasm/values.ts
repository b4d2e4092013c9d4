// Values as WebAssembly has them, and the cells that hold one where compiled code can reach it.
//
// A number is a number or a BigInt, or else its bytes. A reference to a function or an exception is a storage.
import { isReference, SLOT_BYTES, ValueType } from "#wasm/describe";
import { exportFunction, referenceOf, refuseCrossing } from "./functions.ts";

const TYPES_BY_NAME = new Map([
  ["i32", ValueType.I32],
  ["i64", ValueType.I64],
  ["f32", ValueType.F32],
  ["f64", ValueType.F64],
  ["externref", ValueType.ExternRef],
  ["anyfunc", ValueType.FuncRef],
]);

export function toType(name: unknown): ValueType {
  const type = TYPES_BY_NAME.get(`${name}`);
  if (type === undefined) throw new TypeError(`'${name}' is not a WebAssembly type`);
  return type;
}

export function fromJavaScript(type: ValueType, value: unknown): unknown {
  if (type === ValueType.ExternRef) return value;
  if (type === ValueType.I64) return BigInt.asIntN(64, value as bigint);
  if (type > ValueType.V128) return +(value as number);
  if (type !== ValueType.FuncRef) refuseCrossing();
  const reference = value === null ? null : referenceOf(value);
  if (reference === undefined) throw new TypeError("A function reference must be null or an exported function");
  return reference;
}

export function toJavaScript(type: ValueType, value: unknown): unknown {
  if (type === ValueType.V128 || type === ValueType.ExnRef) refuseCrossing();
  return type === ValueType.FuncRef && value !== null ? exportFunction(value as Values) : value;
}

/** For an argument that may be left out. */
export function fromOptional(type: ValueType, value: unknown): unknown {
  if (value !== undefined || type === ValueType.ExternRef) return fromJavaScript(type, value);
  return isReference(type) ? null : type === ValueType.I64 ? 0n : 0;
}

export class Cell {
  readonly type: ValueType;
  readonly storage: Values;
  readonly #view: DataView | undefined;

  constructor(type: ValueType) {
    this.type = type;
    this.#view = isReference(type) ? undefined : new DataView(new ArrayBuffer(SLOT_BYTES));
    // A buffer's first slot is the storage of its bytes.
    this.storage = this.#view ? $slot(this.#view.buffer, 0) : $newValues(1, null);
  }

  read(): unknown {
    const { type } = this;
    const view = this.#view;
    if (!view) return $item(this.storage, 0);
    if (type === ValueType.I32) return view.getInt32(0, true);
    if (type === ValueType.I64) return view.getBigInt64(0, true);
    if (type === ValueType.F32) return view.getFloat32(0, true);
    return type === ValueType.F64 ? view.getFloat64(0, true) : new Uint8Array(view.buffer);
  }

  write(value: unknown): this {
    const { type } = this;
    const view = this.#view;
    if (!view) $setItem(this.storage, 0, value);
    else if (typeof value === "object") new Uint8Array(view.buffer).set(value as Uint8Array);
    else if (type === ValueType.I32) view.setInt32(0, value as number, true);
    else if (type === ValueType.I64) view.setBigInt64(0, value as bigint, true);
    else if (type === ValueType.F32) view.setFloat32(0, value as number, true);
    else view.setFloat64(0, value as number, true);
    return this;
  }
}
