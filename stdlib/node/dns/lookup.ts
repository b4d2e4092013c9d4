// Finding a host's addresses as the system does. Nothing here speaks to a name server itself.
import { requireFunction, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { invalidValue } from "../internal/errors.ts";
import { isIP, lookUp } from "../net/address.ts";

const ORDERS = ["verbatim", "ipv4first", "ipv6first"];
const FAMILIES: Record<string, int | undefined> = { 0: 0, 4: 4, 6: 6, IPv4: 4, IPv6: 6 };

export interface Options {
  family?: int | string;
  all?: boolean;
  order?: string;
}

export interface Address {
  address: string;
  family: int;
}

let defaultOrder = "verbatim";

export function getDefaultResultOrder(): string {
  return defaultOrder;
}

export function setDefaultResultOrder(order: string): void {
  if (!ORDERS.includes(order))
    throw invalidValue("dnsOrder", order, "must be one of: 'verbatim', 'ipv4first', 'ipv6first'");
  defaultOrder = order;
}

export function lookup(hostname: string, given: Options | int | Function | undefined, callback?: Function): void {
  if (typeof given === "function") [given, callback] = [undefined, given];
  requireString(hostname, "hostname");
  if (hostname === "") throw invalidValue("hostname", hostname, "must be a non-empty string");
  requireFunction(callback, "callback");
  const options = typeof given === "number" ? { family: given } : ((given ?? {}) as Options);
  const family = FAMILIES[options.family ?? 0];
  if (family === undefined) throw invalidValue("options.family", options.family, "must be one of: 0, 4, 6");
  const direction = [0, 1, -1][ORDERS.indexOf(options.order ?? defaultOrder)];
  const answer = (error: Error | null, addresses: string[]): unknown => {
    if (error) return callback(error);
    const found = addresses.map((address): Address => ({ address, family: isIP(address) }));
    found.sort((left, right) => direction * (left.family - right.family));
    return options.all ? callback(null, found) : callback(null, found[0].address, found[0].family);
  };
  if (isIP(hostname)) nextTick(answer, null, [hostname]);
  else lookUp(hostname, family, answer);
}
