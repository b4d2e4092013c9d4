// Runs a child beside the event loop.
import { errnoError, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import { EventEmitter } from "../events.ts";
import { toTextPath } from "../fs/arguments.ts";
import { requireLinked } from "../internal/entries.ts";
import { AbortError, invalidValue, requireArray, requireObject, whenAborted } from "../internal/errors.ts";
import { Socket } from "../net/socket.ts";
import { Errno } from "../system/calls.ts";
import { AwaitedChild, type Ending } from "./endings.ts";
import type * as Ipc from "./ipc.ts";
import { checkIdentity, type Command, spawnError, toCommand, toSignalNumber } from "./options.ts";
import { closePipes, start, toSources } from "./start.ts";

/** These are emitted; any other failure to start is thrown. */
const EXPECTED_FAILURES = [Errno.Access, Errno.Again, Errno.TooManyFiles, Errno.TooManyInSystem, Errno.NoEntry];

const childCreated = channel("child_process");
const [spawnStarted, spawnEnded, spawnFailed] = ["start", "end", "error"].map((step) =>
  channel(`tracing:child_process.spawn:${step}`),
);

/** Streams that a child reads, and that the parent therefore leaves alone unless the program resumes them. */
const lentStreams = new WeakSet<object>();

function lend(input: unknown): void {
  if (!(input instanceof Socket)) return;
  lentStreams.add(input);
  input.pause();
  input._handle?.setReading(false);
  input._readableState.reading = false;
}

/** Output that nobody reads would keep "close" from coming. */
function drain(pipe: Socket | null): void {
  if (pipe?.readable && !lentStreams.has(pipe) && pipe.listenerCount("readable") === 0) pipe.resume();
}

/** A program may call `spawn` on a ChildProcess of its own, with anything. */
function checkCommand(given: unknown): Command {
  requireObject(given, "options");
  const command = { __proto__: null, ...given } as unknown as Command;
  const { serialization = "json", envPairs = [], args = [], cwd } = command;
  if (serialization !== "json" && serialization !== "advanced")
    throw invalidValue("options.serialization", serialization, "must be one of: undefined, 'json', 'advanced'");
  requireArray(envPairs, "options.envPairs");
  requireString(command.file, "options.file");
  requireArray(args, "options.args");
  checkIdentity(command);
  return Object.assign(command, {
    envPairs: Array.from(envPairs, String),
    args: Array.from(args, String),
    cwd: cwd ? toTextPath(cwd, "options.cwd") : undefined,
  });
}

export class ChildProcess extends EventEmitter {
  connected = false;
  signalCode: string | null = null;
  exitCode: int | null = null;
  killed = false;
  spawnfile: string | null = null;
  spawnargs: string[] = [];
  pid: int | undefined;
  stdin: Socket | null = null;
  stdout: Socket | null = null;
  stderr: Socket | null = null;
  stdio: (Socket | null)[] = [];
  /** Undefined unless it runs. */
  #awaited: AwaitedChild | undefined;
  /** The process itself, its channel, and each pipe that it writes to. */
  #openCount = 1;

  constructor() {
    super();
    childCreated.publish({ process: this });
  }

  spawn(given: unknown): int {
    const command = checkCommand(given);
    const sources = toSources(command.stdio);
    const channelIndex = Array.isArray(command.stdio) ? command.stdio.indexOf("ipc") : -1;
    const ipc = channelIndex < 0 ? undefined : requireLinked<typeof Ipc>("ipc", "an IPC channel");
    const { serialization = "json" } = command;
    if (ipc)
      command.envPairs.push(`NODE_CHANNEL_FD=${channelIndex}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`);
    spawnStarted.publish({ process: this, options: command });
    const { pid, pipes } = start(command, sources);
    if (pid < 0) spawnFailed.publish({ process: this, error: errnoError(-pid, "spawn") });
    if (pid < 0 && !EXPECTED_FAILURES.includes(-pid)) {
      closePipes(pipes);
      throw errnoError(-pid, "spawn");
    }
    if (Array.isArray(command.stdio)) lend(command.stdio[0]);
    this.spawnfile = command.file;
    this.spawnargs = command.args;
    this.stdio = pipes.map((fd, index) => (fd < 0 || index === channelIndex ? null : this.#openPipe(fd, index)));
    if (ipc && pipes[channelIndex] >= 0) {
      this.#openCount++;
      ipc.openChannel(this, pipes[channelIndex], serialization, () => this.#closeOne());
    }
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    if (pid < 0) {
      nextTick(() => this.#end([pid, null], spawnError(-pid, "spawn", command)));
      return pid;
    }
    this.pid = pid;
    this.#awaited = new AwaitedChild(pid, (ending) => this.#end(ending));
    nextTick(() => this.emit("spawn"));
    spawnEnded.publish({ process: this });
    return 0;
  }

  #openPipe(fd: int, index: int): Socket {
    const socket = new Socket({ fd, readable: index > 0 });
    if (index === 0) return socket;
    this.#openCount++;
    return socket.on("close", () => this.#closeOne());
  }

  #closeOne(): void {
    if (--this.#openCount === 0) this.emit("close", this.exitCode, this.signalCode);
  }

  #end(ending: Ending, error?: Error): void {
    [this.exitCode, this.signalCode] = ending;
    this.#awaited = undefined;
    this.stdin?.destroy();
    if (error) this.emit("error", error);
    else this.emit("exit", ...ending);
    nextTick(() => this.stdio.forEach(drain));
    this.#closeOne();
  }

  kill(signal: unknown = "SIGTERM"): boolean {
    const number = signal === 0 ? 0 : toSignalNumber(signal);
    if (!this.#awaited) return false;
    const errno = $sendSignal(this.pid!, number);
    if (errno === 0) this.killed = true;
    else if (errno !== Errno.NoProcess) this.emit("error", errnoError(errno, "kill"));
    return errno === 0;
  }

  ref(): void {
    this.#awaited?.setReferenced(true);
  }

  unref(): void {
    this.#awaited?.setReferenced(false);
  }

  [Symbol.dispose](): void {
    if (!this.killed) this.kill();
  }
}

/** `stop` is called when the time runs out. */
export function startLimited(command: Command, stop: (child: ChildProcess) => void, lastEvent: string): ChildProcess {
  const { timeout, signal, killSignal } = command;
  const child = new ChildProcess();
  child.spawn(command);
  if (timeout) {
    const timer = setTimeout(stop, timeout, child);
    child.once(child.pid ? lastEvent : "close", () => timer.close());
  }
  if (signal) {
    const abort = (): unknown => child.kill(killSignal) && child.emit("error", new AbortError(signal.reason));
    child.once(
      child.pid ? "exit" : "close",
      whenAborted(signal, () => nextTick(abort)),
    );
  }
  return child;
}

export function spawn(file: unknown, args?: unknown, options?: unknown): ChildProcess {
  const command = toCommand(file, args, options);
  return startLimited(command, (child) => child.kill(command.killSignal), "exit");
}
