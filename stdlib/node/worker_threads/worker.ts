// Worker. runtime/threads/threads.h says why each is a process, and join.ts is the other end.
import { notImplemented, outOfRange } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { emitOnProcess, process } from "../../host/process/process.ts";
import { Mailbox } from "../../web/messages/mailbox.ts";
import { mailboxOf, MessageChannel, MessagePort, toTransferList } from "../../web/messages/port.ts";
import { AwaitedChild, type Ending, listenForEndings } from "../child_process/endings.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import { EventEmitter } from "../events.ts";
import { plainError, requireNumber, requireObject } from "../internal/errors.ts";
import type { Readable, Writable } from "../stream.ts";
import { shareEnvironment } from "./environment.ts";
import { unpackError } from "./errors.ts";
import { listenOnInbox, openInbox } from "./messaging.ts";
import { heapKilobytes, type Options, toArguments, toEntry, toLimits, toName, toVariables } from "./options.ts";
import type { Briefing, Order, Report, ResourceLimits } from "./protocol.ts";
import { self, SHARE_ENV } from "./self.ts";
import { WorkerInput, WorkerOutput } from "./streams.ts";

const MESSAGE_EVENTS = ["message", "messageerror"];
const FAILED_CODE = 1;

interface CpuUsage {
  user: number;
  system: number;
}

const workerCreated = channel("worker_threads");
let hasInbox = false;

function notRunning(): Error {
  return plainError("ERR_WORKER_NOT_RUNNING", "Worker instance not running");
}

function describeFailure(failure: string): Error {
  if (failure !== "out of memory") return new Error(`The worker ended with a fatal error: ${failure}`);
  return plainError(
    "ERR_WORKER_OUT_OF_MEMORY",
    "Worker terminated due to reaching memory limit: JS heap out of memory",
  );
}

function checkUsage(usage: unknown): asserts usage is CpuUsage {
  requireObject(usage, "prev");
  for (const name of ["user", "system"] as const) {
    const time = (usage as Indexable)[name];
    requireNumber(time, `prev.${name}`);
    if (!(time >= 0 && time <= Number.MAX_SAFE_INTEGER)) throw outOfRange(`prev.${name}`, ">= 0", time);
  }
}

export class Worker extends EventEmitter {
  /** 0 once it has ended. */
  #thread: int;
  #pid: int = 0;
  #awaited: AwaitedChild | undefined;
  #isTerminated = false;
  readonly #name: string;
  readonly #limits: ResourceLimits;
  readonly #control: Mailbox;
  readonly #port: MessagePort;
  readonly #input: WorkerInput | undefined;
  /** For descriptors 1 and 2. */
  readonly #outputs: WorkerOutput[];
  readonly #questions: PromiseWithResolvers<unknown>[] = [];

