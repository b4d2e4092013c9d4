// Runs a child beside the event loop.
import { errnoError, notImplemented } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { Buffer } from "../buffer/buffer.ts";
import { EventEmitter } from "../events.ts";
import { Socket } from "../net/socket.ts";
import { closeDescriptor, Errno } from "../system/calls.ts";
import { AbortError, rangeError, whenAborted } from "../internal/errors.ts";
import { PROMISIFIED } from "../util/promisified.ts";
import { AwaitedChild, type Ending } from "./endings.ts";
import {
  type Command,
  DEFAULT_MAX_BUFFER,
  type Options,
  spawnError,
  start,
  toCommand,
  toShellCommand,
  toSignalNumber,
} from "./options.ts";

/** These are emitted; any other failure to start is thrown. */
const EXPECTED_FAILURES = [Errno.Access, Errno.Again, Errno.TooManyFiles, Errno.TooManyInSystem, Errno.NoEntry];

const outputPipes = new WeakSet<object>();

/** A stream that becomes a child's input is the child's alone to read. */
function giveUp(input: unknown): void {
  if (!(input instanceof Socket)) return;
  if (outputPipes.has(input)) input.destroy();
  else input._handle?.setReading(false);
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
  /** The process itself, and each pipe that it writes to. */
  #openCount = 1;

  static start(command: Command): ChildProcess {
    const child = new ChildProcess();
    const { pid, pipes } = start(command);
    if (pid < 0 && !EXPECTED_FAILURES.includes(-pid)) {
      for (const fd of pipes) if (fd >= 0) closeDescriptor(fd);
      throw errnoError(-pid, "spawn");
    }
    if (Array.isArray(command.options.stdio)) giveUp(command.options.stdio[0]);
    child.spawnfile = command.file;
    child.spawnargs = command.args;
    child.stdio = pipes.map((fd, index) => (fd < 0 ? null : child.#openPipe(fd, index)));
    [child.stdin, child.stdout, child.stderr] = child.stdio;
    if (pid < 0) {
      nextTick(() => child.#end([pid, null], spawnError(-pid, "spawn", command)));
    } else {
      child.pid = pid;
      child.#awaited = new AwaitedChild(pid, (ending) => child.#end(ending));
      nextTick(() => child.emit("spawn"));
    }
    return child;
  }

  #openPipe(fd: int, index: int): Socket {
    const socket = new Socket({ fd, readable: index > 0 });
    if (index === 0) return socket;
    this.#openCount++;
    outputPipes.add(socket);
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
    // Output that nobody reads would keep "close" from coming.
    nextTick(() =>
      this.stdio.forEach((pipe) => pipe?.readable && pipe.listenerCount("readable") === 0 && pipe.resume()),
    );
    this.#closeOne();
  }

  kill(signal?: string | int): boolean {
    const number = signal === 0 ? 0 : toSignalNumber(signal);
    if (!this.#awaited) return false;
    const errno = $sendSignal(this.pid!, number);
    if (errno === 0) this.killed = true;
    else if (errno !== Errno.NoProcess) this.emit("error", errnoError(errno, "kill"));
    return errno === 0;
  }

  spawn(): never {
    throw notImplemented("ChildProcess.prototype.spawn");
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
function startLimited(command: Command, stop: (child: ChildProcess) => void, lastEvent: string): ChildProcess {
  const { timeout, signal, killSignal } = command.options;
  const child = ChildProcess.start(command);
  if (timeout) {
    const timer = setTimeout(stop, timeout, child);
    child.once(child.pid ? lastEvent : "close", () => timer.close());
  }
  if (signal) {
    const abort = (): unknown => child.kill(killSignal) && child.emit("error", new AbortError(signal.reason));
    child.once(
      "exit",
      whenAborted(signal, () => nextTick(abort)),
    );
  }
  return child;
}

export function spawn(file: unknown, args?: unknown, options?: unknown): ChildProcess {
  const command = toCommand(file, args, options);
  return startLimited(command, (child) => child.kill(command.options.killSignal), "exit");
}

type Report = (error: Error | null, stdout: string | Buffer, stderr: string | Buffer) => void;

function collect(command: Command, shown: string, report: Report | undefined): ChildProcess {
  const { encoding = "utf8", maxBuffer = DEFAULT_MAX_BUFFER, killSignal } = command.options;
  let failure: Error | undefined;
  const stop = (child: ChildProcess): void => {
    child.stdout?.destroy();
    child.stderr?.destroy();
    child.kill(killSignal);
  };
  const child = startLimited({ ...command, options: { ...command.options, stdio: "pipe" } }, stop, "close");
  const isText = !!encoding && Buffer.isEncoding(encoding);
  const outputs = (["stdout", "stderr"] as const).map((name) => {
    const chunks: Buffer[] = [];
    let room = maxBuffer;
    if (isText) child[name]?.setEncoding(encoding);
    child[name]?.on("data", (chunk: string | Buffer) => {
      const bytes = typeof chunk === "string" ? Buffer.from(chunk, encoding!) : chunk;
      chunks.push(bytes.subarray(0, Math.max(0, room)));
      if ((room -= bytes.length) >= 0) return;
      failure ??= rangeError("ERR_CHILD_PROCESS_STDIO_MAXBUFFER", `${name} maxBuffer length exceeded`);
      stop(child);
    });
    return chunks;
  });
  const finish = (code?: int | null, signal?: string | null): void => {
    const [stdout, stderr] = outputs.map((chunks) =>
      isText ? Buffer.concat(chunks).toString(encoding) : Buffer.concat(chunks),
    );
    if (code !== 0)
      failure ??= Object.assign(new Error(`Command failed: ${shown}\n${stderr}`), {
        code,
        killed: child.killed,
        signal,
      });
    const callback = report;
    report = undefined;
    callback?.(failure ? Object.assign(failure, { cmd: shown }) : null, stdout, stderr);
  };
  return child.on("close", finish).on("error", (error: Error) => {
    failure = error;
    child.stdout?.destroy();
    child.stderr?.destroy();
    finish();
  });
}

function takeReport(args: unknown[]): Report | undefined {
  const index = args.findIndex((arg) => typeof arg === "function");
  return index < 0 ? undefined : (args.splice(index)[0] as Report);
}

export function execFile(file: string, ...rest: unknown[]): ChildProcess {
  const report = takeReport(rest);
  const command = toCommand(file, rest[0], rest[1] ?? undefined);
  return collect(command, [file, ...(Array.isArray(rest[0]) ? rest[0] : [])].join(" "), report);
}

export function exec(line: string, ...rest: unknown[]): ChildProcess {
  const report = takeReport(rest);
  const options = rest[0] as Options | undefined;
  return collect(toShellCommand(line, options), line, report);
}

for (const run of [exec, execFile]) {
  const value = (first: string, ...rest: unknown[]): Promise<object> => {
    const { promise, resolve, reject } = Promise.withResolvers<object>();
    const report: Report = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: run(first, ...rest, report) });
  };
  Object.defineProperty(run, PROMISIFIED, { value });
}
