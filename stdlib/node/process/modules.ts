// What `process` knows of modules.
import { mainModule as findMainModule } from "../../es/module/commonjs.ts";
import { notImplemented, requireString } from "../../host/errors.ts";
import { isBuiltin } from "../module/builtins.ts";
import { createRequire } from "../module/create-require.ts";

export const mainModule = findMainModule();

/** The build links a module that a file asks for by a constant name. */
export function getBuiltinModule(id: unknown): unknown {
  requireString(id, "id");
  if (!isBuiltin(id)) return undefined;
  const require = createRequire("/") as Callable & { resolve(id: string): string };
  try {
    require.resolve(id);
  } catch {
    throw notImplemented(`Reaching ${id} by a computed name`);
  }
  return require(id);
}
