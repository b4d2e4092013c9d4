// `vm.Script`, and the functions that run one at once.
import type { Entry, Environment, Origin } from "../../../layout/dynamic.ts";
import { requireCompiler } from "../../es/dynamic.ts";
import { notImplemented, requireString } from "../../host/errors.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { requireBoolean, requireIntegerIn, requireObject } from "../internal/errors.ts";
import { type ContextOptions, createContext, environmentOf } from "./context.ts";
import { interrupt, withTimeout } from "./deadline.ts";
import { showSourceLine } from "./display.ts";
import { cachedDataFor, type CompileOptions, describeCachedData, readOrigin, referrerFor } from "./options.ts";

interface RunOptions {
  readonly timeout?: unknown;
  readonly displayErrors?: unknown;
  readonly breakOnSigint?: unknown;
  readonly contextName?: unknown;
  readonly contextOrigin?: unknown;
  readonly contextCodeGeneration?: unknown;
  readonly microtaskMode?: unknown;
}

type Options = (CompileOptions & RunOptions) | string | undefined;

const withFilename = (options: Options): CompileOptions & RunOptions =>
  typeof options === "string" ? { filename: options } : { ...options };

function readRunOptions(options: RunOptions = {}): { timeout: number | undefined; displayErrors: boolean } {
  requireObject(options, "options");
  const { timeout, displayErrors = true, breakOnSigint = false } = options;
  if (timeout !== undefined) requireIntegerIn(timeout, "options.timeout", 1, 2 ** 32 - 1);
  requireBoolean(displayErrors, "options.displayErrors");
  requireBoolean(breakOnSigint, "options.breakOnSigint");
  if (breakOnSigint) throw notImplemented("The option breakOnSigint");
  return { timeout, displayErrors };
}

function contextOptionsOf(options: RunOptions = {}): ContextOptions {
  requireObject(options, "options");
  const { contextName: name, contextOrigin: origin, contextCodeGeneration: codeGeneration, microtaskMode } = options;
  if (name !== undefined) requireString(name, "options.contextName");
  if (origin !== undefined) requireString(origin, "options.contextOrigin");
  return { name, origin, codeGeneration, microtaskMode };
}

export class Script {
  readonly #origin: Origin;
  readonly #referrer: object;
  /** Its code for the program's own global scope, and for any other. */
  readonly #entries = new Map<boolean, Entry>();
  declare sourceMapURL: string | undefined;

  constructor(code: unknown, given: Options = {}) {
    const options = typeof given === "string" ? { filename: given } : given;
    requireObject(options, "options");
    const text = `${code}`;
    this.#origin = readOrigin(text, options, "evalmachine.<anonymous>");
    this.#referrer = referrerFor(this.#origin, options, () => this);
    Object.assign(this, describeCachedData(text, options));
    requireCompiler().compiler.checkScript(this.#origin);
    this.sourceMapURL = /\/\/[#@] sourceMappingURL=(\S+)\s*$/.exec(text)?.[1];
  }

  #run(environment: Environment, options: RunOptions | undefined): unknown {
    const { timeout, displayErrors } = readRunOptions(options);
    const hasOwnGlobal = environment.scope !== undefined;
    if (!this.#entries.has(hasOwnGlobal))
      this.#entries.set(
        hasOwnGlobal,
        requireCompiler().compiler.compileScript(this.#origin, { hasOwnGlobal, isInterruptible: true }),
      );
    const entry = this.#entries.get(hasOwnGlobal)!;
    try {
      return withTimeout(timeout, () => entry({ ...environment, referrer: this.#referrer }));
    } catch (error) {
      if (displayErrors) showSourceLine(error, this.#origin);
      throw error;
    }
  }

  runInThisContext(options?: RunOptions): unknown {
    return this.#run({ interrupt }, options);
  }

  runInContext(context: unknown, options?: RunOptions): unknown {
    return this.#run(environmentOf(context), options);
  }

  runInNewContext(sandbox?: unknown, options?: RunOptions): unknown {
    return this.runInContext(createContext(sandbox, contextOptionsOf(options)), options);
  }

  createCachedData(): Buffer {
    return cachedDataFor(this.#origin.text);
  }
}

export function createScript(code: unknown, options?: Options): Script {
  return new Script(code, options);
}

export function runInThisContext(code: unknown, given?: Options): unknown {
  const options = typeof given === "string" ? { filename: given } : given;
  return new Script(code, options).runInThisContext(options as RunOptions | undefined);
}

export function runInContext(code: unknown, context: unknown, given?: Options): unknown {
  environmentOf(context);
  const options = withFilename(given);
  return new Script(code, options).runInContext(context, options);
}

export function runInNewContext(code: unknown, sandbox?: unknown, given?: Options): unknown {
  const options = withFilename(given);
  return runInContext(code, createContext(sandbox, contextOptionsOf(options)), options);
}
