// node:repl.
import { publicModules as builtinModules } from "./repl/context.ts";
import { Recoverable, REPL_MODE_SLOPPY, REPL_MODE_STRICT } from "./repl/evaluate.ts";
import { REPLServer, writer } from "./repl/server.ts";
import { isValidSyntax } from "./repl/syntax.ts";

export { builtinModules, isValidSyntax, Recoverable, REPL_MODE_SLOPPY, REPL_MODE_STRICT, REPLServer, writer };

export function start(...args: ConstructorParameters<typeof REPLServer>): REPLServer {
  return new REPLServer(...args);
}

export default {
  start,
  writer,
  REPLServer,
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  isValidSyntax,
  builtinModules,
};
