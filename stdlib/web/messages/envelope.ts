// Turns a value into the bytes and attachments of a message, and back.
import { findLinked } from "../../node/internal/entries.ts";
import { unreadable } from "../../node/v8/bytes.ts";
import { ValueReader } from "../../node/v8/reader.ts";
import { ValueWriter } from "../../node/v8/writer.ts";
import { cloneInterface, cloneError, describeUncloneableInterface } from "../cloneable.ts";
import { DOMException } from "../dom-exception.ts";

/** The parts of the library that can take their objects apart for another thread. */
const PORTABLE_PARTS = ["portable-blobs", "portable-keys", "portable-addresses", "portable-modules"];

export interface Portable {
  /** Undefined if the object is not one of this part's. */
  pack(object: object): unknown;
  unpack(data: never): object;
}

/** What an object that is more than its properties is written as. */
enum Form {
  /** Its place among the attachments. */
  Port,
  /** Its number among the copies that were left with the receiver, in this thread. */
  Copy,
  Exception,
  /** The place of a part in PORTABLE_PARTS, and what that made of it. */
  Packed,
}

export interface Sending {
  /** The ports that go with it, as the program has them. */
  readonly ports: readonly object[];
  /** Starts with their addresses. Shared buffers are added. */
  readonly attachments: (int | object)[];
  /** If the receiver is in this thread: leaves a copy with it, and gives its number. */
  readonly leaveCopy: ((copy: object) => int) | undefined;
}

function writeInterface(writer: ValueWriter, object: object, { ports, leaveCopy }: Sending): void {
  const write = (form: Form, ...details: unknown[]): void => {
    writer.writeByte(form);
    for (const detail of details) writer.writeValue(detail);
  };
  if (ports.includes(object)) return write(Form.Port, ports.indexOf(object));
  if (object instanceof DOMException) return write(Form.Exception, object.message, object.name, object.stack);
  const copy = cloneInterface(object);
  if (!copy) throw cloneError(describeUncloneableInterface(object));
  if (leaveCopy) return write(Form.Copy, leaveCopy(copy));
  for (const [index, name] of PORTABLE_PARTS.entries()) {
    const data = findLinked<Portable>(name)?.pack(copy);
    if (data !== undefined) return write(Form.Packed, index, data);
  }
  throw cloneError(`A ${object.constructor.name} cannot be sent to another thread.`);
}

export function seal(value: unknown, sending: Sending): Uint8Array {
  const writer: ValueWriter = new ValueWriter({
    refusal: cloneError,
    writeHostObject: (object) => writeInterface(writer, object, sending),
    sharedBufferId: (buffer) => sending.attachments.push(buffer) - 1,
  });
  writer.writeHeader();
  writer.writeValue(value);
  return writer.release();
}

function readInterface(reader: ValueReader, attachments: readonly object[], takeCopy: (id: int) => unknown): unknown {
  const form = reader.readByte();
  const first = reader.readValue();
  if (form === Form.Port) return attachments[first as int];
  if (form === Form.Packed)
    return findLinked<Portable>(PORTABLE_PARTS[first as int])!.unpack(reader.readValue() as never);
  if (form === Form.Exception)
    return Object.assign(new DOMException(first, reader.readValue()), { stack: reader.readValue() });
  const copy = takeCopy(first as int);
  // The port has gone on to another thread since.
  if (copy === undefined) throw unreadable();
  return copy;
}

/** Each port among the attachments is as the program is to have it. */
export function unseal(bytes: Uint8Array, attachments: readonly object[], takeCopy: (id: int) => unknown): unknown {
  const reader: ValueReader = new ValueReader(bytes, {
    readHostObject: () => readInterface(reader, attachments, takeCopy),
    bufferWithId: (id) => attachments[id],
  });
  reader.readHeader();
  return reader.readValue();
}
