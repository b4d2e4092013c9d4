// What nghttp2's callbacks need of one stream: the data that waits to be sent, and the credit that waits to be given back.
import type { Buffer } from "../buffer/buffer.ts";
import type { FieldList } from "./headers.ts";

export interface FlowListener {
  onHeaders(fields: FieldList, flags: int): void;
  onData(chunk: Buffer): void;
  onEnd(): void;
  onTrailersWanted(): void;
  onFrameError(type: int, code: int): void;
  onClose(code: int): void;
}

export class Flow {
  /** Undefined until the program has been given the stream. */
  listener: FlowListener | undefined = undefined;
  waitsForTrailers = false;
  /** The limit when the stream opened. A lower one that is agreed later holds only for newer streams. */
  maxHeaderBytes: int | undefined = undefined;
  /** Nothing more is to be sent after `unsent`. */
  isEnding = false;
  unsent: Uint8Array | undefined = undefined;
  onSent: (() => void) | undefined = undefined;
  /** While it is not, what arrives is not acknowledged, and so the peer stops. */
  isReading = false;
  unacknowledged: int = 0;

  constructor(readonly id: int) {}
}
