export { ArrayConstructor as Array } from "../es/array/array.ts";
export { IteratorConstructor as Iterator } from "../es/iterator/iterator.ts";
export { ArrayBufferConstructor as ArrayBuffer } from "../es/typed-array/buffer.ts";
export {
  Int8ArrayConstructor as Int8Array,
  Uint8ArrayConstructor as Uint8Array,
  Uint8ClampedArrayConstructor as Uint8ClampedArray,
  Int16ArrayConstructor as Int16Array,
  Uint16ArrayConstructor as Uint16Array,
  Int32ArrayConstructor as Int32Array,
  Uint32ArrayConstructor as Uint32Array,
  Float16ArrayConstructor as Float16Array,
  Float32ArrayConstructor as Float32Array,
  Float64ArrayConstructor as Float64Array,
  BigInt64ArrayConstructor as BigInt64Array,
  BigUint64ArrayConstructor as BigUint64Array,
} from "../es/typed-array/constructors.ts";
export { DataViewConstructor as DataView } from "../es/typed-array/data-view.ts";
