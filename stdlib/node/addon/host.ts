// The part of Node-API that is written in TypeScript. runtime/addon calls these functions by name.
import { Attr, ErrorType } from "../../../layout/kinds.ts";
import { makeError } from "../../es/error/create.ts";
import { toObject } from "../../es/operations.ts";
import { asyncContext, setAsyncContext } from "../../es/promise/jobs.ts";
import { notImplemented } from "../../host/errors.ts";
import { awaitWork, holdLoop } from "../../host/loop/io.ts";
import { handleUncaught } from "../../host/process/exit.ts";
import { NODE_VERSION } from "../../host/process/process.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { Buffer } from "../buffer/buffer.ts";

/** The lower bits of a filter are the attributes that a property must have. */
enum KeyFilter {
  SkipsStrings = 8,
  SkipsSymbols = 16,
}

/** What add-ons have tied to an object. A record is that of a finalizer, which has the add-on's pointer. */
interface Ties {
  wrapped: int | undefined;
  external: int | undefined;
  tag: string | undefined;
  /** The add-on's function that constructed it. */
  maker: unknown;
}

/** In Node-API's order. */
const VIEW_TYPES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  Float16Array,
];

const ties = new WeakMap<object, Ties>();
const registry = new FinalizationRegistry((finalizer: int) => $finalizeForAddon(finalizer));
const { getTime } = Date.prototype;

function tiesOf(object: object): Ties {
  if (!ties.has(object))
    ties.set(object, { wrapped: undefined, external: undefined, tag: undefined, maker: undefined });
  return ties.get(object)!;
}

/** The record in the box lasts as long as the box. A method of a class has that for its `owner`. */
function createFunction(box: [record: int], name: string, owner: unknown): object {
  const created = function (this: object, ...args: unknown[]): unknown {
    if (owner !== undefined && ties.get(this)?.maker !== owner) throw makeError(ErrorType.Type, "Illegal invocation");
    if (new.target !== undefined) tiesOf(this).maker = created;
    return $callAddon(box[0], this, new.target, args);
  };
  $defineData(created, "name", name, Attr.Configurable);
  return created;
}

function listKeys(object: object, isOwnOnly: boolean, filter: int, indicesAreText: boolean): unknown[] {
  const wanted = filter & Attr.Default;
  const seen = new Set<PropertyKey>();
  const keys: unknown[] = [];
  for (let holder: object | null = object; holder !== null; holder = isOwnOnly ? null : $getPrototype(holder)) {
    for (const key of $ownKeys(holder)) {
      const isSkipped = filter & (typeof key === "symbol" ? KeyFilter.SkipsSymbols : KeyFilter.SkipsStrings);
      if (isSkipped || seen.has(key)) continue;
      seen.add(key);
      const found = $getOwn(holder, key);
      const attributes = found & Attr.Accessor ? found | Attr.Writable : found;
      if (found >= 0 && (attributes & wanted) === wanted) keys.push(indicesAreText ? key : $toKey(key));
    }
  }
  return keys;
}

function withCode(type: ErrorType, code: string, message: string): object {
  return Object.assign(makeError(type, message), { code });
}

const loadingFailure = (message: string): object => withCode(ErrorType.Plain, "ERR_DLOPEN_FAILED", message);

export const host = {
  toObject,
  freeze: Object.freeze,
  seal: Object.seal,
  createSymbol: Symbol,
  symbolFor: Symbol.for,
  createArray: (length: int): unknown[] => Array<unknown>(length),
  createDate: (time: number): Date => new Date(time),
  timeOf: (date: Date): unknown => $call0(getTime, date),
  listKeys,
  createFunction,
  construct: (callee: new (...args: unknown[]) => object, args: unknown[]): object => new callee(...args),
  runScript(): never {
    throw notImplemented("napi_run_script");
  },

  createBuffer: (buffer: ArrayBuffer, offset: int, length: int): object => Buffer.from(buffer, offset, length),
  createDataView: (buffer: ArrayBuffer, offset: int, length: int): object => new DataView(buffer, offset, length),
  createTypedArray: (type: int, ...args: unknown[]): object =>
    $constructWithList(VIEW_TYPES[type], VIEW_TYPES[type], args),
  misalignment(type: int): object {
    const { name, BYTES_PER_ELEMENT } = VIEW_TYPES[type];
    const message = `start offset of ${name} should be a multiple of ${BYTES_PER_ELEMENT}`;
    return withCode(ErrorType.Range, "ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT", message);
  },

  watch: (object: object, finalizer: int): void => registry.register(object, finalizer),
  wrappedRecord: (object: object): int | undefined => ties.get(object)?.wrapped,
  setWrappedRecord: (object: object, record: int | undefined): void => void (tiesOf(object).wrapped = record),
  recordOfExternal: (object: object): int | undefined => ties.get(object)?.external,
  makeExternal: (object: object, record: int): void => void (tiesOf(Object.freeze(object)).external = record),
  tagOf: (object: object): string | undefined => ties.get(object)?.tag,
  setTag: (object: object, tag: string): void => void (tiesOf(object).tag = tag),

  holdLoop,
  awaitWork: (ticket: int): void => awaitWork(ticket, (work) => $completeAddonWork(work as int)),
  currentContext: (): unknown => asyncContext,
  swapContext(context: unknown): unknown {
    const outer = asyncContext;
    setAsyncContext(context);
    return outer;
  },
  reportUncaught: (error: unknown): void => handleUncaught(error, "uncaughtException"),
  warnOfIgnoredException: (): void =>
    emitWarning("Uncaught Node-API callback exception detected", "DeprecationWarning", "DEP0168"),

  nodeVersion: (): string => NODE_VERSION,
  loadingFailure,
  notRegistered: (path: string): object => loadingFailure(`Module did not self-register: '${path}'.`),
};
