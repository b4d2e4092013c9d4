// MessageEvent (HTML, 9.1).
import { inspect } from "../../host/inspect/inspect.ts";
import { Event } from "../event.ts";
import { defineInterface, kTransfer } from "../interface.ts";

interface MessageEventInit {
  data?: unknown;
  origin?: unknown;
  lastEventId?: unknown;
  source?: unknown;
  ports?: Iterable<unknown>;
}

/** Going by the tag, so that a WebSocket need not link ports. */
function toPort(value: unknown, name: string): object {
  const object = Object(value) as Indexable;
  if (kTransfer in object && object[Symbol.toStringTag] === "EventTarget") return object;
  const shown = `eventInitDict.${name} ("${inspect(value)}")`;
  throw new TypeError(`MessageEvent constructor: Expected ${shown} to be an instance of MessagePort.`);
}

function toPorts(ports: Iterable<unknown> = []): object[] {
  if (typeof ports !== "object" || !ports?.[Symbol.iterator])
    throw new TypeError(`MessageEvent constructor: eventInitDict.ports (${inspect(ports)}) is not iterable.`);
  return Array.from(ports, (port, index) => toPort(port, `ports[${index}]`));
}

export class MessageEvent extends Event {
  readonly #data: unknown;
  readonly #origin: string;
  readonly #lastEventId: string;
  readonly #source: object | null;
  readonly #ports: readonly object[];

  constructor(type: string, init: MessageEventInit | null = null) {
    super(type, (init ?? {}) as object);
    const { data = null, origin = "", lastEventId = "", source = null, ports } = init ?? {};
    this.#data = data;
    this.#origin = `${origin}`;
    this.#lastEventId = `${lastEventId}`;
    this.#source = source === null ? null : toPort(source, "source");
    this.#ports = Object.freeze(toPorts(ports));
  }

  get data(): unknown {
    return this.#data;
  }
  get origin(): string {
    return this.#origin;
  }
  get lastEventId(): string {
    return this.#lastEventId;
  }
  get source(): object | null {
    return this.#source;
  }
  get ports(): readonly object[] {
    return this.#ports;
  }
}

defineInterface(MessageEvent);
