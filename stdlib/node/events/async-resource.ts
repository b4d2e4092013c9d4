// An emitter whose listeners run in the async context in which it was made.
import { requireString } from "../../host/errors.ts";
import { AsyncResource } from "../async_hooks/resource.ts";
import type { EventEmitter } from "./emitter.ts";

interface Options {
  name?: string;
  triggerAsyncId?: int;
  captureRejections?: boolean;
}

/** node:events gives its class, which keeps the two files out of a cycle. */
export function withAsyncResource(Emitter: new (options?: Options) => EventEmitter): new (options?: Options) => object {
  return class EventEmitterAsyncResource extends Emitter {
    readonly #resource: AsyncResource;

    constructor(given: Options | string | undefined = undefined) {
      const options = typeof given === "string" ? { name: given } : given;
      if (new.target === EventEmitterAsyncResource) requireString(options?.name, "options.name");
      super(options);
      const resource = new AsyncResource(options?.name || new.target.name, options);
      this.#resource = Object.defineProperty(resource, "eventEmitter", { value: this });
    }

    override emit(type: string | symbol, ...args: unknown[]): boolean {
      return this.#resource.runInAsyncScope(super.emit, this, type, ...args) as boolean;
    }

    emitDestroy(): void {
      this.#resource.emitDestroy();
    }

    get asyncId(): int {
      return this.#resource.asyncId();
    }

    get triggerAsyncId(): int {
      return this.#resource.triggerAsyncId();
    }

    get asyncResource(): AsyncResource {
      return this.#resource;
    }
  };
}
