// Runs a child to its end, while the event loop waits.
import { Readiness } from "../../host/loop/io.ts";
import { loopTime } from "../../host/loop/timers.ts";
import { standardStream } from "../../host/process/stdio.ts";
import { Buffer } from "../buffer/buffer.ts";
import { toBytes } from "../fs/arguments.ts";
import { plainError } from "../internal/errors.ts";
import { closeDescriptor, Errno } from "../system/calls.ts";
import { type Ending, reap } from "./endings.ts";
import {
  checkMaxBuffer,
  type Command,
  DEFAULT_MAX_BUFFER,
  type Options,
  spawnError,
  toCommand,
  toSignalNumber,
  withShell,
} from "./options.ts";
import { closePipes, start, toSources } from "./start.ts";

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
  chunks: Buffer[][] = [];
  /** Why the child was stopped, as an errno. */
  failure: int = 0;
  /** Why it did not get all of its input. */
  inputFailure: int = 0;
  readonly #options: Options;
  readonly #scratch = new Uint8Array(64 * 1024);
  #pid: int = -1;
  #pipes: int[] = [];
  #input: Uint8Array;
  #room: number;
  #ending: Ending | undefined;

  constructor(input: Uint8Array, options: Options) {
    this.#input = input;
    this.#options = options;
    this.#room = (options.maxBuffer ?? DEFAULT_MAX_BUFFER) || Infinity;
  }

  /** Input that fits in the pipe is written before the child starts, so it cannot lose a race with the child's end. */
  prepare(pipes: int[]): void {
    if (pipes[0] < 0 || this.#input.length === 0) return;
    this.#input = this.#input.subarray(Math.max(0, $writeSome(pipes[0], this.#input, this.#input.length)));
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
    // A socket whose unread bytes were thrown away says ECONNRESET where a pipe would say this.
    if (count < 0) this.inputFailure = Errno.BrokenPipe;
    if (count < 0 || this.#input.length === 0) this.#close(0);
  }

  #collect(index: int): void {
    const count = $readSome(this.#pipes[index], this.#scratch);
    if (count === -Errno.Again) return;
    if (count <= 0) return this.#close(index);
    this.chunks[index].push(Buffer.from(this.#scratch.subarray(0, count)));
    if ((this.#room -= count) < 0) this.#stop(Errno.NoBuffers);
  }

  run(pid: int, pipes: int[]): Ending {
    [this.#pid, this.#pipes] = [pid, [...pipes]];
    this.chunks = pipes.map(() => []);
    const deadline = loopTime() + (this.#options.timeout || Infinity);
    const interests = pipes.map((_, index) => (index === 0 ? Readiness.Writable : Readiness.Readable));
    while (!this.#ending || this.#pipes.some((fd) => fd >= 0)) {
      const left = this.failure ? Infinity : Math.max(0, deadline - loopTime());
      if (left === 0) {
        this.#stop(Errno.TimedOut);
        continue;
      }
      $awaitChild(this.#ending ? -1 : pid, this.#pipes, interests, left === Infinity ? -1 : left);
      this.#pipes.forEach((fd, index) => fd >= 0 && (index === 0 ? this.#feed() : this.#collect(index)));
      this.#ending ??= reap(pid);
    }
    return this.#ending;
  }
}

function run(command: Command): Result {
  checkMaxBuffer(command.maxBuffer);
  const encoding = command.encoding === "buffer" ? undefined : command.encoding;
  const input = toBytes(command.input || "", encoding, "options.stdio[0]");
  if (Array.isArray(command.stdio) && command.stdio.includes("ipc"))
    throw plainError("ERR_IPC_SYNC_FORK", "IPC cannot be used with synchronous forks");
  const sources = toSources(command.stdio);
  if (command.input) sources[0] = "pipe";
  const exchange = new Exchange(input, command);
  const { pid, pipes } = start(command, sources, (ends) => exchange.prepare(ends));
  if (pid < 0) {
    closePipes(pipes);
    const error = spawnError(-pid, "spawnSync", command);
    return { error, status: null, signal: null, output: null, pid: 0, stdout: undefined, stderr: undefined };
  }
  const [status, signal] = exchange.run(pid, pipes);
  const output = exchange.chunks.map((chunks, index) => {
    if (index === 0 || pipes[index] < 0) return null;
    return encoding ? Buffer.concat(chunks).toString(encoding) : Buffer.concat(chunks);
  });
  const errno = exchange.failure || exchange.inputFailure;
  const failure = errno ? { error: spawnError(errno, "spawnSync", command) } : {};
  return { ...failure, status, signal, output, pid, stdout: output[1], stderr: output[2] };
}

export function spawnSync(file: unknown, args?: unknown, options?: unknown): Result {
  return run(toCommand(file, args, options));
}

/** Gives the standard output, or throws unless the child succeeds. */
function runChecked(command: Command, shown: string): Output | undefined {
  const result = run(command);
  const { stderr } = result;
  if (!command.stdio && stderr?.length) standardStream(2).write(stderr);
  if (!result.error && result.status === 0) return result.stdout;
  throw Object.assign(
    result.error ?? new Error(`Command failed: ${shown}${stderr?.length ? `\n${stderr}` : ""}`),
    result,
  );
}

export function execFileSync(file: string, args?: unknown, options?: unknown): Output | undefined {
  const command = toCommand(file, args, options ?? undefined);
  return runChecked(command, [command.argv0 || file, ...(Array.isArray(args) ? args : [])].join(" "));
}

export function execSync(line: string, options?: Options): Output | undefined {
  return runChecked(toCommand(line, [], withShell(line, options)), line);
}
