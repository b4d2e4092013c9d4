// MessagePort and MessageChannel (HTML, 9.4), with what Node adds to them.
import { customInspect } from "../../host/inspect/inspect.ts";
import { typeError } from "../../node/internal/errors.ts";
import { checkTransferList } from "../cloneable.ts";
import { Event } from "../event.ts";
import { type EventTarget, kListenersChanged } from "../event-target.ts";
import { kTransfer, showAs } from "../interface.ts";
import { MessageEvent } from "./event.ts";
import { Mailbox, ports } from "./mailbox.ts";
import { defineHandlers, dispatchWith, kCreateEvent, NodeEventTarget } from "./node-target.ts";

const mailboxes = new WeakMap<object, Mailbox>();

/** For a BroadcastChannel too. */
export function connect(target: EventTarget, mailbox: Mailbox): void {
  mailboxes.set(target, mailbox);
  mailbox.recipient = {
    onMessage: ({ value, ports: moved }) =>
      dispatchWith(target, new MessageEvent("message", { data: value, ports: moved }), value),
    onUnreadable: (error) => dispatchWith(target, new MessageEvent("messageerror", { data: error }), error),
    onClose: () => target instanceof MessagePort && target.dispatchEvent(new Event("close")),
  };
}

export function mailboxOf(receiver: object): Mailbox {
  const mailbox = mailboxes.get(receiver);
  if (!mailbox) throw typeError("ERR_INVALID_THIS", "Illegal invocation");
  return mailbox;
}

/** Undefined if it cannot be iterated. */
function itemsOf(value: unknown): unknown[] | undefined {
  const iterator = Object(value) === value && (value as Iterable<unknown>)[Symbol.iterator];
  const steps = typeof iterator === "function" && (iterator.call(value) as Iterator<unknown>);
  if (Object(steps) !== steps || typeof (steps as Iterator<unknown>).next !== "function") return undefined;
  const items = [];
  for (let step; Object((step = (steps as Iterator<unknown>).next())) === step; items.push(step.value))
    if (step.done) return items;
  return undefined;
}

export function toTransferList(given: unknown): object[] {
  if (given === undefined || given === null) return [];
  if (Object(given) !== given)
    throw typeError("ERR_INVALID_ARG_TYPE", "Optional transferList argument must be an iterable");
  const { transfer = [] } = given as Indexable;
  const items = itemsOf(given) ?? itemsOf(transfer);
  if (!items) throw typeError("ERR_INVALID_ARG_TYPE", "Optional options.transfer argument must be an iterable");
  return checkTransferList(items);
}

export class MessagePort extends NodeEventTarget {
  constructor(...[mailbox]: [Mailbox]) {
    if (!(mailbox instanceof Mailbox)) throw typeError("ERR_CONSTRUCT_CALL_INVALID", "Constructor cannot be called");
    super();
    connect(this, mailbox);
  }

  postMessage(value: unknown, transfer?: unknown): void {
    if (arguments.length === 0) throw typeError("ERR_MISSING_ARGS", "Not enough arguments to MessagePort.postMessage");
    mailboxOf(this).post(value, toTransferList(transfer));
  }

  start(): void {
    mailboxOf(this).setStarted(true);
  }

  close(callback?: unknown): void {
    if (typeof callback === "function") this.once("close", callback);
    mailboxOf(this).close();
  }

  ref(): void {
    mailboxOf(this).setReferenced(true);
  }

  unref(): void {
    mailboxOf(this).setReferenced(false);
  }

  hasRef(): boolean {
    return mailboxOf(this).isReferenced;
  }

  /** It delivers, and keeps the program alive, from when it gets a listener until it has none. */
  override [kListenersChanged](type: string, count: int): void {
    const hadListener = this.eventNames().includes(type);
    super[kListenersChanged](type, count);
    if (type !== "message" || hadListener === count > 0) return;
    mailboxOf(this).setReferenced(count > 0);
    mailboxOf(this).setStarted(count > 0);
  }

  override [kCreateEvent](type: string, data: unknown): Event {
    return type === "message" || type === "messageerror"
      ? new MessageEvent(type, { data })
      : super[kCreateEvent](type, data);
  }

  get [kTransfer](): (() => MessagePort) | undefined {
    const mailbox = mailboxes.get(this);
    return mailbox?.isOpen ? () => new MessagePort(new Mailbox(mailbox.giveUp())) : undefined;
  }

  [customInspect](depth: number, options: object): string {
    const { isOpen, isReferenced } = mailboxOf(this);
    return showAs(this, isOpen ? { active: true, refed: isReferenced } : { active: false }, depth, options);
  }
}

defineHandlers(MessagePort.prototype, "message", "messageerror");
ports.mailboxOf = (value) => mailboxes.get(value as object);
ports.create = (mailbox) => new MessagePort(mailbox);

export interface MessageChannel {
  port1: MessagePort;
  port2: MessagePort;
}

export const MessageChannel = function MessageChannel(this: MessageChannel): void {
  if (!new.target) throw typeError("ERR_CONSTRUCT_CALL_REQUIRED", "Cannot call constructor without `new`");
  [this.port1, this.port2] = Mailbox.pair().map((mailbox) => new MessagePort(mailbox));
} as unknown as new () => MessageChannel;

export function receiveMessageOnPort(port: object): { message: unknown } | undefined {
  const mailbox = mailboxes.get(port);
  if (!mailbox) throw typeError("ERR_INVALID_ARG_TYPE", 'The "port" argument must be a MessagePort instance');
  const letter = mailbox.take();
  return letter && { message: letter.value };
}
