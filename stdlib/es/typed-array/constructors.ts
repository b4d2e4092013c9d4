// The twelve types of typed array (ECMA-262, 23.2.6 and 23.2.7). Static objects are declared one by one.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { fromBase64, setFromBase64, toBase64 } from "./base64.ts";
import { constructTypedArray, throwCalledWithoutNew } from "./create.ts";
import { fromHex, setFromHex, toHex } from "./hex.ts";
import { TypedArrayConstructor, TypedArrayPrototype } from "./typed-array.ts";

interface TypedArrayType {
  readonly name: string;
  readonly maker: object;
  readonly proto: object;
}

export const Int8ArrayConstructor: object = $builtinFunction({
  name: "Int8Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Int8ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Int8Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Int8Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 1) },
});

export const Int8ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Int8ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 1) },
});

export const Uint8ArrayConstructor: object = $builtinFunction({
  name: "Uint8Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Uint8ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Uint8Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Uint8Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 1), fromBase64, fromHex },
});

export const Uint8ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: {
    constructor: Uint8ArrayConstructor,
    BYTES_PER_ELEMENT: $withAttrs(Attr.None, 1),
    toBase64,
    setFromBase64,
    toHex,
    setFromHex,
  },
});

export const Uint8ClampedArrayConstructor: object = $builtinFunction({
  name: "Uint8ClampedArray",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Uint8ClampedArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Uint8ClampedArray);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Uint8ClampedArray, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 1) },
});

export const Uint8ClampedArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Uint8ClampedArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 1) },
});

export const Int16ArrayConstructor: object = $builtinFunction({
  name: "Int16Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Int16ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Int16Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Int16Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 2) },
});

export const Int16ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Int16ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 2) },
});

export const Uint16ArrayConstructor: object = $builtinFunction({
  name: "Uint16Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Uint16ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Uint16Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Uint16Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 2) },
});

export const Uint16ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Uint16ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 2) },
});

export const Int32ArrayConstructor: object = $builtinFunction({
  name: "Int32Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Int32ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Int32Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Int32Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 4) },
});

export const Int32ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Int32ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 4) },
});

export const Uint32ArrayConstructor: object = $builtinFunction({
  name: "Uint32Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Uint32ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Uint32Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Uint32Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 4) },
});

export const Uint32ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Uint32ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 4) },
});

export const Float16ArrayConstructor: object = $builtinFunction({
  name: "Float16Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Float16ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Float16Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Float16Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 2) },
});

export const Float16ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Float16ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 2) },
});

export const Float32ArrayConstructor: object = $builtinFunction({
  name: "Float32Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Float32ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Float32Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Float32Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 4) },
});

export const Float32ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Float32ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 4) },
});

export const Float64ArrayConstructor: object = $builtinFunction({
  name: "Float64Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => Float64ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.Float64Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.Float64Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 8) },
});

export const Float64ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: Float64ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 8) },
});

export const BigInt64ArrayConstructor: object = $builtinFunction({
  name: "BigInt64Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => BigInt64ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.BigInt64Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.BigInt64Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 8) },
});

export const BigInt64ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: BigInt64ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 8) },
});

export const BigUint64ArrayConstructor: object = $builtinFunction({
  name: "BigUint64Array",
  length: 3,
  proto: TypedArrayConstructor,
  prototype: () => BigUint64ArrayPrototype,
  call(): never {
    throwCalledWithoutNew(Kind.BigUint64Array);
  },
  construct(this: unknown, source: unknown, byteOffset: unknown, length: unknown): object {
    return constructTypedArray(Kind.BigUint64Array, this, source, byteOffset, length);
  },
  properties: { BYTES_PER_ELEMENT: $withAttrs(Attr.None, 8) },
});

export const BigUint64ArrayPrototype: object = $builtinObject({
  proto: TypedArrayPrototype,
  properties: { constructor: BigUint64ArrayConstructor, BYTES_PER_ELEMENT: $withAttrs(Attr.None, 8) },
});

/** In the order of their kinds. */
const TYPES: readonly TypedArrayType[] = [
  { name: "Int8Array", maker: Int8ArrayConstructor, proto: Int8ArrayPrototype },
  { name: "Uint8Array", maker: Uint8ArrayConstructor, proto: Uint8ArrayPrototype },
  { name: "Uint8ClampedArray", maker: Uint8ClampedArrayConstructor, proto: Uint8ClampedArrayPrototype },
  { name: "Int16Array", maker: Int16ArrayConstructor, proto: Int16ArrayPrototype },
  { name: "Uint16Array", maker: Uint16ArrayConstructor, proto: Uint16ArrayPrototype },
  { name: "Int32Array", maker: Int32ArrayConstructor, proto: Int32ArrayPrototype },
  { name: "Uint32Array", maker: Uint32ArrayConstructor, proto: Uint32ArrayPrototype },
  { name: "Float16Array", maker: Float16ArrayConstructor, proto: Float16ArrayPrototype },
  { name: "Float32Array", maker: Float32ArrayConstructor, proto: Float32ArrayPrototype },
  { name: "Float64Array", maker: Float64ArrayConstructor, proto: Float64ArrayPrototype },
  { name: "BigInt64Array", maker: BigInt64ArrayConstructor, proto: BigInt64ArrayPrototype },
  { name: "BigUint64Array", maker: BigUint64ArrayConstructor, proto: BigUint64ArrayPrototype },
];

export function typeOfKind(kind: Kind): TypedArrayType {
  return TYPES[kind - Kind.Int8Array];
}
