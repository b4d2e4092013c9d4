// A readable web stream of bytes, which can fill the reader's own buffers (Streams Standard, 4.7 and 4.8).
// A buffer changes hands by being transferred, so that neither side can touch it while the other has it.
import { invalidType } from "../../host/errors.ts";
import { illegalConstructor } from "../../node/internal/errors.ts";
import { defineInterface } from "../interface.ts";
import { invalidAmount, invalidState, PERMIT, Queue } from "./shared.ts";
import { type ReadRequest, Source } from "./source.ts";

type View = ArrayBufferView<ArrayBuffer>;
type Bytes = Uint8Array<ArrayBuffer>;
type ViewType = { new (buffer: ArrayBuffer, offset: int, length: int): View; BYTES_PER_ELEMENT?: int };

/** Room that a read has offered to the source. */
interface Room {
  buffer: ArrayBuffer;
  readonly bufferLength: int;
  readonly offset: int;
  readonly length: int;
  readonly type: ViewType;
  readonly elementSize: int;
  /** The read is answered once it has so many bytes. */
  readonly least: int;
  filled: int;
  /** Its reader has gone, so what is put in it goes to the queue. */
  isOrphan: boolean;
}

export function requireView(value: unknown, name: string): asserts value is View {
  if (!ArrayBuffer.isView(value)) throw invalidType(name, "an instance of Buffer, TypedArray, or DataView", value);
}

/** The built-in class of a view, whatever subclass it has. */
function typeOfView(view: View): ViewType {
  const name = (view as Uint8Array)[Symbol.toStringTag];
  let prototype = Object.getPrototypeOf(view);
  while (prototype && prototype.constructor?.name !== name) prototype = Object.getPrototypeOf(prototype);
  return prototype?.constructor ?? Uint8Array;
}

function roomIn(view: View, least: int): Room {
  const type = typeOfView(view);
  const { byteOffset: offset, byteLength: length } = view;
  const elementSize = type.BYTES_PER_ELEMENT ?? 1;
  const buffer = view.buffer.transferToFixedLength();
  const bufferLength = buffer.byteLength;
  return {
    buffer,
    bufferLength,
    offset,
    length,
    type,
    elementSize,
    least: least * elementSize,
    filled: 0,
    isOrphan: false,
  };
}

function filledView({ type, buffer, offset, filled, elementSize }: Room): View {
  return new type(buffer.transferToFixedLength(), offset, filled / elementSize);
}

export class ByteSource extends Source<View> {
  readonly #autoAllocation: int;
  readonly #chunks = new Queue<Bytes>();
  /** How much of the first chunk has been taken. */
  #taken: int = 0;
  #queuedSize: int = 0;
  #rooms: Room[] = [];
  #offer: ReadableStreamBYOBRequest | undefined = undefined;

  constructor(highWaterMark: number, autoAllocation: int = 0) {
    super(highWaterMark);
    this.#autoAllocation = autoAllocation;
  }

  get queuedSize(): int {
    return this.#queuedSize;
  }

