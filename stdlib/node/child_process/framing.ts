// How messages are laid out on the channel between a parent and its child. Both ways are Node's own.
import { Buffer } from "../buffer/buffer.ts";
import { DefaultDeserializer, DefaultSerializer } from "../v8/serialization.ts";

const NEWLINE = 10;
const LENGTH_BYTES = 4;

export interface Framing {
  encode(message: unknown): Uint8Array;
  /** The length of the first frame, or 0 if it is not whole. The first `seen` bytes have been looked at before. */
  measure(bytes: Buffer, seen: int): int;
  decode(frame: Buffer): unknown;
}

export const jsonFraming: Framing = {
  encode: (message) => Buffer.from(`${JSON.stringify(message)}\n`),
  measure: (bytes, seen) => bytes.indexOf(NEWLINE, seen) + 1,
  decode: (frame) => JSON.parse(frame.toString()),
};

enum HostObject {
  View,
  Other,
}

class MessageSerializer extends DefaultSerializer {
  override _writeHostObject(object: object): void {
    const isView = ArrayBuffer.isView(object);
    this.writeUint32(isView ? HostObject.View : HostObject.Other);
    if (isView) super._writeHostObject(object);
    else this.writeValue({ ...object });
  }
}

class MessageDeserializer extends DefaultDeserializer {
  override _readHostObject(): unknown {
    return this.readUint32() === HostObject.View ? super._readHostObject() : this.readValue();
  }
}

function lengthField(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, LENGTH_BYTES);
}

export const advancedFraming: Framing = {
  encode(message) {
    const serializer = new MessageSerializer();
    serializer.writeRawBytes(new Uint8Array(LENGTH_BYTES));
    serializer.writeHeader();
    serializer.writeValue(message);
    const frame = serializer.releaseBuffer();
    lengthField(frame).setUint32(0, frame.length - LENGTH_BYTES);
    return frame;
  },
  measure(bytes) {
    const length = bytes.length < LENGTH_BYTES ? Infinity : LENGTH_BYTES + lengthField(bytes).getUint32(0);
    return length <= bytes.length ? length : 0;
  },
  decode(frame) {
    // The Buffers in a message share their bytes with this copy.
    const deserializer = new MessageDeserializer(new Uint8Array(frame.subarray(LENGTH_BYTES)));
    deserializer.readHeader();
    return deserializer.readValue();
  },
};
