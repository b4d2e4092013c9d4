// process.stdin.
import type { Readable } from "../stream.ts";
import { Input, TerminalInput } from "./input.ts";

export const stdin: Readable = $isTerminal(0) ? new TerminalInput(0) : new Input(0);

export function openStdin(): Readable {
  return stdin.resume();
}
