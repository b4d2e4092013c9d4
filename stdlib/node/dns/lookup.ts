// Finding a host's addresses as the system does. Nothing here speaks to a name server itself.
import { invalidType, requireFunction, requireString } from "../../host/errors.ts";
import { awaitWork } from "../../host/loop/io.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { invalidValue, missingArguments, requireBoolean, requireNumber } from "../internal/errors.ts";
import { isIP, lookUp, lookupError, toPort } from "../net/address.ts";

export const [ADDRCONFIG, ALL, V4MAPPED] = [
  $systemFlag("AI_ADDRCONFIG"),
  $systemFlag("AI_ALL"),
  $systemFlag("AI_V4MAPPED"),
];

const ORDERS = ["verbatim", "ipv4first", "ipv6first"];
const FAMILIES = new Map<unknown, int>([
  [0, 0],
  [4, 4],
  [6, 6],
  ["IPv4", 4],
  ["IPv6", 6],
]);

export interface Options {
  family?: int | string;
  hints?: int;
  all?: boolean;
  verbatim?: boolean;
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

function toOrder(order: string, name: string): string {
  if (ORDERS.includes(order)) return order;
  throw invalidValue(name, order, "must be one of: 'verbatim', 'ipv4first', 'ipv6first'");
}

export function setDefaultResultOrder(order: string): void {
  defaultOrder = toOrder(order, "dnsOrder");
}

function toSettings(given: unknown): { family: int; hints: int; all: boolean; order: string } {
  if (typeof given !== "number" && typeof given !== "object" && given !== undefined)
    throw invalidType("options", "of type object or integer", given);
  const options: Options = typeof given === "number" ? { family: given } : (given ?? {});
  const [hints, all, verbatim] = [options.hints ?? 0, options.all ?? false, options.verbatim ?? undefined];
  requireNumber(hints, "options.hints");
  if ((hints & ~(ADDRCONFIG | ALL | V4MAPPED)) !== 0) throw invalidValue("hints", hints);
  const family = FAMILIES.get(options.family ?? 0);
  if (family === undefined)
    throw invalidValue(
      typeof given === "number" ? "family" : "options.family",
      options.family,
      "must be one of: 0, 4, 6",
    );
  requireBoolean(all, "options.all");
  if (verbatim !== undefined) requireBoolean(verbatim, "options.verbatim");
  const usualOrder = verbatim === undefined ? defaultOrder : verbatim ? "verbatim" : "ipv4first";
  return { family, hints: hints | 0, all, order: toOrder(options.order ?? usualOrder, "options.order") };
}

export function lookup(hostname: unknown, given: unknown, callback?: unknown): void {
  if (typeof given === "function") [given, callback] = [undefined, given];
  if (hostname) requireString(hostname, "hostname");
  const { family, hints, all, order } = toSettings(given);
  requireFunction(callback, "callback");
  if (typeof hostname !== "string" || hostname === "")
    throw invalidValue("hostname", hostname, "must be a non-empty string");
  if (hostname.includes("\0")) throw invalidValue("hostname", hostname, "must be a string without null bytes");
  const direction = [0, 1, -1][ORDERS.indexOf(order)];
  const answer = (error: Error | null, addresses: string[]): unknown => {
    if (error) return callback(error);
    const found = addresses.map((address): Address => ({ address, family: isIP(address) }));
    found.sort((left, right) => direction * (left.family - right.family));
    return all ? callback(null, found) : callback(null, found[0].address, found[0].family);
  };
  if (isIP(hostname)) nextTick(answer, null, [hostname]);
  else lookUp(hostname, family, answer, hints);
}

export function lookupService(address: string, port: unknown, callback: unknown): void {
  if (arguments.length < 3) throw missingArguments('"address", "port", and "callback" arguments');
  if (!isIP(address)) throw invalidValue("address", address);
  const number = toPort(port, "Port");
  requireFunction(callback, "callback");
  awaitWork($startReverseLookup(`${address}`, `${number}`), (found) =>
    typeof found === "string"
      ? callback(lookupError(found, "getnameinfo", address))
      : callback(null, ...(found as string[])),
  );
}

/** node:net calls `lookup` through the module's object once that exists, since programs replace it there. */
export const lookupHolder: { module: { lookup: typeof lookup } } = { module: { lookup } };
