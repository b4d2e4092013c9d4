// How values flow from `exports` to `require`, through the hooks of stdlib/es/module.
//
// A module's record is a site. Its fields are its `module` object, its `require` and,
// under each request's own text, the record that the request leads to.
import type { Func, Inst } from "../ir/ir.ts";
import { isStaticCell, type Key, Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { joinAll, NOTHING, type Prediction, type Site, UNKNOWN } from "./prediction.ts";
import { call } from "./calls.ts";
import { getProperty } from "./properties.ts";

type Model = (flow: Flow, args: readonly Prediction[]) => Prediction;

function partOf(flow: Flow, records: Prediction, key: Key): Prediction {
  return joinAll(records.sites.map((record) => flow.read(record.field(key))));
}

function constantText(inst: Inst | undefined): string | undefined {
  return typeof inst?.aux.value === "string" ? inst.aux.value : undefined;
}

function replacesExports(flow: Flow, body: Func): boolean {
  const isReplacement = ({ op, aux }: Inst): boolean => op === "SetProperty" && aux.key === "exports";
  return flow.world.moduleOf(body).funcs.some(({ blocks }) => blocks.some(({ insts }) => insts.some(isReplacement)));
}

const newModule: Model = (flow) => {
  const [, , body, kind] = flow.inst.args;
  const setUp = (record: Site): void => {
    if (kind.aux.value !== "commonjs" || !isStaticCell(body.aux.value)) return;
    const [module, require] = [flow.site({}, Type.OtherObject), flow.site({}, Type.Function)];
    require.requiresFor = record;
    require.elements.value = UNKNOWN;
    // Where the first object is replaced, leaving it out keeps a lone exported class or function exact.
    if (!replacesExports(flow, flow.world.func(body.aux.value.name)))
      module.field("exports").value = flow.site({}, Type.OtherObject).prediction;
    record.field("module").value = module.prediction;
    record.field("require").value = require.prediction;
  };
  return flow.site(flow.inst, Type.OtherObject, setUp).prediction;
};

function exportsOf(flow: Flow, records: Prediction): Prediction {
  const isLoadable = (record: Site): boolean => record.field("module").value !== NOTHING;
  return records.sites.every(isLoadable) ? partOf(flow, partOf(flow, records, "module"), "exports") : UNKNOWN;
}

const addRequest: Model = (flow, [records, , , , recordFunction]) => {
  const target = recordFunction ? call(flow, recordFunction, NOTHING, []) : UNKNOWN;
  for (const record of records.sites) flow.write(record.field(constantText(flow.inst.args[3])!), target);
  return NOTHING;
};

const MODELS = new Map<string, Model>([
  ["newModule", newModule],
  ["addRequest", addRequest],
  ["moduleObject", (flow, [records]) => partOf(flow, records, "module")],
  ["requireFunction", (flow, [records]) => partOf(flow, records, "require")],
  ["loadCommonJs", (flow, [records]) => exportsOf(flow, records)],
  ["commonJsExport", (flow, [exports]) => getProperty(flow, exports, constantText(flow.inst.args[3])!)],
]);

function required(flow: Flow, record: Site): Prediction {
  const specifier = flow.inst.op === "Call" ? constantText(flow.inst.args[2]) : undefined;
  const targets = specifier === undefined ? UNKNOWN : flow.read(record.field(`require ${specifier}`));
  return targets.unknown ? UNKNOWN : exportsOf(flow, targets);
}

/** Undefined if the callee is neither one of the hooks nor a module's `require`. */
export function callLoader(flow: Flow, callee: Site, args: readonly Prediction[]): Prediction | undefined {
  if (callee.requiresFor) return required(flow, callee.requiresFor);
  return callee.builtin && MODELS.get(callee.builtin.label)?.(flow, args);
}
