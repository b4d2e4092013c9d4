// What a Utf8Stream has yet to write, gathered into batches of a size that suits one call of the system.
import { Buffer } from "../buffer/buffer.ts";

export type Content = string | Buffer;

interface Batch {
  readonly parts: Content[];
  length: int;
}

/** How much of the text those bytes cover. A character that they split does not count, and is written again. */
function charactersIn(text: string, byteCount: int): int {
  if (!(byteCount < Buffer.byteLength(text))) return text.length;
  const bytes = Buffer.from(text);
  let end = byteCount;
  while (end > 0 && (bytes[end] & 0xc0) === 0x80) end--;
  return $decodeUtf8(bytes, 0, end).length;
}

export class Batches {
  /** In characters, or in bytes. */
  length: int = 0;
  /** What is left of the batch that is being written. */
  private front: Content | undefined = undefined;
  private waiting: Batch[] = [];

  constructor(
    private readonly isText: boolean,
    private readonly batchLength: int,
  ) {}

  add(content: Content): void {
    const last = this.waiting.at(-1);
    if (last && last.length + content.length <= this.batchLength) {
      last.parts.push(content);
      last.length += content.length;
    } else {
      this.waiting.push({ parts: [content], length: content.length });
    }
    this.length += content.length;
  }

  private join(parts: Content[]): Content {
    return this.isText ? parts.join("") : Buffer.concat(parts as Buffer[]);
  }

  get isInBatch(): boolean {
    return this.front !== undefined;
  }

  /** Empty if there is nothing to write. */
  next(): Content {
    return (this.front ??= this.join(this.waiting.shift()?.parts ?? []));
  }

  /** The start of what `next` gave has been written. */
  advance(byteCount: int): void {
    const { front = "" } = this;
    const count = typeof front === "string" ? charactersIn(front, byteCount) : byteCount;
    this.length -= count;
    if (!(count < front.length)) this.front = undefined;
    else this.front = typeof front === "string" ? front.slice(count) : (front.subarray(count) as Buffer);
  }

  /** Moves the batches that have not been begun to a new queue. */
  takeWaiting(): Batches {
    const taken = new Batches(this.isText, this.batchLength);
    taken.waiting = this.waiting.splice(0);
    taken.length = this.length - (this.front?.length ?? 0);
    this.length -= taken.length;
    return taken;
  }
}
