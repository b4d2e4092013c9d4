// `eval` and the function constructors, for text that was not known at build time. stdlib/dynamic does the work.
import type { Accessor, Environment } from "../../layout/dynamic.ts";
import type { DynamicCode } from "../dynamic/entry.ts";
import { createError } from "./error/create.ts";
import { EvalErrorPrototype } from "./error/native.ts";

let refusal = "its build saw no need for one. Build it with --eval";

export function explainNoCompiler(reason: string): void {
  refusal = reason;
}

/** It starts the compiler, if the executable has one. */
export function findCompiler(): DynamicCode | undefined {
  return $compilerEntry()?.() as DynamicCode | undefined;
}

export function requireCompiler(): DynamicCode {
  const found = findCompiler();
  if (found === undefined) throw createError(EvalErrorPrototype, `This executable has no compiler, since ${refusal}`);
  return found;
}

/** @name eval */
export function evalFunction(text: unknown): unknown {
  return typeof text === "string" ? requireCompiler().evaluate(text, {}) : text;
}

/** `surroundings` is JSON. `outer` is the environment of the calling code, if that was compiled at run time too. */
export function evalDirectly(
  args: unknown[],
  surroundings: string,
  access: Accessor,
  referrer: object,
  outer: Environment | undefined,
): unknown {
  const text = args.length > 0 ? args[0] : undefined;
  return typeof text === "string"
    ? requireCompiler().evaluate(text, { ...outer, access, referrer }, surroundings)
    : text;
}

/** `keyword` is what the function's text starts with. */
export function createFunction(keyword: string, newTarget: unknown, args: unknown[]): object {
  return requireCompiler().createFunction(keyword, newTarget, args, {});
}
