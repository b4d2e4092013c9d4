// CommonJS and JSON as an ES module sees them.
import type { ReadyModule } from "../../../layout/dynamic.ts";
import { commonJsExport } from "../../es/module/commonjs.ts";
import { createNamespace } from "../../es/module/namespace.ts";
import { ModuleRecord } from "../../es/module/record.ts";

/** As in Node, importers get the values that the properties had when `load` returned. */
export function presentExports(url: string, names: readonly string[], load: () => unknown): ReadyModule<ModuleRecord> {
  const sorted = [...new Set(["default", ...names])].toSorted();
  let values: unknown[] = [];
  const run = (): void => {
    const exports = load();
    values = sorted.map((name) =>
      name === "default" || name === "module.exports" ? exports : commonJsExport(exports, name),
    );
  };
  const record = new ModuleRecord(run, "module", "", []);
  const namespace = createNamespace(sorted, (index) => values[index]);
  return { url, record: () => record, namespace: () => namespace, variableExports: [] };
}
