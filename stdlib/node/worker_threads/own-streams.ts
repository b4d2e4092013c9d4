// The standard streams inside a worker. They lead to its parent.
import { Attr } from "../../../layout/kinds.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { processObject } from "../../host/process/process.ts";
import { standardStream } from "../../host/process/stdio.ts";
import type { Mailbox } from "../../web/messages/mailbox.ts";
import { viewAsBuffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { Readable } from "../stream.ts";
import type { Report } from "./protocol.ts";

const HIGH_WATER_MARK = 64 * 1024;

export class OwnStreams {
  readonly #control: Mailbox;
  readonly #input: Readable;
  /** By descriptor, what has been written since the parent last had room. */
  readonly #pendingBytes = [0, 0, 0];
  /** The descriptors on which an answer is awaited, which keeps the worker alive. */
  readonly #awaited = new Set<int>();

  constructor(control: Mailbox, hasInput: boolean) {
    this.#control = control;
    this.#input = new Readable({
      read: () => (hasInput ? this.#ask(0, { type: "wantsInput" }) : this.#input.push(null)),
    });
    $defineData(processObject, "stdin", this.#input, Attr.Default);
    this.#divert(1);
    this.#divert(2);
  }

  #ask(fd: int, report: Report): void {
    this.#awaited.add(fd);
    this.#control.setReferenced(true);
    this.#control.post(report);
  }

  #noteAnswer(fd: int): void {
    this.#awaited.delete(fd);
    this.#control.setReferenced(this.#awaited.size > 0);
  }

  #divert(fd: int): void {
    const stream = standardStream(fd);
    const { write } = stream;
    const send = (given: string | ArrayBufferView, encoding: string, callback: unknown): void => {
      // A view may be a small part of its buffer.
      const chunk = typeof given === "string" ? given : new Uint8Array(bytesOf(given)!);
      this.#control.post({ type: "output", fd, chunk, encoding } satisfies Report);
      this.#pendingBytes[fd] += chunk.length;
      nextTick(callback, null);
    };
    const writeOrWait = (...args: Parameters<typeof write>): boolean => {
      const hasRoom = write.apply(stream, args) && this.#pendingBytes[fd] < HIGH_WATER_MARK;
      if (!hasRoom && !this.#awaited.has(fd)) this.#ask(fd, { type: "full", fd });
      return hasRoom;
    };
    $defineData(stream, "_write", send, Attr.Hidden);
    $defineData(stream, "write", writeOrWait, Attr.Hidden);
    if (stream.isTTY) $defineData(stream, "isTTY", undefined, Attr.Hidden);
  }

  receiveInput(chunk: Uint8Array | null): void {
    this.#noteAnswer(0);
    this.#input.push(chunk && viewAsBuffer(chunk));
  }

  receiveRoom(fd: int): void {
    this.#noteAnswer(fd);
    this.#pendingBytes[fd] = 0;
    standardStream(fd).emit("drain");
  }
}
