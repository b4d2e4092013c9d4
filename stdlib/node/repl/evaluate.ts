// The REPL's own `eval`.
import { Script } from "../vm/script.ts";
import { constants } from "../vm.ts";
import type { REPLServer } from "./server.ts";
import { isUnfinished, isValidSyntax, wrapAwaiting } from "./syntax.ts";

export const REPL_MODE_SLOPPY = Symbol("repl-sloppy");
export const REPL_MODE_STRICT = Symbol("repl-strict");

export type Finish = (error?: unknown, ...result: unknown[]) => void;
export type Evaluator = (code: string, context: object, file: string, finish: Finish) => void;

/** An `eval` gives this to ask for another line. */
export class Recoverable extends SyntaxError {
  constructor(readonly err?: unknown) {
    super();
  }
}

function compile(code: string, isStrict: boolean, filename: string): Script {
  const text = isStrict ? `"use strict"; void 0;\n${code}` : code;
  const importModuleDynamically = constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  return new Script(text, { filename, lineOffset: isStrict ? -1 : 0, importModuleDynamically });
}

/** Input that starts with a brace is an object if it can be one. */
function asExpression(code: string): string {
  const wrapped = `(${code.trim()})\n`;
  return /^\s*\{/.test(code) && !/;\s*$/.test(code) && isValidSyntax(wrapped) ? wrapped : code;
}

export function evaluate(repl: REPLServer, code: string, context: object, file: string, finish: Finish): void {
  if (code === "\n") return finish(null);
  const plain = asExpression(code);
  const awaiting = wrapAwaiting(plain);
  let script: Script;
  try {
    script = compile(awaiting ?? plain, repl.replMode === REPL_MODE_STRICT, file);
  } catch (error) {
    return finish(isUnfinished(code) ? new Recoverable(error) : error);
  }
  let result: unknown;
  try {
    const options = { displayErrors: false };
    result = repl.useGlobal ? script.runInThisContext(options) : script.runInContext(context, options);
  } catch (error) {
    return repl._fail(error);
  }
  if (awaiting === undefined) return finish(null, result);
  const outcome = (result as Promise<{ value: unknown } | undefined>).then(
    (holder) => finish(null, holder?.value),
    (error) => repl._fail(error),
  );
  repl._holdInput(outcome);
}
