// `vm.compileFunction`.
import { requireCompiler } from "../../es/dynamic.ts";
import { requireString } from "../../host/errors.ts";
import { requireArray, requireObject } from "../internal/errors.ts";
import { environmentOf } from "./context.ts";
import { interrupt } from "./deadline.ts";
import { type CompileOptions, describeCachedData, readOrigin, referrerFor } from "./options.ts";

interface FunctionOptions extends CompileOptions {
  readonly parsingContext?: unknown;
  readonly contextExtensions?: unknown;
}

const IDENTIFIER = /^[$_\p{ID_Start}][$\p{ID_Continue}]*$/u;

export function compileFunction(code: unknown, parameters: unknown = [], options: FunctionOptions = {}): object {
  requireString(code, "code");
  requireArray(parameters, "params");
  parameters.forEach((name, index) => requireString(name, `params[${index}]`));
  if (!parameters.every((name) => IDENTIFIER.test(name as string)))
    throw new SyntaxError("Arg string terminates parameters early");
  requireObject(options, "options");
  const { parsingContext, contextExtensions = [] } = options;
  const origin = readOrigin(code, options, "");
  const cachedData = describeCachedData(code, options);
  const outer = parsingContext === undefined ? { interrupt } : environmentOf(parsingContext, "options.parsingContext");
  requireArray(contextExtensions, "options.contextExtensions");
  contextExtensions.forEach((extension, index) => requireObject(extension, `options.contextExtensions[${index}]`));

  // Each extension is the object of a `with` around the function.
  const extensions = contextExtensions.toReversed();
  const scopes = extensions.map(() => ({ bindings: [["%with", "hidden"] as const] }));
  const surroundings = { scopes, hasOwnGlobal: parsingContext !== undefined, isInterruptible: true };
  const entry = requireCompiler().compileBody(parameters as string[], origin, surroundings);
  const referrer = referrerFor(origin, options, () => made);
  const made = entry({ ...outer, referrer, access: (index) => extensions[index] }) as object;
  return Object.assign(made, cachedData);
}
