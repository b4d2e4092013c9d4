// Writes values in V8's format, so that Node can read them.
import { Kind } from "../../../layout/kinds.ts";
import { isResizable } from "../../es/typed-array/buffer.ts";
import { viewBuffer } from "../../es/typed-array/view.ts";
import { isEnvironment } from "../../host/process/env.ts";
import { describeUncloneable, isInterface } from "../../web/cloneable.ts";
import {
  ByteWriter,
  ERROR_LETTERS,
  ERROR_TYPES,
  ErrorTag,
  FIRST_VIEW_KIND,
  FORMAT_VERSION,
  REGEXP_FLAGS,
  Tag,
  VIEW_LETTERS,
  ViewFlag,
} from "./bytes.ts";

const MAX_INDEX = 2 ** 32 - 2;
const BEYOND_LATIN1 = /[\u0100-\uffff]/;

/** Decides on what the format leaves to its user. */
export interface WriterHost {
  refusal(message: string): unknown;
  writeHostObject(object: object): void;
  sharedBufferId(buffer: SharedArrayBuffer): int;
}

function isInt32(value: unknown): value is int {
  return typeof value === "number" && $sameValue(value | 0, value);
}

function varintSize(number: int): int {
  return number > 0x7f ? 1 + varintSize(Math.floor(number / 0x80)) : 1;
}

function toWrittenKey(key: string): string | int {
  const first = key.charCodeAt(0);
  const index = first >= 0x30 && first <= 0x39 ? +key : -1;
  return index >= 0 && index <= MAX_INDEX && `${Math.floor(index)}` === key ? index : key;
}

export class ValueWriter extends ByteWriter {
  /** Buffers that are written as these numbers, and not as their contents. */
  readonly transferred = new Map<object, int>();
  treatsViewsAsHostObjects = false;
  readonly #host: WriterHost;
  /** Objects are numbered as they are met, so that a later mention can refer to one. */
  readonly #ids = new Map<object, int>();

  constructor(host: WriterHost) {
    super();
    this.#host = host;
  }

  writeHeader(): void {
    this.#writeTagged(Tag.Version, FORMAT_VERSION);
  }

  writeValue(value: unknown): void {
    if (typeof value === "string") this.#writeString(value);
    else if (isInt32(value)) this.#writeTagged(Tag.Int32, ((value << 1) ^ (value >> 31)) >>> 0);
    else if (typeof value === "number") this.#writeTaggedDouble(Tag.Double, value);
    else if (typeof value === "boolean") this.writeByte(value ? Tag.True : Tag.False);
    else if (value === undefined || value === null) this.writeByte(value === null ? Tag.Null : Tag.Undefined);
    else if (typeof value === "bigint") this.#writeBigInt(Tag.BigInt, value);
    else if (typeof value === "object") this.#writeObject(value);
    else throw this.#host.refusal(describeUncloneable(value));
  }

