// MessageChannel and BroadcastChannel (HTML, 9.4 and 9.5), within the one thread.
import { setImmediate } from "../host/loop/immediates.ts";
import { setInterval, type Timeout } from "../host/loop/timeouts.ts";
import { kListenersOf } from "../node/events/emitter.ts";
import { DOMException } from "./dom-exception.ts";
import { Event } from "./event.ts";
import { EventTarget } from "./event-target.ts";
import { defineInterface } from "./interface.ts";
import { structuredClone } from "./structured-clone.ts";

const LONGEST_DELAY = 2 ** 31 - 1;

type Listener = (argument: never) => unknown;

interface MessageEventInit {
  data?: unknown;
  origin?: string;
  lastEventId?: string;
  ports?: MessagePort[];
}

export class MessageEvent extends Event {
  readonly #init: MessageEventInit;

  constructor(type: string, init: MessageEventInit = {}) {
    super(type, init as object);
    this.#init = { ...init, ports: [...(init.ports ?? [])] };
  }

  get data(): unknown {
    return this.#init.data === undefined ? null : this.#init.data;
  }
  get origin(): string {
    return this.#init.origin ?? "";
  }
  get lastEventId(): string {
    return this.#init.lastEventId ?? "";
  }
  get ports(): MessagePort[] {
    return this.#init.ports!;
  }
}

/** Messages wait here until there is a listener for them. */
class Inbox {
  readonly messages: unknown[] = [];
  isOpen = true;
  isStarted = false;
  readonly #target: EventTarget;
  /** Keeps the program alive while it is referenced. */
  readonly hold: Timeout = setInterval(() => {}, LONGEST_DELAY).unref();

  constructor(target: EventTarget) {
    this.#target = target;
  }

  add(message: unknown): void {
    if (this.isOpen && this.messages.push(message) === 1) this.#deliverSoon();
  }

  start(): void {
    this.isStarted = true;
    this.#deliverSoon();
  }

  #deliverSoon(): void {
    setImmediate(() => {
      if (!this.isStarted || this.messages.length === 0) return;
      const data = this.messages.shift();
      if (this.messages.length > 0) this.#deliverSoon();
      this.#target.dispatchEvent(new MessageEvent("message", { data }));
    });
  }

  /** Messages that have come already are delivered first. */
  close(onClosed?: () => void): void {
    this.isOpen = false;
    this.hold.close();
    const finish = (): unknown => (this.isStarted && this.messages.length > 0 ? setImmediate(finish) : onClosed?.());
    setImmediate(finish);
  }
}

let inboxOf: (receiver: Receiver) => Inbox;

class Receiver extends EventTarget {
  readonly #inbox = new Inbox(this);
  #handler: Listener | null = null;

  static {
    inboxOf = (receiver) => receiver.#inbox;
  }

  override addEventListener(...args: Parameters<EventTarget["addEventListener"]>): void {
    super.addEventListener(...args);
    if (args[0] === "message" && !this.#inbox.isStarted) this.ref().#inbox.start();
  }

  get onmessage(): Listener | null {
    return this.#handler;
  }

  set onmessage(handler: Listener | null) {
    this.removeEventListener("message", this.#handler as never);
    this.#handler = typeof handler === "function" ? handler : null;
    if (this.#handler) this.addEventListener("message", handler as never);
    if (this.#handler) this.ref();
    else this.unref();
  }

  ref(): this {
    this.#inbox.hold.ref();
    return this;
  }

  unref(): this {
    this.#inbox.hold.unref();
    return this;
  }
}

const peers = new WeakMap<MessagePort, MessagePort>();

export class MessagePort extends Receiver {
  /** By listener and type. A listener that `on` adds gets a message's data, not its event. */
  readonly #adapters = new WeakMap<Listener, Map<string, (event: Event) => unknown>>();

  postMessage(value: unknown, transfer?: unknown[] | { transfer?: unknown[] }): void {
    const copy = structuredClone(value, Array.isArray(transfer) ? { transfer } : transfer);
    inboxOf(peers.get(this)!).add(copy);
  }

  start(): void {
    inboxOf(this).start();
  }

  close(callback?: Listener): void {
    if (callback) this.once("close", callback);
    if (!inboxOf(this).isOpen) return;
    for (const port of [this, peers.get(this)!]) inboxOf(port).close(() => port.dispatchEvent(new Event("close")));
  }

  hasRef(): boolean {
    return inboxOf(this).isOpen && inboxOf(this).hold.hasRef();
  }

  #listen(type: string, listener: Listener, once: boolean): this {
    const adapters = this.#adapters.get(listener) ?? new Map();
    if (adapters.has(type)) return this;
    const adapter = (event: Event): unknown => {
      if (once) this.removeListener(type, listener);
      return listener.call(this, (event instanceof MessageEvent ? event.data : event) as never);
    };
    this.#adapters.set(listener, adapters.set(type, adapter));
    this.addEventListener(type, adapter);
    return type === "message" ? this.ref() : this;
  }

  on(type: string, listener: Listener): this {
    return this.#listen(type, listener, false);
  }

  addListener(type: string, listener: Listener): this {
    return this.on(type, listener);
  }

  once(type: string, listener: Listener): this {
    return this.#listen(type, listener, true);
  }

  removeListener(type: string, listener: Listener): this {
    const adapters = this.#adapters.get(listener);
    this.removeEventListener(type, adapters?.get(type) ?? null);
    adapters?.delete(type);
    return type === "message" && this[kListenersOf](type).length === 0 ? this.unref() : this;
  }

  off(type: string, listener: Listener): this {
    return this.removeListener(type, listener);
  }
}

export class MessageChannel {
  readonly port1 = new MessagePort();
  readonly port2 = new MessagePort();

  constructor() {
    peers.set(this.port1, this.port2).set(this.port2, this.port1);
  }
}

export function receiveMessageOnPort(port: Receiver): { message: unknown } | undefined {
  const { messages } = inboxOf(port);
  return messages.length > 0 ? { message: messages.shift() } : undefined;
}

const broadcasters = new Set<BroadcastChannel>();

export class BroadcastChannel extends Receiver {
  readonly #name: string;

  constructor(name: unknown) {
    super();
    this.#name = `${name}`;
    broadcasters.add(this.ref());
  }

  get name(): string {
    return this.#name;
  }

  postMessage(value: unknown): void {
    if (!broadcasters.has(this)) throw new DOMException("BroadcastChannel is closed.", "InvalidStateError");
    for (const other of broadcasters)
      if (other !== this && other.#name === this.#name) inboxOf(other).add(structuredClone(value));
  }

  close(): void {
    broadcasters.delete(this);
    inboxOf(this).isStarted = false;
    inboxOf(this).close();
  }
}

for (const type of [MessageEvent, MessagePort, BroadcastChannel]) defineInterface(type);
