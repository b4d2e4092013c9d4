// Which members of a union a test lets through: `value.kind === "circle"`, and `value instanceof Circle`.
//
// Without this, a store in one arm of a `switch` would seem to add its key to every member, and none would have a
// fixed shape.
import { type Func, type Inst, isConstant } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { type Key, Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { cellIn, narrow, NOTHING, type Prediction, type Site, Tag } from "./prediction.ts";

/** A field that is given more constants than this is no tag. */
const MAX_TAG_VALUES = 32;

/** A condition that tells the members of `subject` apart. */
export interface MemberTest {
  readonly subject: Inst;
  /** The tag's key. Without one, `operand` is a class. */
  readonly key?: Key;
  readonly operand: Inst;
  readonly holds: boolean;
}

function isTagValue(value: Inst | undefined): value is Inst {
  return value !== undefined && isConstant(value) && (value.type === Type.String || value.type === Type.Int);
}

export function memberTestOf({ op, args }: Inst, holds: boolean): MemberTest | undefined {
  const [left, right] = args;
  if (op === "Not") return memberTestOf(left, !holds);
  if (op === "InstanceOf") return { subject: left, operand: right, holds };
  const isTagTest = op === "StrictEqual" && left.op === "GetProperty" && isTagValue(right);
  return isTagTest ? { subject: left.args[0], key: left.aux.key, operand: right, holds } : undefined;
}

/** `value` is the instruction whose result is stored, if there is one. */
export function noteTag(flow: Flow, site: Site, key: Key, value: Inst | undefined): void {
  if (flow.frozen || !(site.keys ?? site.instanceOf)) return;
  const tag = remember(site.tags, key, () => new Tag());
  const { constants } = tag;
  if (!constants || (isTagValue(value) && constants.has(value.aux.value))) return;
  if (isTagValue(value) && constants.size < MAX_TAG_VALUES) constants.add(value.aux.value);
  else tag.constants = undefined;
  flow.wakeReaders(tag);
}

function tagMayPass(flow: Flow, site: Site, key: Key, { operand, holds }: MemberTest): boolean {
  const tag = site.tags.get(key);
  if (!tag?.constants || site.isIrregular || flow.read(cellIn(flow.strayStores, key)) !== NOTHING) return true;
  flow.read(tag);
  const mayEqual = tag.constants.has(operand.aux.value);
  return holds ? mayEqual : !mayEqual || tag.constants.size > 1;
}

/** Undefined if the flow cannot tell. */
function inherits(flow: Flow, site: Site, prototype: Site): boolean | undefined {
  const chain = new Set([site]);
  for (const holder of chain) {
    const { sites, unknown } = flow.read(holder.proto);
    if (unknown || sites.length > 1) return undefined;
    if (sites.length === 1) chain.add(sites[0]);
  }
  return site !== prototype && chain.has(prototype);
}

function classMayPass(flow: Flow, site: Site, classes: Prediction, holds: boolean): boolean {
  if (classes === NOTHING) return false;
  const func = !classes.unknown && classes.sites.length === 1 ? classes.sites[0].func : undefined;
  if (!func?.info.role.endsWith("constructor") || !(site.keys ?? site.instanceOf)) return true;
  return inherits(flow, site, flow.prototypeSite(func)) !== !holds;
}

/** What is left of `value` where the test, which is in `func`, has had its result. */
export function membersGiven(flow: Flow, func: Func, value: Prediction, test: MemberTest): Prediction {
  const mayPass = (site: Site): boolean =>
    site.type !== Type.OtherObject ||
    (test.key === undefined
      ? classMayPass(flow, site, flow.valueOf(func, test.operand), test.holds)
      : tagMayPass(flow, site, test.key, test));
  const sites = value.sites.filter(mayPass);
  if (sites.length === value.sites.length) return value;
  if (value.unknown || sites.some(({ type }) => type === Type.OtherObject)) return { ...value, sites };
  return value.type === Type.OtherObject ? NOTHING : narrow(value, ~Type.OtherObject);
}
