// What Brotli's encoder and decoder share. They are separate libraries.
import type { Buffer } from "../buffer/buffer.ts";
import { bytesAt, type Resource, WORD } from "../foreign/memory.ts";
import type { Steps } from "../foreign/steps.ts";
import { type Codec, dictionaryOption, initializationFailed, type Options, paramsOption, Workspace } from "./codec.ts";
import { constants } from "./constants.ts";

export const BROTLI_FLUSHES = {
  full: constants.BROTLI_OPERATION_FLUSH,
  finish: constants.BROTLI_OPERATION_FINISH,
  max: constants.BROTLI_OPERATION_EMIT_METADATA,
};

/** The dictionary is plain bytes. */
export const RAW_DICTIONARY = 0;

/** Offsets in the workspace's record. */
enum Field {
  AvailIn = 0,
  NextIn = 8,
  AvailOut = 16,
  NextOut = 24,
}

export abstract class BrotliCodec implements Codec {
  isAtEnd = false;
  readonly #params: Map<int, int>;
  readonly #dictionary: Uint8Array | undefined;
  readonly #space: Workspace;
  /** The library's instance, and then what it refers to. */
  #resources: Resource[] = [];

  constructor(options: Options, room: int) {
    this.#params = paramsOption(options, "Brotli", "BROTLI_PARAM_");
    this.#dictionary = dictionaryOption(options);
    this.#space = new Workspace(room);
    this.reset();
  }

  protected abstract create(): Resource;
  protected abstract setParameter(instance: Resource, key: int, value: int): int;
  /** Gives what must live as long as the instance. */
  protected abstract attach(instance: Resource, dictionary: Uint8Array): Resource[];
  /** `positions` are the addresses that both libraries take, in their order. */
  protected abstract run(instance: Resource, positions: int[], flush: int): Steps<void>;

  get unread(): int {
    return $loadForeign(this.#space.record + Field.AvailIn, WORD);
  }

  load(input: Uint8Array): void {
    $storeForeign(this.#space.record + Field.NextIn, WORD, this.#space.holdInput(input));
    $storeForeign(this.#space.record + Field.AvailIn, WORD, input.length);
  }

  *step(flush: int): Steps<Buffer> {
    const { record, output, room } = this.#space;
    $storeForeign(record + Field.NextOut, WORD, output);
    $storeForeign(record + Field.AvailOut, WORD, room);
    const positions = [Field.AvailIn, Field.NextIn, Field.AvailOut, Field.NextOut].map((field) => record + field);
    yield* this.run(this.#resources[0], positions, flush);
    return bytesAt(output, room - $loadForeign(record + Field.AvailOut, WORD));
  }

  reset(): void {
    for (const resource of this.#resources) resource.release();
    const instance = this.create();
    this.#resources = [instance];
    this.isAtEnd = false;
    for (const [key, value] of this.#params) if (!this.setParameter(instance, key, value)) throw initializationFailed();
    if (this.#dictionary) this.#resources.push(...this.attach(instance, this.#dictionary));
  }

  close(): void {
    for (const resource of this.#resources) resource.release();
    this.#space.release();
  }
}