  constructor(source: unknown, options: Options = {}) {
    super();
    if (!(options.trackUnmanagedFds ?? true)) throw notImplemented("Keeping a worker's files open after it has ended");
    const variables = toVariables(options);
    const [entry, shown] = toEntry(source, options);
    const argv = [shown, ...toArguments(options)];
    const transfer = toTransferList(options.transferList);
    this.#name = toName(options);
    this.#limits = toLimits(options);
    const send = (order: Order): void => this.#control.post(order);
    this.#input = options.stdin ? new WorkerInput(send) : undefined;
    this.#outputs = [new WorkerOutput(1, !!options.stdout, send), new WorkerOutput(2, !!options.stderr, send)];

    const [control, farControl] = Mailbox.pair();
    const { port1: port, port2: parentPort } = new MessageChannel();
    [this.#control, this.#port, this.#thread] = [control, port, $newThread()];
    const shared = options.env === SHARE_ENV ? shareEnvironment() : undefined;
    const { pid, ppid, title } = process() as unknown as Briefing["facts"];
    const { threadId, threadName, resourceLimits } = this;
    const { workerData } = options;
    const briefing: Briefing = {
      entry,
      argv,
      variables,
      sharedEnvironment: shared && [shared[0], new MessagePort(shared[1])],
      facts: { pid, ppid, title },
      hasInput: !!options.stdin,
      inbox: new MessagePort(openInbox(threadId)),
      self: { ...self, threadId, threadName: threadName!, parentPort, workerData, resourceLimits } as Briefing["self"],
    };
    this.#start(briefing, transfer, farControl);
    nextTick(emitOnProcess, "worker", [this]);
    workerCreated.publish({ worker: this });
  }

  #start(briefing: Briefing, transfer: object[], farControl: Mailbox): void {
    const ownPorts = [
      briefing.self.parentPort,
      briefing.inbox,
      ...(briefing.sharedEnvironment?.slice(1) ?? []),
    ] as MessagePort[];
    // It leaves first, so that nothing in the briefing is taken to stay in this thread.
    const farAddress = farControl.giveUp();
    try {
      this.#control.post(briefing, [...ownPorts, ...transfer]);
    } catch (error) {
      $closePort(farAddress);
      for (const port of ownPorts) port.close();
      $forgetThread(this.#thread);
      throw error;
    }
    if (self.threadId === 0 && !hasInbox) listenOnInbox(openInbox(0));
    hasInbox = true;
    this.#control.recipient = { onMessage: ({ value }) => this.#hear(value as Report) };
    this.#control.setStarted(true);
    this.#forwardMessages();
    listenForEndings();
    const stackBytes = Math.ceil(this.#limits.stackSizeMb * 2 ** 20);
    const pid = (this.#pid = $startThread(this.#thread, farAddress, heapKilobytes(this.#limits), stackBytes));
    if (pid > 0) this.#awaited = new AwaitedChild(pid, (ending) => this.#end(ending));
    else
      nextTick(() =>
        this.#finish(
          FAILED_CODE,
          plainError("ERR_WORKER_INIT_FAILED", `Worker initialization failure: ${$errorCode(-pid)}`),
        ),
      );
  }

  /** Messages wait until there is a listener. The first one keeps the program alive, even for an unreferenced worker. */
  #forwardMessages(): void {
    const mailbox = mailboxOf(this.#port);
    const setListening = (isListening: boolean): void => {
      mailbox.setStarted(isListening);
      mailbox.setReferenced(isListening);
    };
    for (const type of MESSAGE_EVENTS) this.#port.on(type, (value: unknown) => this.emit(type, value));
    mailbox.setReferenced(false);
    this.on(
      "newListener",
      (type: unknown) => type === "message" && this.listenerCount(type) === 0 && setListening(true),
    );
    this.on(
      "removeListener",
      (type: unknown) => type === "message" && this.listenerCount(type) === 0 && setListening(false),
    );
  }

  #hear(report: Report): void {
    if (report.type === "online") this.emit("online");
    else if (report.type === "error") this.emit("error", unpackError(report.error));
    else if (report.type === "output") this.#outputs[report.fd - 1].write(report.chunk, report.encoding);
    else if (report.type === "full") this.#outputs[report.fd - 1].announceRoom();
    else if (report.type === "wantsInput") this.#input?.noteWanted();
    else this.#questions.shift()?.resolve(report.value);
  }

  /** All that it sent is delivered first. */
  #end([status, signal]: Ending): void {
    this.#awaited = undefined;
    this.#control.serve(true);
    mailboxOf(this.#port).setStarted(true);
    mailboxOf(this.#port).serve(true);
    const ending = $threadEnding(this.#thread);
    if (typeof ending === "number") this.#finish(ending);
    else if (this.#isTerminated) this.#finish(FAILED_CODE);
    else this.#finish(FAILED_CODE, describeFailure(ending ?? signal ?? `status ${status}`));
  }

  #finish(code: int, error?: Error): void {
    $forgetThread(this.#thread);
    this.#thread = 0;
    this.#control.close();
    this.#port.close();
    for (const output of this.#outputs) output.end();
    for (const { reject } of this.#questions.splice(0)) reject(notRunning());
    try {
      if (error) this.emit("error", error);
    } finally {
      this.emit("exit", code);
      this.removeAllListeners();
    }
  }

  postMessage(...args: Parameters<MessagePort["postMessage"]>): void {
    if (this.#thread !== 0) this.#port.postMessage(...args);
  }

  terminate(): Promise<int | undefined> {
    if (this.#thread === 0) return Promise.resolve(undefined);
    this.ref();
    if (this.#awaited && !this.#isTerminated) {
      $stopThread(this.#thread);
      $sendSignal(this.#pid, $signalNumber("SIGKILL"));
    }
    this.#isTerminated = true;
    return new Promise((resolve) => this.once("exit", resolve));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.terminate();
  }

  ref(): void {
    this.#awaited?.setReferenced(true);
    if (this.#awaited) this.#port.ref();
  }

  unref(): void {
    this.#awaited?.setReferenced(false);
    this.#port.unref();
  }

  get threadId(): int {
    return this.#thread === 0 ? -1 : $threadId(this.#thread);
  }

  get threadName(): string | null {
    return this.#thread === 0 ? null : this.#name;
  }

  get resourceLimits(): Partial<ResourceLimits> {
    return this.#thread === 0 ? {} : { ...this.#limits };
  }

  get stdin(): Writable | null {
    return this.#input?.stream ?? null;
  }

  get stdout(): Readable {
    return this.#outputs[0].stream;
  }

  get stderr(): Readable {
    return this.#outputs[1].stream;
  }

  get performance(): object {
    return {
      eventLoopUtilization(): never {
        throw notImplemented("A worker's eventLoopUtilization, from outside it,");
      },
    };
  }

  /** The worker answers when its event loop next turns. */
  cpuUsage(previous?: unknown): Promise<CpuUsage> {
    if (previous) checkUsage(previous);
    if (this.#thread === 0) return Promise.reject(notRunning());
    const before = (previous || { user: 0, system: 0 }) as CpuUsage;
    const question = Promise.withResolvers<unknown>();
    this.#questions.push(question);
    this.#control.post({ type: "ask", question: "cpuUsage" } satisfies Order);
    return (question.promise as Promise<CpuUsage>).then(({ user, system }) => ({
      user: user - before.user,
      system: system - before.system,
    }));
  }
}
