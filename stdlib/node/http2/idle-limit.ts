// `setTimeout` of a session or a stream.
import { requireFunction } from "../../host/errors.ts";
import type { EventEmitter } from "../events.ts";
import { toDuration } from "../net/socket.ts";
import { Deadline } from "../system/deadline.ts";

export class IdleLimit {
  readonly #owner: EventEmitter;
  #deadline: Deadline | undefined = undefined;
  #duration: number = 0;

  constructor(owner: EventEmitter) {
    this.#owner = owner;
  }

  set(milliseconds: unknown, callback?: unknown): void {
    this.#duration = toDuration(milliseconds, "msecs");
    if (callback !== undefined) requireFunction(callback, "callback");
    if (this.#duration === 0) this.#deadline?.cancel();
    if (callback) this.#owner[this.#duration === 0 ? "off" : "once"]("timeout", callback);
    this.restart();
  }

  restart(): void {
    if (this.#duration > 0) (this.#deadline ??= new Deadline(() => this.#owner.emit("timeout"))).set(this.#duration);
  }
}
