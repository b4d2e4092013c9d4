// Event and CustomEvent (DOM, 2.2). As in Node, targets form no tree.
import { customInspect } from "../host/inspect/inspect.ts";
import { now } from "../host/performance.ts";
import { missingArguments, requireObject } from "../node/internal/errors.ts";
import type { EventTarget } from "./event-target.ts";
import { defineInterface, showAs } from "./interface.ts";

const PHASES = ["NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"];

interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
  detail?: unknown;
}

/** What dispatching reads and writes. */
export interface EventState {
  target: EventTarget | null;
  isDispatching: boolean;
  isStopped: boolean;
  isPassive: boolean;
  isTrusted: boolean;
}

export let stateOf: (event: Event) => EventState;

export class Event {
  readonly #state: EventState = {
    target: null,
    isDispatching: false,
    isStopped: false,
    isPassive: false,
    isTrusted: false,
  };
  readonly #timeStamp = now();
  #type: string;
  #bubbles: boolean;
  #cancelable: boolean;
  readonly #composed: boolean;
  #isCanceled = false;
  #cancelsBubble = false;

  static {
    stateOf = (event) => event.#state;
  }

  constructor(type: string, options: EventInit | null = null) {
    if (arguments.length === 0) throw missingArguments('"type" argument');
    if (options !== null) requireObject(options, "options");
    this.#type = `${type}`;
    this.#bubbles = !!options?.bubbles;
    this.#cancelable = !!options?.cancelable;
    this.#composed = !!options?.composed;
  }

  initEvent(type: string, bubbles = false, cancelable = false): void {
    if (this.#state.isDispatching) return;
    this.#type = `${type}`;
    this.#bubbles = !!bubbles;
    this.#cancelable = !!cancelable;
  }

  stopImmediatePropagation(): void {
    this.#cancelsBubble = this.#state.isStopped = true;
  }

  preventDefault(): void {
    if (this.#cancelable && !this.#state.isPassive) this.#isCanceled = true;
  }

  get target(): EventTarget | null {
    return this.#state.target;
  }

  get currentTarget(): EventTarget | null {
    return this.#state.isDispatching ? this.#state.target : null;
  }

  get srcElement(): EventTarget | null {
    return this.#state.target;
  }

  get type(): string {
    return this.#type;
  }

  get cancelable(): boolean {
    return this.#cancelable;
  }

  get defaultPrevented(): boolean {
    return this.#isCanceled;
  }

  get timeStamp(): number {
    return this.#timeStamp;
  }

  composedPath(): EventTarget[] {
    return this.#state.isDispatching ? [this.#state.target!] : [];
  }

  get returnValue(): boolean {
    return !this.#isCanceled;
  }

  get bubbles(): boolean {
    return this.#bubbles;
  }

  get composed(): boolean {
    return this.#composed;
  }

  get eventPhase(): int {
    return PHASES.indexOf(this.#state.isDispatching ? "AT_TARGET" : "NONE");
  }

  get cancelBubble(): boolean {
    return this.#cancelsBubble;
  }

  set cancelBubble(value: boolean) {
    if (value) this.#cancelsBubble = true;
  }

  stopPropagation(): void {
    this.#cancelsBubble = true;
  }

  get isTrusted(): boolean {
    return this.#state.isTrusted;
  }

  [customInspect](depth: number, options: object): string {
    const { type, defaultPrevented, cancelable, timeStamp } = this;
    return showAs(this, { type, defaultPrevented, cancelable, timeStamp }, depth, options);
  }
}

export class CustomEvent extends Event {
  readonly #detail: unknown;

  constructor(type: string, options: EventInit | null = null) {
    if (arguments.length === 0) throw missingArguments('"type" argument');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail(): unknown {
    return this.#detail;
  }
}

defineInterface(Event);
defineInterface(CustomEvent);
PHASES.forEach((name, value) => Object.defineProperty(Event, name, { value, enumerable: true }));
