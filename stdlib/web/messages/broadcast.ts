// BroadcastChannel (HTML, 9.5).
import { customInspect } from "../../host/inspect/inspect.ts";
import { missingArguments, typeError } from "../../node/internal/errors.ts";
import { DOMException } from "../dom-exception.ts";
import { EventTarget } from "../event-target.ts";
import { defineInterface, showAs } from "../interface.ts";
import { Mailbox } from "./mailbox.ts";
import { defineHandlers } from "./node-target.ts";
import { connect } from "./port.ts";

export class BroadcastChannel extends EventTarget {
  readonly #name: string;
  readonly #mailbox: Mailbox;

  constructor(name: unknown) {
    if (arguments.length === 0) throw missingArguments('"name" argument');
    super();
    this.#name = `${name}`;
    // The library has names of its own, with other prefixes.
    this.#mailbox = Mailbox.broadcaster(`channel ${this.#name}`);
    connect(this, this.#mailbox);
    this.#mailbox.setReferenced(true);
    this.#mailbox.setStarted(true);
  }

  static #checked(value: unknown): BroadcastChannel {
    if (#name in Object(value)) return value as BroadcastChannel;
    throw typeError("ERR_INVALID_THIS", 'Value of "this" must be of type BroadcastChannel');
  }

  get name(): string {
    return BroadcastChannel.#checked(this).#name;
  }

  postMessage(value: unknown): void {
    const mailbox = BroadcastChannel.#checked(this).#mailbox;
    if (arguments.length === 0) throw missingArguments('"message" argument');
    if (!mailbox.isOpen) throw new DOMException("BroadcastChannel is closed.", "InvalidStateError");
    mailbox.post(value);
  }

  close(): void {
    BroadcastChannel.#checked(this).#mailbox.setStarted(false);
    this.#mailbox.close();
  }

  ref(): this {
    BroadcastChannel.#checked(this).#mailbox.setReferenced(true);
    return this;
  }

  unref(): this {
    BroadcastChannel.#checked(this).#mailbox.setReferenced(false);
    return this;
  }

  [customInspect](depth: number, options: object): string {
    const { name } = BroadcastChannel.#checked(this);
    return depth < 0 ? "BroadcastChannel" : showAs(this, { name, active: this.#mailbox.isOpen }, depth, options);
  }
}

defineInterface(BroadcastChannel);
defineHandlers(BroadcastChannel.prototype, "message", "messageerror");
