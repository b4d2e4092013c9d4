// TextEncoderStream and TextDecoderStream (Encoding Standard, 7.5 and 7.6).
import { TextDecoder, TextEncoder } from "../encoding.ts";
import { defineInterface } from "../interface.ts";
import { TransformStream } from "./transform.ts";

export class TextEncoderStream extends TransformStream<unknown, Uint8Array> {
  constructor() {
    const encoder = new TextEncoder();
    /** The first half of a pair of surrogates. */
    let held = "";
    super({
      transform(chunk, controller) {
        const text = held + `${chunk}`;
        held = text.charCodeAt(text.length - 1) >> 10 === 0x36 ? text.slice(-1) : "";
        if (text !== held) controller.enqueue(encoder.encode(text.slice(0, text.length - held.length)));
      },
      flush: (controller) => held && controller.enqueue(encoder.encode(held)),
    });
  }

  get encoding(): string {
    return "utf-8";
  }
}

export class TextDecoderStream extends TransformStream<unknown, string> {
  readonly #decoder: TextDecoder;

  constructor(...args: ConstructorParameters<typeof TextDecoder>) {
    const decoder = new TextDecoder(...args);
    const pass = (text: string, controller: { enqueue(text: string): void }): unknown =>
      text && controller.enqueue(text);
    super({
      transform: (chunk, controller) => pass(decoder.decode(chunk, { stream: true }), controller),
      flush: (controller) => pass(decoder.decode(), controller),
    });
    this.#decoder = decoder;
  }

  get encoding(): string {
    return this.#decoder.encoding;
  }

  get fatal(): boolean {
    return this.#decoder.fatal;
  }

  get ignoreBOM(): boolean {
    return this.#decoder.ignoreBOM;
  }
}

for (const type of [TextEncoderStream, TextDecoderStream]) defineInterface(type);
