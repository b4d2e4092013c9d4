// The option `displayErrors` of node:vm: the stack of an error that a script makes and throws starts with its line.
import type { Origin } from "../../../layout/dynamic.ts";
import { Kind } from "../../../layout/kinds.ts";

const FIRST_FRAME = /\n {4}at (?:.* \()?(.*):(-?\d+):(-?\d+)\)?$/m;
const shown = new WeakSet<object>();

export function showSourceLine(thrown: unknown, { path, text, lineOffset = 0, columnOffset = 0 }: Origin): void {
  const error = thrown as Error & { code?: unknown };
  if ($kindOf(error) !== Kind.Error || shown.has(error) || typeof error.stack !== "string") return;
  const [, file, lineText, columnText] = FIRST_FRAME.exec(error.stack) ?? [];
  const index = Number(lineText) - lineOffset - 1;
  const line = file === path && error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT" ? text.split(/\r?\n/)[index] : undefined;
  if (line === undefined) return;
  const made = Math.max(0, Number(columnText) - 1 - (index === 0 ? columnOffset : 0));
  const column = /\bthrow\s*$/.exec(line.slice(0, made))?.index ?? made;
  shown.add(error);
  Reflect.set(error, "stack", `${path}:${lineText}\n${line}\n${" ".repeat(column)}^\n\n${error.stack}`);
}
