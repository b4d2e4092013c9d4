// What a key leads to, along the prototypes that the flow has seen.
import { Attr } from "../../layout/kinds.ts";
import { isStaticCell, type Key, Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { cellIn, join, joinAll, NOTHING, type Prediction, type Site, UNKNOWN } from "./prediction.ts";

/** How many objects one lookup may search. */
const MAX_HOLDERS = 24;

/** What reading `key` gives on the objects of one site. */
export function lookUp(flow: Flow, site: Site, key: Key, receiver: Prediction): Prediction {
  const holders = [site];
  let found = NOTHING;
  for (const holder of holders) {
    const own = ownValue(flow, holder, key, receiver);
    const protos = own ? [] : flow.read(holder.proto).sites;
    if (protos.length === 0) found = join(found, own ?? valueAtChainEnd(flow, holder, key));
    for (const proto of protos) if (!holders.includes(proto)) holders.push(proto);
    if (holders.length > MAX_HOLDERS) return join(found, UNKNOWN);
  }
  return found;
}

function ownValue(flow: Flow, site: Site, key: Key, receiver: Prediction): Prediction | undefined {
  if (site.isOpaque) return UNKNOWN;
  const own = flow.read(site.field(key));
  if (own !== NOTHING) return site.keys || site.instanceOf ? join(own, strayValue(flow, site, key)) : own;
  const getter = site.getters.get(key);
  if (getter)
    return joinAll(flow.read(getter).sites.map(({ func }) => (func ? flow.callFunc(func, receiver, []) : UNKNOWN)));
  return site.builtin?.cell.cell === "builtin" ? lookUpBuiltin(flow, site.builtin.cell.name, key) : undefined;
}

function valueAtChainEnd(flow: Flow, site: Site, key: Key): Prediction {
  const root = flow.builtin(site.type === Type.Function ? "FunctionPrototype" : "ObjectPrototype");
  const inherited = ownValue(flow, root, key, site.prediction)!;
  return join(inherited, join(flow.read(site.elements), strayValue(flow, site, key)));
}

export function strayValue(flow: Flow, site: Site, key: Key): Prediction {
  return flow.withHint(flow.read(cellIn(flow.strayStores, key)), site.field(key).hint);
}

function lookUpBuiltin(flow: Flow, name: string, key: Key): Prediction {
  const property = flow.world.builtinProperty(name, key);
  if (!property) return name === "globalObject" ? UNKNOWN : flow.read(flow.builtin("ObjectPrototype").field(key));
  if (!(property.attrs & Attr.Accessor)) return flow.ofConstant(property.value);
  return isStaticCell(property.value, "closure")
    ? flow.ofHint(flow.world.func(property.value.name).info.returnHint)
    : UNKNOWN;
}
