// `send`, `disconnect` and the "message" event, for a ChildProcess and for the `process` at its other end.
import { errnoError, invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { process } from "../../host/process/process.ts";
import { EventEmitter } from "../events.ts";
import { missingArguments, plainError, requireObject } from "../internal/errors.ts";
import { setNonBlocking } from "../system/calls.ts";
import { advancedFraming, jsonFraming } from "./framing.ts";
import { adoptHandle, describeHandle, giveUp, type HandleDescription } from "./handles.ts";
import { Wire } from "./wire.ts";

const HIGH_WATER_MARK = 128 * 1024;
const INTERNAL_PREFIX = "NODE_";

export interface Peer extends EventEmitter {
  connected: boolean;
  channel?: Control | null;
  send(message: unknown, handle?: unknown, options?: unknown, callback?: unknown): boolean;
  disconnect(): void;
}

interface HandleMessage extends HandleDescription {
  msg: unknown;
}

interface SendOptions {
  keepOpen?: boolean;
  swallowErrors?: boolean;
}

function commandOf(message: unknown): string {
  const command = (message as Indexable | null)?.cmd;
  return typeof command === "string" ? command : "";
}

function checkMessage(message: unknown): void {
  if (message === undefined) throw missingArguments('"message" argument');
  if (!["string", "object", "number", "boolean"].includes(typeof message))
    throw invalidType("message", "one of type string, object, number, or boolean", message);
}

/** A peer's `channel`. */
class Control extends EventEmitter {
  readonly #peer: Peer;
  readonly #wire: Wire;
  /** What came while nothing listened. */
  readonly #unheard: [message: unknown, handle: unknown][] = [];
  #isReferenceChosen = false;

  constructor(peer: Peer, fd: int, serialization: string | undefined, onClosed: () => void) {
    super();
    this.#peer = peer;
    const framing = serialization === "advanced" ? advancedFraming : jsonFraming;
    const close = (): void => {
      peer.connected = false;
      peer.channel = null;
      nextTick(() => {
        peer.emit("disconnect");
        onClosed();
      });
    };
    this.#wire = new Wire(fd, framing, (message) => this.#receive(message), close);
    peer.on("newListener", (type: unknown) => {
      if (type === "message" && this.#unheard.length > 0) nextTick(() => this.#deliverUnheard());
    });
    peer.connected = true;
    peer.send = (message, ...rest) => this.#send(message, ...rest);
    peer.disconnect = () => this.#disconnect();
  }

  get fd(): int | undefined {
    return this.#wire.fd < 0 ? undefined : this.#wire.fd;
  }

  ref(): void {
    this.#isReferenceChosen = true;
    this.#wire.setReferenced(true);
  }

  unref(): void {
    this.#isReferenceChosen = true;
    this.#wire.setReferenced(false);
  }

  /** Unless the program has said which it wants. */
  _suggestReference(isReferenced: boolean): void {
    if (!this.#isReferenceChosen) this.#wire.setReferenced(isReferenced);
  }

  #receive(message: unknown, handle?: unknown): void {
    const command = commandOf(message);
    if (command === "NODE_HANDLE" && !handle) return this.#receiveHandle(message as HandleMessage);
    const isInternal = command.length > INTERNAL_PREFIX.length && command.startsWith(INTERNAL_PREFIX);
    nextTick(() => {
      if (isInternal) return void this.#peer.emit("internalMessage", message, handle);
      this.#unheard.push([message, handle]);
      this.#deliverUnheard();
    });
  }

  #receiveHandle(message: HandleMessage): void {
    const fd = this.#wire.descriptors.shift();
    // Node sends nothing more until it has heard.
    this.#wire.send(this.#wire.encode({ cmd: "NODE_HANDLE_ACK" }), -1, () => {});
    this.#receive(message.msg, fd === undefined ? undefined : adoptHandle(message, fd));
  }

  #deliverUnheard(): void {
    if (this.#peer.listenerCount("message") === 0) return;
    for (const [message, handle] of this.#unheard.splice(0)) this.#peer.emit("message", message, handle);
  }

  #send(message: unknown, handle?: unknown, given?: unknown, callback?: unknown): boolean {
    if (typeof handle === "function") [handle, given, callback] = [undefined, undefined, handle];
    else if (typeof given === "function") [given, callback] = [undefined, given];
    else if (given !== undefined) requireObject(given, "options");
    const options: SendOptions = given ?? {};
    const finish = (error: Error | null): void => {
      if (typeof callback === "function") nextTick(callback, error);
      else if (error && !options.swallowErrors) nextTick(() => this.#peer.emit("error", error));
    };
    if (!this.#peer.connected) {
      finish(plainError("ERR_IPC_CHANNEL_CLOSED", "Channel closed"));
      return false;
    }
    checkMessage(message);
    const [description, fd = -1] = handle ? describeHandle(handle) : [];
    const bytes = this.#wire.encode(fd < 0 ? message : { cmd: "NODE_HANDLE", ...description, msg: message });
    // The program may close its own while the message waits.
    const copy = fd < 0 ? -1 : $duplicateDescriptor(fd);
    if (fd >= 0 && copy < 0) {
      finish(errnoError(-copy, "write"));
      return false;
    }
    if (fd >= 0 && !options.keepOpen) giveUp(handle);
    this.#wire.send(bytes, copy, (errno) => finish(errno === 0 ? null : errnoError(errno, "write")));
    return this.#wire.queuedBytes < HIGH_WATER_MARK;
  }

  #disconnect(): void {
    if (!this.#peer.connected)
      return void this.#peer.emit("error", plainError("ERR_IPC_DISCONNECTED", "IPC channel is already disconnected"));
    this.#peer.connected = false;
    nextTick(() => this.#wire.end());
  }
}

/** `fd` must not block. */
export function openChannel(
  emitter: object,
  fd: int,
  serialization: string | undefined,
  onClosed: () => void,
): Control {
  const peer = emitter as Peer;
  return (peer.channel = new Control(peer, fd, serialization, onClosed));
}

/** The channel keeps a child alive only while it listens. */
export function joinParent(fd: int, serialization: string | undefined): void {
  const peer = process() as unknown as Peer;
  setNonBlocking(fd);
  const control = openChannel(peer, fd, serialization, () => {});
  const isListening = (): boolean => peer.listenerCount("message") + peer.listenerCount("disconnect") > 0;
  control._suggestReference(false);
  peer.on("newListener", (type: unknown) => {
    if (type === "message" || type === "disconnect") control._suggestReference(true);
  });
  peer.on("removeListener", () => control._suggestReference(isListening()));
}
