// Guesses which accesses of properties run code, and which code.
import { type Func, type Inst, isConstant } from "../ir/ir.ts";
import { isStaticCell, type Key, keyOfConstant } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { type Cell, NOTHING, type Prediction, type Site } from "./prediction.ts";
import type { World } from "./world.ts";

const MAX_CHAIN_LENGTH = 8;
const DEFINERS_OF_ANY_KEY = new Set<Key | undefined>(["Proxy", "defineProperties", "__defineGetter__"]);

export type AccessorTable = "getters" | "setters";

/** Where the site, or else its likeliest prototype, keeps the accessors for a key. */
export function accessorCell(site: Site, table: AccessorTable, key: Key, depth = 0): Cell | undefined {
  const [proto] = site.proto.value.sites;
  const own = site[table].get(key);
  return own ?? (proto && depth < MAX_CHAIN_LENGTH ? accessorCell(proto, table, key, depth + 1) : undefined);
}

export function accessorsOf(site: Site, table: AccessorTable, key: Key): Prediction {
  return accessorCell(site, table, key)?.value ?? NOTHING;
}

/** For a call that defines a getter: what names its key. */
function definedKey(world: World, { op, args }: Inst): Inst | undefined {
  if (op !== "Call") return undefined;
  const [callee, , , key, descriptor] = args;
  if (isStaticCell(callee.aux.value) && world.labelOf(callee.aux.value.name) === "defineGetter") return key;
  // The definition may come through an alias, so any call that ends in a descriptor with a getter counts.
  const hasGetter =
    descriptor?.op === "NewObject" ? descriptor.aux.shape!.keys.includes("get") : callee.aux.key === "defineProperty";
  return hasGetter ? key : undefined;
}

function mayHaveGetter(site: Site, key: Key | undefined, depth = 0): boolean {
  if (site.hasUnknownGetters || site.isLost || site.isOpaque || site.builtin || depth > MAX_CHAIN_LENGTH) return true;
  const { unknown, sites } = site.proto.value;
  if (unknown || (key === undefined ? site.getters.size > 0 : site.getters.has(key))) return true;
  return sites.some((proto) => proto.builtin?.label !== "ArrayPrototype" && mayHaveGetter(proto, key, depth + 1));
}

/** A guess, for a read of the key, or of any. Objects that the flow has followed all along speak for themselves. */
export function mayRunGetter(flow: Flow, reader: Func, { unknown, sites }: Prediction, key: Key | undefined): boolean {
  const isPossible = !reader.source || flow.world.mayBeAccessor(key) || sites.some((site) => site.hasUnknownGetters);
  return isPossible && (unknown || sites.some((site) => mayHaveGetter(site, key)));
}

/** Node's modules make proxies and getters by the dozen, of which a program's hot code meets next to none. */
export function findAccessorKeys(world: World): ReadonlySet<Key> | "any" {
  const keys = new Set<Key>();
  const mayDefineAny = (inst: Inst): boolean => {
    const defined = definedKey(world, inst);
    if (defined && isConstant(defined)) keys.add(keyOfConstant(defined.aux.value) ?? "");
    return defined ? !isConstant(defined) : DEFINERS_OF_ANY_KEY.has(inst.aux.key);
  };
  for (const { blocks, source } of world.funcs.values()) {
    for (const { insts } of blocks) for (const inst of insts) if (mayDefineAny(inst) && source) return "any";
  }
  return keys;
}
