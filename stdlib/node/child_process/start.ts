// Starting a child, whether or not the parent waits for it.
import { invalidValue, plainError, typeError } from "../internal/errors.ts";
import { closeDescriptor, setNonBlocking } from "../system/calls.ts";
import { listenForEndings } from "./endings.ts";
import type { Command } from "./options.ts";

/** A number is a descriptor of the parent's. */
type Source = "pipe" | "ignore" | int;

export interface Started {
  /** Or a negated errno. */
  readonly pid: int;
  /** The parent's end of each pipe, which does not block; -1 where there is none. */
  readonly pipes: int[];
}

function toSource(given: unknown, index: int): Source {
  const item = given ?? (index < 3 ? "pipe" : "ignore");
  if (item === "pipe" || item === "overlapped" || item === "ipc" || (typeof item === "number" && item < 0))
    return "pipe";
  if (item === "ignore") return item;
  if (item === "inherit") return index;
  if (typeof item === "string")
    throw typeError(
      "ERR_INVALID_SYNC_FORK_INPUT",
      `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: '${item}'`,
    );
  const stream = item as { fd?: unknown; _handle?: { fd?: unknown } };
  const fd = typeof item === "number" ? item : (stream.fd ?? stream._handle?.fd);
  if (typeof fd === "number" && fd === (fd | 0) && fd >= 0) return fd;
  throw invalidValue("stdio", item);
}

export function toSources(stdio: unknown): Source[] {
  const isKind = ["pipe", "overlapped", "ignore", "inherit"].includes(stdio as string);
  const items = isKind ? [stdio, stdio, stdio] : stdio || [];
  if (!Array.isArray(items)) throw invalidValue("stdio", stdio);
  if (items.indexOf("ipc") !== items.lastIndexOf("ipc"))
    throw plainError("ERR_IPC_ONE_PIPE", "Child process can have only one IPC pipe");
  return Array.from({ length: Math.max(3, items.length) }, (_, index) => toSource(items[index], index));
}

/** `prepare` sees the parent's ends of the pipes before the child exists. */
export function start(command: Command, sources: Source[], prepare?: (pipes: int[]) => void): Started {
  const pipes = sources.map(() => -1);
  let failure = 0;
  const descriptors = sources.map((source, index) => {
    if (typeof source === "number") return source;
    if (source === "ignore" && index > 2) return -1;
    const ends = Int32Array.of(-1, -1);
    const result = source === "ignore" ? (ends[1] = $openNullDevice()) : $openSocketPair(ends);
    if (result < 0) failure = result;
    else if (source === "pipe") setNonBlocking((pipes[index] = ends[0]));
    return ends[1];
  });
  if (failure === 0) prepare?.(pipes);
  listenForEndings();
  const { file, args, envPairs, cwd, detached, uid, gid } = command;
  const pid =
    failure ||
    $spawn(file, args, envPairs, (cwd as string) || undefined, descriptors, !!detached, uid ?? -1, gid ?? -1);
  descriptors.forEach((fd, index) => typeof sources[index] !== "number" && fd >= 0 && closeDescriptor(fd));
  return { pid, pipes };
}

export function closePipes(pipes: int[]): void {
  for (const fd of pipes) if (fd >= 0) closeDescriptor(fd);
}
