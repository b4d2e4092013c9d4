// The options of a REPL, which may also be given one by one.
import { notImplemented } from "../../host/errors.ts";
import { processObject } from "../../host/process/process.ts";
import { invalidValue } from "../internal/errors.ts";
import type { Options as LineOptions } from "../readline/interface.ts";
import type { Evaluator } from "./evaluate.ts";

export interface Options extends LineOptions {
  eval?: Evaluator;
  useColors?: boolean;
  useGlobal?: boolean;
  ignoreUndefined?: boolean;
  writer?: (value: unknown) => string;
  replMode?: symbol;
  handleError?: (error: unknown) => unknown;
}

export function readOptions([first, stream, evaluator, useGlobal, ignoreUndefined, replMode]: unknown[]): Options {
  const listed = { prompt: first, stream, eval: evaluator, useGlobal, ignoreUndefined, replMode };
  const options: Indexable = typeof first === "object" && first !== null ? { ...first } : listed;
  if (options.domain !== undefined) throw invalidValue("options.domain", options.domain, "is no longer supported");
  if (options.breakEvalOnSigint) throw notImplemented("The option breakEvalOnSigint");
  if (!options.input && !options.output) {
    const both = (options.stream ?? options.socket ?? processObject) as Indexable;
    [options.input, options.output] = [both.stdin ?? both, both.stdout ?? both];
  }
  const output = options.output as { isTTY?: boolean; getColorDepth?(): int };
  options.terminal = Boolean(options.terminal ?? output.isTTY);
  options.useColors ??= options.terminal && output.isTTY === true && (output.getColorDepth?.() ?? 4) > 2;
  return options as unknown as Options;
}
