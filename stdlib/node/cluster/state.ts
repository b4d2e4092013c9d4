// The object that node:cluster exports, its Worker, and the requests that pass between a primary and its workers.
import { nextTick } from "../../host/loop/ticks.ts";
import type { Peer } from "../child_process/ipc.ts";
import type { BareHandle } from "../child_process/handles.ts";
import { EventEmitter } from "../events.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";

export const SCHED_NONE = 1;
export const SCHED_RR = 2;

export interface WorkerProcess extends Peer {
  exitCode?: int | null;
  signalCode?: string | null;
  kill(signal?: unknown): unknown;
}

class WorkerMethods extends EventEmitter {
  declare id: int;
  declare state: string;
  declare process: WorkerProcess;
  declare exitedAfterDisconnect: boolean | undefined;
  /** These two differ between the primary and a worker, which each provide their own. */
  declare disconnect: () => this;
  declare destroy: (signal?: unknown) => void;

  kill(signal?: unknown): void {
    this.destroy(signal);
  }

  send(...args: Parameters<Peer["send"]>): boolean {
    return this.process.send(...args);
  }

  isDead(): boolean {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  }

  isConnected(): boolean {
    return this.process.connected;
  }
}

export type Worker = WorkerMethods;
export const Worker = constructorOf(WorkerMethods, function Worker(options?: Partial<WorkerMethods>): unknown {
  if (!(this instanceof WorkerMethods)) return Reflect.construct(Worker, [options]);
  initializeAs(EventEmitter, this);
  this.exitedAfterDisconnect = undefined;
  this.state = options?.state || "none";
  this.id = options?.id ?? 0;
  if (!options?.process) return;
  this.process = options.process;
  for (const type of ["error", "message"]) this.process.on(type, (...args: unknown[]) => this.emit(type, ...args));
});

export const isWorker = $getVariable("NODE_UNIQUE_ID") !== undefined;

export const cluster = Object.assign(new EventEmitter(), {
  isWorker,
  isMaster: !isWorker,
  isPrimary: !isWorker,
  Worker,
});

export const primaryState = {
  workers: {} as Record<int, Worker>,
  settings: {} as Indexable,
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy: $getVariable("NODE_CLUSTER_SCHED_POLICY") === "none" ? SCHED_NONE : SCHED_RR,
};

if (!isWorker) Object.assign(cluster, primaryState);

type Reply = (answer: Indexable, handle?: BareHandle) => void;
export type Handlers = Record<string, (request: Indexable, reply: Reply, handle?: BareHandle) => void>;

/** One end of the channel between the primary and a worker. */
export class Line {
  readonly #peer: Peer;
  readonly #awaited = new Map<int, Reply>();
  #lastNumber = 0;

  constructor(peer: Peer, handlers: Handlers) {
    this.#peer = peer;
    peer.on("internalMessage", (message: Indexable, handle?: BareHandle) => {
      if (message.cmd !== "NODE_CLUSTER") return;
      if (message.ack !== undefined) return this.#settle(message.ack as int, message, handle);
      const reply: Reply = (answer, passed) => this.tell({ ...answer, ack: message.seq }, passed);
      handlers[message.act as string]?.(message, reply, handle);
    });
    peer.once("disconnect", () => this.#awaited.forEach((_, number) => this.#settle(number, {})));
  }

  #settle(number: int, answer: Indexable, handle?: BareHandle): void {
    const callback = this.#awaited.get(number);
    this.#awaited.delete(number);
    callback?.(answer, handle);
  }

  tell(message: Indexable, handle?: BareHandle): void {
    this.#peer.send({ cmd: "NODE_CLUSTER", ...message }, handle, { swallowErrors: true });
  }

  /** The answer is empty if the other end has gone. */
  ask(request: Indexable, callback: Reply, handle?: BareHandle): void {
    if (!this.#peer.connected) return nextTick(callback, {});
    this.#awaited.set(++this.#lastNumber, callback);
    this.tell({ ...request, seq: this.#lastNumber }, handle);
  }
}
