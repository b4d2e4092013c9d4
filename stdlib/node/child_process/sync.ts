// Runs a child to its end, while the event loop waits.
import { Readiness } from "../../host/loop/io.ts";
import { loopTime } from "../../host/loop/timers.ts";
import { standardStream } from "../../host/process/stdio.ts";
import { Buffer } from "../buffer/buffer.ts";
import { toBytes } from "../fs/arguments.ts";
import { closeDescriptor, Errno } from "../system/calls.ts";
import { type Ending, reap } from "./endings.ts";
import {
  type Command,
  DEFAULT_MAX_BUFFER,
  type Options,
  spawnError,
  start,
  type Started,
  toCommand,
  toShellCommand,
  toSignalNumber,
} from "./options.ts";

type Output = string | Buffer | null;

interface Result {
  error?: Error;
  status: int | null;
  signal: string | null;
  output: Output[] | null;
  pid: int;
  stdout: Output | undefined;
  stderr: Output | undefined;
}

class Exchange {
  readonly chunks: Buffer[][];
  /** Why the child was stopped, as an errno. */
  failure: int = 0;
  readonly #pid: int;
  readonly #pipes: int[];
  readonly #options: Options;
  readonly #scratch = new Uint8Array(64 * 1024);
  #input: Uint8Array;
  #room: number;
  #ending: Ending | undefined;

  constructor({ pid, pipes }: Started, input: Uint8Array, options: Options) {
    this.#pid = pid;
    this.#pipes = [...pipes];
    this.#input = input;
    this.#options = options;
    this.#room = options.maxBuffer ?? DEFAULT_MAX_BUFFER;
    this.chunks = pipes.map(() => []);
  }

  #close(index: int): void {
    if (this.#pipes[index] >= 0) closeDescriptor(this.#pipes[index]);
    this.#pipes[index] = -1;
  }

  #stop(errno: int): void {
    if (!this.#ending) $sendSignal(this.#pid, toSignalNumber(this.#options.killSignal));
    this.failure = errno;
    this.#pipes.forEach((_, index) => this.#close(index));
  }

  #feed(): void {
    const count = this.#input.length && $writeSome(this.#pipes[0], this.#input, this.#input.length);
    if (count === -Errno.Again) return;
    if (count > 0) this.#input = this.#input.subarray(count);
    if (count < 0 || this.#input.length === 0) this.#close(0);
  }

  #collect(index: int): void {
    const count = $readSome(this.#pipes[index], this.#scratch);
    if (count === -Errno.Again) return;
    if (count <= 0) return this.#close(index);
    this.chunks[index].push(Buffer.from(this.#scratch.subarray(0, count)));
    if ((this.#room -= count) < 0) this.#stop(Errno.NoBuffers);
  }

  run(): Ending {
    const deadline = loopTime() + (this.#options.timeout || Infinity);
    const interests = this.#pipes.map((_, index) => (index === 0 ? Readiness.Writable : Readiness.Readable));
    while (!this.#ending || this.#pipes.some((fd) => fd >= 0)) {
      const left = this.failure ? Infinity : Math.max(0, deadline - loopTime());
      if (left === 0) {
        this.#stop(Errno.TimedOut);
        continue;
      }
      $awaitChild(this.#ending ? -1 : this.#pid, this.#pipes, interests, left === Infinity ? -1 : left);
      this.#pipes.forEach((fd, index) => fd >= 0 && (index === 0 ? this.#feed() : this.#collect(index)));
      this.#ending ??= reap(this.#pid);
    }
    return this.#ending;
  }
}

function run(command: Command): Result {
  const { options } = command;
  const encoding = options.encoding === "buffer" ? undefined : options.encoding;
  const input = toBytes(options.input ?? "", encoding, "options.stdio[0]");
  if (options.input && options.stdio) {
    const stdio = Array.isArray(options.stdio) ? options.stdio : Array(3).fill(options.stdio);
    options.stdio = ["pipe", ...stdio.slice(1)];
  }
  const started = start(command);
  const { pid, pipes } = started;
  if (pid < 0) {
    for (const fd of pipes) if (fd >= 0) closeDescriptor(fd);
    return {
      error: spawnError(-pid, "spawnSync", command),
      status: null,
      signal: null,
      output: null,
      pid: 0,
      stdout: undefined,
      stderr: undefined,
    };
  }
  const exchange = new Exchange(started, input, options);
  const [status, signal] = exchange.run();
  const output = exchange.chunks.map((chunks, index) => {
    if (index === 0 || pipes[index] < 0) return null;
    return encoding ? Buffer.concat(chunks).toString(encoding) : Buffer.concat(chunks);
  });
  const failure = exchange.failure ? { error: spawnError(exchange.failure, "spawnSync", command) } : {};
  return { ...failure, status, signal, output, pid, stdout: output[1], stderr: output[2] };
}

export function spawnSync(file: unknown, args?: unknown, options?: unknown): Result {
  return run(toCommand(file, args, options));
}

/** Gives the standard output, or throws unless the child succeeds. */
function runChecked(command: Command, shown: string): Output | undefined {
  const passesErrors = !command.options.stdio;
  const result = run(command);
  const { stderr } = result;
  if (passesErrors && stderr) standardStream(2).write(stderr);
  if (!result.error && result.status === 0) return result.stdout;
  throw Object.assign(
    result.error ?? new Error(`Command failed: ${shown}${stderr?.length ? `\n${stderr}` : ""}`),
    result,
  );
}

export function execFileSync(file: unknown, args?: unknown, options?: unknown): Output | undefined {
  const command = toCommand(file, args, options);
  return runChecked(command, command.args.join(" "));
}

export function execSync(line: string, options?: Options): Output | undefined {
  return runChecked(toShellCommand(line, options), line);
}