  get offer(): ReadableStreamBYOBRequest | null {
    const room = this.#rooms[0];
    if (!room) return null;
    this.#offer ??= new ReadableStreamBYOBRequest(
      PERMIT,
      this,
      new Uint8Array(room.buffer, room.offset + room.filled, room.length - room.filled),
    );
    return this.#offer;
  }

  #withdrawOffer(): void {
    if (this.#offer) withdraw(this.#offer);
    this.#offer = undefined;
  }

  protected clearQueue(): void {
    this.#withdrawOffer();
    this.#rooms = [];
    this.#chunks.takeAll();
    this.#taken = this.#queuedSize = 0;
  }

  override release(): void {
    this.#rooms = this.#rooms.slice(0, 1);
    for (const room of this.#rooms) room.isOrphan = true;
    super.release();
  }

  #store(chunk: Bytes): void {
    if (chunk.length === 0) return;
    this.#chunks.push(chunk);
    this.#queuedSize += chunk.length;
  }

  #take(most: number): Bytes {
    const [first, from] = [this.#chunks.first!, this.#taken];
    const count = Math.min(most, first.length - from);
    this.#queuedSize -= count;
    this.#taken = from + count === first.length ? 0 : from + count;
    if (this.#taken === 0) this.#chunks.shift();
    return count === first.length ? first : first.subarray(from, from + count);
  }

  #afterTaking(): void {
    if (this.isClosing && this.#queuedSize === 0 && this.state === "readable") this.finish();
    else this.pullIfNeeded();
  }

  /** Gives true if the room now has enough to answer its read. */
  #fill(room: Room): boolean {
    const most = Math.min(room.length, room.filled + this.#queuedSize);
    const whole = most - (most % room.elementSize);
    const isReady = whole >= room.least;
    for (const goal = isReady ? whole : most; room.filled < goal;) {
      const piece = this.#take(goal - room.filled);
      new Uint8Array(room.buffer).set(piece, room.offset + room.filled);
      room.filled += piece.length;
    }
    return isReady;
  }

  /** Answers the reads that wait, as far as the queue allows. `ready` are rooms that are full already. */
  #distribute(ready: Room[]): void {
    if (this.lock?.bringsViews) {
      while (this.#queuedSize > 0 && this.#rooms.length > 0 && this.#fill(this.#rooms[0]))
        ready.push(this.#rooms.shift()!);
    }
    for (const room of ready) this.requests.shift()?.onChunk(filledView(room));
    while (!this.lock?.bringsViews && this.requests.length > 0 && this.#queuedSize > 0) {
      const [request, chunk] = [this.requests.shift()!, this.#take(Infinity)];
      this.#rooms.shift();
      if (this.isClosing) this.#afterTaking();
      request.onChunk(chunk);
    }
    this.pullIfNeeded();
  }

  protected serve(request: ReadRequest<View>): void {
    if (this.#queuedSize > 0) {
      const chunk = this.#take(Infinity);
      this.#afterTaking();
      return request.onChunk(chunk);
    }
    if (this.#autoAllocation > 0) this.#rooms.push(roomIn(new Uint8Array(this.#autoAllocation), 1));
    this.requests.push(request);
    this.pullIfNeeded();
  }

  readInto(view: View, least: int, request: ReadRequest<View>): void {
    this.isDisturbed = true;
    if (this.state === "errored") return request.onError(this.error);
    const room = roomIn(view, least);
    const isFirst = this.#rooms.length === 0;
    if (isFirst && this.state === "closed") return request.onClose(filledView(room));
    if (isFirst && this.#queuedSize > 0 && this.#fill(room)) {
      this.#afterTaking();
      return request.onChunk(filledView(room));
    }
    this.#rooms.push(room);
    this.requests.push(request);
    if (isFirst && this.isClosing) this.fail(invalidState("Controller is closed"));
    else if (isFirst) this.pullIfNeeded();
  }

  #adoptOrphan(): void {
    const { buffer, offset, filled } = this.#rooms.shift()!;
    this.#store(new Uint8Array(buffer.slice(offset, offset + filled)));
  }

  /** The bytes are the stream's from now on. */
  enqueue(chunk: Bytes): void {
    if (!this.isOpen) return;
    const room = this.#rooms[0];
    if (room) {
      if (room.buffer.detached) throw invalidState("Destination ArrayBuffer is detached");
      this.#withdrawOffer();
      room.buffer = room.buffer.transferToFixedLength();
      if (room.isOrphan) this.#adoptOrphan();
    }
    this.#store(chunk);
    this.#distribute([]);
  }

  close(): void {
    if (!this.isOpen) return;
    this.isClosing = true;
    if (this.#queuedSize > 0) return;
    const room = this.#rooms[0];
    if (!room || room.filled % room.elementSize === 0) return this.finish();
    const error = invalidState("Partial read");
    this.fail(error);
    throw error;
  }

  /** For a source that never looks at `offer`: the reads that wait get their views back. */
  end(): void {
    this.close();
    if (this.state === "closed" && this.#rooms.length > 0) this.respond(0);
  }

  /** The source has put so many bytes in the first room, whose buffer it may have moved to `view`. */
  respond(count: int, view?: View): void {
    const room = this.#rooms[0];
    const isClosed = this.state === "closed";
    if (isClosed !== (count === 0)) throw invalidState(isClosed ? "View is not zero-length" : "View is zero-length");
    if (view && view.byteOffset !== room.offset + room.filled) throw invalidAmount("view", view);
    if (view && view.buffer.byteLength !== room.bufferLength) throw invalidAmount("view", view);
    if (room.filled + count > room.length)
      throw view ? invalidAmount("view", view) : invalidAmount("bytesWritten", count);
    room.buffer = (view ?? room).buffer.transferToFixedLength();
    room.filled += count;
    this.#withdrawOffer();
    if (isClosed) {
      const rooms = this.#rooms.splice(0).filter((each) => !each.isOrphan);
      for (const each of rooms) this.requests.shift()?.onClose(filledView(each));
    } else if (room.isOrphan) {
      this.#adoptOrphan();
      this.#distribute([]);
    } else if (room.filled < room.least) this.pullIfNeeded();
    else {
      const end = room.offset + room.filled;
      const spare = room.filled % room.elementSize;
      this.#store(new Uint8Array(room.buffer.slice(end - spare, end)));
      room.filled -= spare;
      this.#distribute([this.#rooms.shift()!]);
    }
  }
}

let withdraw: (offer: ReadableStreamBYOBRequest) => void;

export class ReadableStreamBYOBRequest {
  #source: ByteSource | undefined;
  #view: Bytes | null;

  static {
    withdraw = (offer) => {
      offer.#source = undefined;
      offer.#view = null;
    };
  }

  constructor(permit: unknown = undefined, source?: ByteSource, view?: Bytes) {
    if (permit !== PERMIT) throw illegalConstructor();
    this.#source = source;
    this.#view = view!;
  }

  #live(): ByteSource {
    if (!this.#source) throw invalidState("This BYOB request has been invalidated");
    return this.#source;
  }

  get view(): Bytes | null {
    return this.#view;
  }

  respond(bytesWritten: number): void {
    const source = this.#live();
    if (this.#view!.buffer.detached) throw invalidState("Viewed ArrayBuffer is detached");
    if (!(+bytesWritten >= 0 && +bytesWritten < Infinity))
      throw invalidType("bytesWritten", "a non-negative integer", bytesWritten);
    source.respond(Math.trunc(bytesWritten));
  }

  respondWithNewView(view: View): void {
    const source = this.#live();
    requireView(view, "view");
    if (view.buffer.detached) throw invalidState("Viewed ArrayBuffer is detached");
    source.respond(view.byteLength, view);
  }
}

export class ReadableByteStreamController {
  readonly #source: ByteSource;

  constructor(permit: unknown = undefined, source?: ByteSource) {
    if (permit !== PERMIT) throw illegalConstructor();
    this.#source = source!;
  }

  #open(): ByteSource {
    if (this.#source.isOpen) return this.#source;
    throw invalidState(
      this.#source.state === "readable" ? "Controller is already closed" : "ReadableStream is already closed",
    );
  }

  get byobRequest(): ReadableStreamBYOBRequest | null {
    return this.#source.offer;
  }

  get desiredSize(): number | null {
    return this.#source.desiredSize;
  }

  close(): void {
    this.#open().close();
  }

  enqueue(chunk: View): void {
    requireView(chunk, "buffer");
    if (chunk.buffer.byteLength === 0 || chunk.byteLength === 0)
      throw invalidState("chunk ArrayBuffer is zero-length or detached");
    const [source, { byteOffset, byteLength }] = [this.#open(), chunk];
    source.enqueue(new Uint8Array(chunk.buffer.transferToFixedLength(), byteOffset, byteLength));
  }

  error(error: unknown = undefined): void {
    this.#source.fail(error);
  }
}

for (const type of [ReadableStreamBYOBRequest, ReadableByteStreamController]) defineInterface(type);
