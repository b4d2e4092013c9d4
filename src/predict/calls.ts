// How values flow through calls and `new`.
import type { Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { callLoader } from "./commonjs.ts";
import { isUnseen } from "./containers.ts";
import type { Flow } from "./flow.ts";
import type { Linker } from "./idioms.ts";
import { callLibrary, constructBuiltin } from "./library-calls.ts";
import { lookUp } from "./lookup.ts";
import { cellIn, join, joinAll, narrow, NOTHING, type Prediction, type Site, UNKNOWN } from "./prediction.ts";
import { getProperty } from "./properties.ts";

/** A method of an object that the flow has lost may be any function that is kept under its key. */
export function callByName(flow: Flow, args: readonly Prediction[]): void {
  const { op, aux } = flow.inst.args[0];
  if (flow.frozen || op !== "GetProperty" || flow.world.isBuiltinKey(aux.key!)) return;
  for (const { func } of flow.read(cellIn(flow.methodsByKey, aux.key!)).sites) if (func) flow.callUnseen(func, args);
}

function link(
  flow: Flow,
  { derived, base, keysOfBase }: Linker,
  self: Prediction,
  args: readonly Prediction[],
): Prediction {
  const given = (input: Inst): Prediction => (input.op === "This" ? self : (args[input.aux.index!] ?? NOTHING));
  for (const site of given(derived).sites) {
    if (!site.func) continue;
    flow.write(flow.prototypeSite(site.func).proto, getProperty(flow, given(base), "prototype"));
    for (const key of keysOfBase) flow.write(site.field(key), given(base));
  }
  return UNKNOWN;
}

export function call(
  flow: Flow,
  callee: Prediction,
  self: Prediction,
  args: readonly Prediction[],
  rest?: Prediction,
): Prediction {
  const results = callee.sites.map((site) => {
    const linker = site.func && flow.summary(site.func).linker;
    if (linker) return link(flow, linker, self, args);
    if (site.func) return flow.callFunc(site.func, receiversOf(flow, site, self), args, rest);
    const loaded = callLoader(flow, site, args);
    return loaded ?? (site.builtin ? callLibrary(flow, site, self, rest ? [...args, rest] : args) : NOTHING);
  });
  if (!isUnseen(callee)) return joinAll(results);
  flow.escape(args);
  return joinAll([...results, UNKNOWN]);
}

/** In `object.method()`, each method gets only the objects that have it. */
function receiversOf(flow: Flow, method: Site, self: Prediction): Prediction {
  const [callee, receiver] = flow.inst.args;
  if (flow.inst.op !== "Call" || callee.op !== "GetProperty" || callee.args[0] !== receiver || self.sites.length < 2)
    return self;
  const holders = self.sites.filter(
    (site) => site.isOpaque || lookUp(flow, site, callee.aux.key!, site.prediction).sites.includes(method),
  );
  return holders.length === 0 ? self : { ...self, sites: holders };
}

export function construct(
  flow: Flow,
  callee: Prediction,
  newTarget: Prediction,
  args: readonly Prediction[],
  rest?: Prediction,
): Prediction {
  const isSuperCall = flow.inst.args[0] !== flow.inst.args[1];
  const results = callee.sites.map((site) => {
    const targets = isSuperCall ? newTarget.sites : [site];
    const instances = (type?: Type): Prediction =>
      joinAll(targets.map(({ func }) => (func ? flow.instanceSite(func, type).prediction : UNKNOWN)));
    if (site.builtin)
      return isSuperCall
        ? instances(site.builtin.label === "ArrayConstructor" ? Type.Array : Type.OtherObject)
        : constructBuiltin(flow, site, args);
    if (!site.func) return NOTHING;
    if (site.func.info.role === "function")
      return join(instances(), narrow(flow.callFunc(site.func, instances(), args, rest), Type.Object));
    // A base class's constructor returns the instances of all its subclasses; this call gets only its own.
    const made = flow.callFunc(site.func, isSuperCall ? newTarget : site.prediction, args, rest);
    const own = made.sites.filter(({ instanceOf }) => !instanceOf || targets.some(({ func }) => func === instanceOf));
    if (own.some(({ isOpaque }) => isOpaque)) return instances();
    return joinAll([...own.map((each) => each.prediction), made.unknown ? UNKNOWN : NOTHING]);
  });
  if (!isUnseen(callee)) return joinAll(results);
  flow.escape(args);
  return joinAll([...results, UNKNOWN]);
}
