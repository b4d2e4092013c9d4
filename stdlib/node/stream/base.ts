// Stream, from which every kind inherits. On its own it is the oldest kind: an emitter of "data" and "end".
import { EventEmitter, type Listener } from "../events.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import type { AnyStream, StreamOptions } from "./types.ts";

/** Packages mix a stream's methods into their own classes with `for…in`. */
export function exposeMethods(prototype: object): void {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== "constructor" && "value" in Object.getOwnPropertyDescriptor(prototype, key)!)
      Object.defineProperty(prototype, key, { enumerable: true });
  }
}

/** Listeners that are removed together. */
export class Wiring {
  readonly #wires: [emitter: AnyStream, name: string, listener: Listener][] = [];

  on(emitter: AnyStream, name: string, listener: Listener): this {
    emitter.on(name, listener);
    this.#wires.push([emitter, name, listener]);
    return this;
  }

  /** Before the other listeners. Old emitters have no `prependListener`. */
  first(emitter: AnyStream, name: string, listener: Listener): this {
    const others = emitter._events?.[name];
    if (typeof emitter.prependListener === "function") emitter.prependListener(name, listener);
    else if (others) emitter._events[name] = [listener, others].flat();
    else emitter.on(name, listener);
    this.#wires.push([emitter, name, listener]);
    return this;
  }

  cut(): void {
    for (const [emitter, name, listener] of this.#wires.splice(0)) emitter.removeListener(name, listener);
  }
}

class StreamMethods extends EventEmitter {
  pipe<Destination>(destination: Destination, options?: { end?: boolean }): Destination {
    const [source, sink]: AnyStream[] = [this, destination];
    const wiring = new Wiring();
    const cut = (): void => wiring.cut();
    wiring.on(source, "data", (chunk) => {
      if (sink.writable && sink.write(chunk) === false) source.pause?.();
    });
    wiring.on(sink, "drain", () => source.readable && source.resume?.());
    if (!sink._isStdio && options?.end !== false)
      wiring.on(source, "end", () => sink.end()).on(source, "close", () => sink.destroy?.());
    for (const side of [source, sink]) {
      wiring.first(side, "error", (error) => {
        cut();
        if (side.listenerCount?.("error") === 0) side.emit("error", error);
      });
    }
    wiring.on(source, "end", cut).on(source, "close", cut).on(sink, "close", cut);
    sink.emit("pipe", source);
    return destination;
  }
}

exposeMethods(StreamMethods.prototype);

export type Stream = StreamMethods;
export const Stream = constructorOf(StreamMethods, function Stream(options?: StreamOptions) {
  initializeAs(EventEmitter, this, options);
});
