// node:util/types.
import { CodeFlag, Kind } from "../../../layout/kinds.ts";
import { isNamespace } from "../../es/module/namespace.ts";
import { isObject } from "../../es/operations.ts";
import { isArguments } from "../../host/inspect/internals.ts";

type Test = (value: unknown) => boolean;

function ofKinds(first: Kind, last = first): Test {
  return (value) => $kindOf(value) >= first && $kindOf(value) <= last;
}

function withFlag(flag: CodeFlag): Test {
  return (value) => $kindOf(value) === Kind.Function && ($codeFlags(value) & flag) !== 0;
}

/** Going by the tag, so that node:crypto need not be linked. */
function withTag(tag: string): Test {
  return (value) => $kindOf(value) === Kind.Object && (value as Indexable)[Symbol.toStringTag] === tag;
}

/** For the types of which a compiled program can have no value. */
const isAbsent: Test = () => false;

export const isArrayBuffer = ofKinds(Kind.ArrayBuffer);
export const isBigIntObject = ofKinds(Kind.BigIntObject);
export const isBooleanObject = ofKinds(Kind.BooleanObject);
export const isDate = ofKinds(Kind.Date);
export const isMap = ofKinds(Kind.Map);
export const isMapIterator = ofKinds(Kind.MapIterator);
export const isNativeError = ofKinds(Kind.Error);
export const isNumberObject = ofKinds(Kind.NumberObject);
export const isPromise = ofKinds(Kind.Promise);
export const isRegExp = ofKinds(Kind.RegExp);
export const isSet = ofKinds(Kind.Set);
export const isSetIterator = ofKinds(Kind.SetIterator);
export const isStringObject = ofKinds(Kind.StringObject);
export const isSymbolObject = ofKinds(Kind.SymbolObject);
export const isWeakMap = ofKinds(Kind.WeakMap);
export const isWeakSet = ofKinds(Kind.WeakSet);
export const isAnyArrayBuffer = ofKinds(Kind.ArrayBuffer, Kind.SharedArrayBuffer);
export const isDataView = ofKinds(Kind.DataView);
export const isUint8Array = ofKinds(Kind.Uint8Array);
export const isUint8ClampedArray = ofKinds(Kind.Uint8ClampedArray);
export const isUint16Array = ofKinds(Kind.Uint16Array);
export const isUint32Array = ofKinds(Kind.Uint32Array);
export const isInt8Array = ofKinds(Kind.Int8Array);
export const isInt16Array = ofKinds(Kind.Int16Array);
export const isInt32Array = ofKinds(Kind.Int32Array);
export const isFloat16Array = ofKinds(Kind.Float16Array);
export const isFloat32Array = ofKinds(Kind.Float32Array);
export const isFloat64Array = ofKinds(Kind.Float64Array);
export const isBigInt64Array = ofKinds(Kind.BigInt64Array);
export const isBigUint64Array = ofKinds(Kind.BigUint64Array);
export const isArrayBufferView = ofKinds(Kind.Int8Array, Kind.DataView);
export const isTypedArray = ofKinds(Kind.Int8Array, Kind.BigUint64Array);
export const isBoxedPrimitive = ofKinds(Kind.StringObject, Kind.BigIntObject);
export const isGeneratorObject = ofKinds(Kind.Generator, Kind.AsyncGenerator);
export const isProxy = ofKinds(Kind.CallableProxy, Kind.Proxy);
export const isAsyncFunction = withFlag(CodeFlag.Async);
export const isGeneratorFunction = withFlag(CodeFlag.Generator);
export const isArgumentsObject = (value: unknown): boolean => isObject(value) && isArguments(value);
export const isModuleNamespaceObject = isNamespace;
export const isExternal = isAbsent;
export const isSharedArrayBuffer = ofKinds(Kind.SharedArrayBuffer);
export const isKeyObject = withTag("KeyObject");
export const isCryptoKey = withTag("CryptoKey");

export default {
  isArrayBuffer,
  isBigIntObject,
  isBooleanObject,
  isDate,
  isMap,
  isMapIterator,
  isNativeError,
  isNumberObject,
  isPromise,
  isRegExp,
  isSet,
  isSetIterator,
  isStringObject,
  isSymbolObject,
  isWeakMap,
  isWeakSet,
  isAnyArrayBuffer,
  isDataView,
  isUint8Array,
  isUint8ClampedArray,
  isUint16Array,
  isUint32Array,
  isInt8Array,
  isInt16Array,
  isInt32Array,
  isFloat16Array,
  isFloat32Array,
  isFloat64Array,
  isBigInt64Array,
  isBigUint64Array,
  isArrayBufferView,
  isTypedArray,
  isBoxedPrimitive,
  isGeneratorObject,
  isProxy,
  isAsyncFunction,
  isGeneratorFunction,
  isArgumentsObject,
  isModuleNamespaceObject,
  isExternal,
  isSharedArrayBuffer,
  isKeyObject,
  isCryptoKey,
};
