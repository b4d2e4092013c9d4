// `exec` and `execFile`: run a child beside the event loop, and collect what it writes.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import { rangeError, requireObject } from "../internal/errors.ts";
import { definePromisified } from "../util/promisified.ts";
import { checkMaxBuffer, DEFAULT_MAX_BUFFER, type Options, toCommand, withShell } from "./options.ts";
import { type ChildProcess, startLimited } from "./spawn.ts";

type Report = (error: Error | null, stdout: string | Buffer, stderr: string | Buffer) => void;

function collect(file: string, args: unknown[], given: Options | undefined, report: Report | undefined): ChildProcess {
  const command = toCommand(file, args, { encoding: "utf8", maxBuffer: DEFAULT_MAX_BUFFER, ...given, stdio: "pipe" });
  checkMaxBuffer(command.maxBuffer);
  const { encoding, maxBuffer, killSignal } = command;
  const shown = [file, ...args].join(" ");
  let failure: Error | undefined;
  const stop = (child: ChildProcess): void => {
    child.stdout?.destroy();
    child.stderr?.destroy();
    child.kill(killSignal);
  };
  const child = startLimited(command, stop, "close");
  const outputs = (["stdout", "stderr"] as const).map((name) => {
    const stream = child[name];
    const chunks: (string | Buffer)[] = [];
    let room = maxBuffer ?? Infinity;
    if (encoding && Buffer.isEncoding(encoding)) stream?.setEncoding(encoding);
    // The program may set an encoding on the stream itself.
    stream?.on("data", (chunk: string | Buffer) => {
      const size = typeof chunk === "string" ? Buffer.byteLength(chunk, stream.readableEncoding!) : chunk.length;
      chunks.push(size <= room ? chunk : chunk.slice(0, Math.max(0, room)));
      if ((room -= size) >= 0) return;
      failure ??= rangeError("ERR_CHILD_PROCESS_STDIO_MAXBUFFER", `${name} maxBuffer length exceeded`);
      stop(child);
    });
    return () =>
      stream?.readableEncoding || (!stream && Buffer.isEncoding(encoding))
        ? chunks.join("")
        : Buffer.concat(chunks as Buffer[]);
  });
  const finish = (code?: int | null, signal?: string | null): void => {
    const [stdout, stderr] = outputs.map((join) => join());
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

function toReport(callback: unknown): Report | undefined {
  if (callback !== undefined && callback !== null) requireFunction(callback, "callback");
  return (callback ?? undefined) as Report | undefined;
}

export function execFile(file: string, args?: unknown, options?: unknown, callback?: unknown): ChildProcess {
  if (typeof args === "function") [args, options, callback] = [undefined, undefined, args];
  else if (args && typeof args === "object" && !Array.isArray(args))
    [args, options, callback] = [undefined, args, options];
  else if (args !== undefined && typeof args !== "object") throw invalidType("args", "of type object", args);
  if (typeof options === "function") [options, callback] = [undefined, options];
  requireObject(options ?? {}, "options");
  return collect(file, (args ?? []) as unknown[], options as Options, toReport(callback));
}

export function exec(line: string, options?: unknown, callback?: unknown): ChildProcess {
  if (typeof options === "function") [options, callback] = [undefined, options];
  return collect(line, [], withShell(line, options as Options), toReport(callback));
}

for (const run of [exec, execFile]) {
  const value = (first: string, ...rest: unknown[]): Promise<object> => {
    const { promise, resolve, reject } = Promise.withResolvers<object>();
    const report: Report = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: (run as Callable)(first, ...rest, report) });
  };
  Object.defineProperty(value, "name", { value: run.name });
  definePromisified(run, value);
}
