// What a worker and its parent tell each other, apart from the program's own messages.
import type { MessagePort } from "../../web/messages/port.ts";
import type { PackedError } from "./errors.ts";

export interface ResourceLimits {
  maxYoungGenerationSizeMb: number;
  maxOldGenerationSizeMb: number;
  codeRangeSizeMb: number;
  stackSizeMb: number;
}

/** The first message to a worker. */
export interface Briefing {
  /** As internal/entries.ts names it. */
  entry: string;
  /** What `process.argv` has for the script, and after it. */
  argv: string[];
  variables: Record<string, string>;
  /** If the environment is shared: where changes to it are announced. */
  sharedEnvironment: [name: string, port: MessagePort] | undefined;
  /** What `process` is to say, whatever the system does. */
  facts: { pid: int; ppid: int; title: string };
  hasInput: boolean;
  inbox: MessagePort;
  self: {
    threadId: int;
    threadName: string;
    parentPort: MessagePort;
    workerData: unknown;
    resourceLimits: ResourceLimits;
    environmentData: Map<unknown, unknown>;
  };
}

export type Order =
  /** A chunk of null is the end. */
  { type: "input"; chunk: Uint8Array | null } | { type: "room"; fd: int } | { type: "ask"; question: "cpuUsage" };

export type Report =
  | { type: "online" }
  | { type: "error"; error: PackedError }
  | { type: "output"; fd: int; chunk: string | Uint8Array; encoding: string }
  /** The worker would like to hear when what it has written has been taken. */
  | { type: "full"; fd: int }
  | { type: "wantsInput" }
  | { type: "answer"; value: unknown };