  #writeTagged(tag: Tag, number: int): void {
    this.writeByte(tag);
    this.writeVarint(number);
  }

  #writeTaggedDouble(tag: Tag, number: number): void {
    this.writeByte(tag);
    this.writeDouble(number);
  }

  #writeString(text: string): void {
    const isWide = BEYOND_LATIN1.test(text);
    const size = isWide ? 2 * text.length : text.length;
    // Wide characters start at an even offset.
    if (isWide && (this.length + 1 + varintSize(size)) % 2 === 1) this.writeByte(Tag.Padding);
    this.#writeTagged(isWide ? Tag.Utf16 : Tag.Latin1, size);
    const start = this.reserve(size);
    if (isWide) $encodeUtf16(this.bytes, start, start + size, text);
    else $encodeLatin1(this.bytes, start, start + size, text);
  }

  /** The magnitude is whole words, the lowest byte first. */
  #writeBigInt(tag: Tag, value: bigint): void {
    const digits = value === 0n ? "" : (value < 0n ? -value : value).toString(16);
    const bytes = new Uint8Array(8 * Math.ceil(digits.length / 16));
    $encodeHex(bytes, 0, bytes.length, digits.padStart(2 * bytes.length, "0"));
    this.#writeTagged(tag, 2 * bytes.length + (value < 0n ? 1 : 0));
    this.writeBytes(bytes.toReversed());
  }

  #writeObject(object: object): void {
    const id = this.#ids.get(object);
    if (id !== undefined) return this.#writeTagged(Tag.Reference, id);
    const kind = isEnvironment(object) ? Kind.Object : $kindOf(object);
    const isView = kind >= Kind.Int8Array && kind <= Kind.DataView;
    const isHostObject = isView ? this.treatsViewsAsHostObjects : isInterface(object);
    // A view follows its buffer.
    if (isView && !isHostObject) this.#writeObject(viewBuffer(object));
    this.#ids.set(object, this.#ids.size);
    if (isHostObject) {
      this.writeByte(Tag.HostObject);
      this.#host.writeHostObject(object);
    } else if (kind === Kind.Object) {
      this.writeByte(Tag.Object);
      this.#writeProperties(object as Indexable, Object.keys(object), Tag.EndObject);
    } else if (kind >= Kind.ArrayInt && kind <= Kind.ArraySparse) this.#writeArray(object as unknown[]);
    else if (isView) this.#writeView(object, kind);
    else this.#writeBuiltin(object, kind);
  }

  #writeBuiltin(object: object, kind: Kind): void {
    switch (kind) {
      case Kind.Map:
        return this.#writeItems(Tag.Map, [...Map.prototype.entries.call(object)].flat(), Tag.EndMap);
      case Kind.Set:
        return this.#writeItems(Tag.Set, [...Set.prototype.values.call(object)], Tag.EndSet);
      case Kind.Date:
        return this.#writeTaggedDouble(Tag.Date, $slot<number>(object, 0));
      case Kind.NumberObject:
        return this.#writeTaggedDouble(Tag.NumberObject, $slot<number>(object, 0));
      case Kind.BooleanObject:
        return this.writeByte($slot<boolean>(object, 0) ? Tag.TrueObject : Tag.FalseObject);
      case Kind.BigIntObject:
        return this.#writeBigInt(Tag.BigIntObject, $slot<bigint>(object, 0));
      case Kind.StringObject:
        this.writeByte(Tag.StringObject);
        return this.#writeString($slot<string>(object, 0));
      case Kind.RegExp:
        return this.#writeRegExp(new RegExp(object as RegExp));
      case Kind.Error:
        return this.#writeError(object as Error);
      case Kind.ArrayBuffer:
        return this.#writeBuffer(object as ArrayBuffer);
      case Kind.SharedArrayBuffer:
        return this.#writeTagged(Tag.SharedBuffer, this.#host.sharedBufferId(object as SharedArrayBuffer));
      default:
        throw this.#host.refusal(describeUncloneable(object));
    }
  }

  /** A getter may delete a property whose turn has yet to come. */
  #writeProperties(object: Indexable, keys: string[], end: Tag): void {
    let count = 0;
    for (const key of keys) {
      if (!$hasOwn(object, key)) continue;
      this.writeValue(toWrittenKey(key));
      this.writeValue(object[key]);
      count++;
    }
    this.#writeTagged(end, count);
  }

  #writeArray(array: unknown[]): void {
    const { length } = array;
    const keys = Object.keys(array);
    const isDense = length === 0 || keys[length - 1] === `${length - 1}`;
    this.#writeTagged(isDense ? Tag.DenseArray : Tag.SparseArray, length);
    if (isDense) this.#writeElements(array, length);
    const end = isDense ? Tag.EndDenseArray : Tag.EndSparseArray;
    this.#writeProperties(array as unknown as Indexable, isDense ? keys.slice(length) : keys, end);
    this.writeVarint(length);
  }

  #writeElements(array: unknown[], length: int): void {
    // V8 keeps such an array as doubles, and writes it so.
    const holdsDoubles = $kindOf(array) === Kind.ArrayDouble && !array.every(isInt32);
    for (let i = 0; i < length; i++) {
      const element = array[i];
      if (holdsDoubles) this.#writeTaggedDouble(Tag.Double, element as number);
      else if (element === undefined && !$hasOwn(array, i)) this.writeByte(Tag.Hole);
      else this.writeValue(element);
    }
  }

  #writeItems(start: Tag, items: unknown[], end: Tag): void {
    this.writeByte(start);
    for (const item of items) this.writeValue(item);
    this.#writeTagged(end, items.length);
  }

  #writeRegExp({ source, flags }: RegExp): void {
    this.writeByte(Tag.RegExp);
    this.#writeString(source);
    this.writeVarint([...flags].reduce((bits, flag) => bits | (1 << REGEXP_FLAGS.indexOf(flag)), 0));
  }

  #writeError(error: Error): void {
    const [message, cause] = ["message", "cause"].map((key) => Object.getOwnPropertyDescriptor(error, key));
    const { name, stack } = error;
    const type = ERROR_TYPES.findIndex((each) => each.name === `${name}`);
    this.writeByte(Tag.Error);
    if (type >= 0) this.writeByte(ERROR_LETTERS.charCodeAt(type));
    if (message && "value" in message) this.#writeField(ErrorTag.Message, `${message.value}`);
    if (typeof stack === "string") this.#writeField(ErrorTag.Stack, stack);
    if (cause && "value" in cause) this.#writeField(ErrorTag.Cause, cause.value);
    this.writeByte(ErrorTag.End);
  }

  #writeField(tag: ErrorTag, value: unknown): void {
    this.writeByte(tag);
    this.writeValue(value);
  }

  #writeBuffer(buffer: ArrayBuffer): void {
    const id = this.transferred.get(buffer);
    if (id !== undefined) return this.#writeTagged(Tag.TransferredBuffer, id);
    if (buffer.detached) throw this.#host.refusal("An ArrayBuffer is detached and could not be cloned.");
    const bytes = new Uint8Array(buffer);
    this.#writeTagged(isResizable(buffer) ? Tag.ResizableBuffer : Tag.ArrayBuffer, bytes.length);
    if (isResizable(buffer)) this.writeVarint(buffer.maxByteLength);
    this.writeBytes(bytes);
  }

  #writeView(view: object, kind: Kind): void {
    if ($isOutOfBounds(view)) throw this.#host.refusal(describeUncloneable(view));
    const buffer = viewBuffer(view);
    const canShrink = isResizable(buffer) && $kindOf(buffer) === Kind.ArrayBuffer;
    this.#writeTagged(Tag.View, VIEW_LETTERS.charCodeAt(kind - FIRST_VIEW_KIND));
    this.writeVarint($viewByteOffset(view));
    this.writeVarint($viewLength(view) * $elementSize(kind));
    this.writeVarint(($tracksLength(view) ? ViewFlag.TracksLength : 0) | (canShrink ? ViewFlag.IsResizable : 0));
  }
}
