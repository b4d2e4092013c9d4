// dns.Resolver in its two forms, and the functions of the modules, which use a resolver that they share.
import { invalidType, requireFunction, requireString } from "../../host/errors.ts";
import { invalidValue } from "../internal/errors.ts";
import { type Answered, Queries, type ResolverOptions } from "./queries.ts";

const TYPES_BY_METHOD = {
  resolve4: "A",
  resolve6: "AAAA",
  resolveAny: "ANY",
  resolveCaa: "CAA",
  resolveCname: "CNAME",
  resolveMx: "MX",
  resolveNaptr: "NAPTR",
  resolveNs: "NS",
  resolvePtr: "PTR",
  resolveSoa: "SOA",
  resolveSrv: "SRV",
  resolveTlsa: "TLSA",
  resolveTxt: "TXT",
};

type Method = keyof typeof TYPES_BY_METHOD | "resolve" | "reverse";
type Start = (queries: Queries, name: string, argument: unknown, callback: Answered) => void;

const kQueries = Symbol("queries");

function toType(type: unknown = "A"): string {
  if (typeof type !== "string") throw invalidType("rrtype", "of type string", type);
  if (Object.values(TYPES_BY_METHOD).includes(type)) return type;
  throw invalidValue("rrtype", type);
}

/** `argument` is what may come between the name and the callback. */
const STARTS: [string, Start][] = [
  ["resolve", (queries, name, type, callback) => queries.resolve(name, toType(type), false, callback)],
  ["reverse", (queries, name, _, callback) => queries.reverse(name, callback)],
  ...Object.entries(TYPES_BY_METHOD).map(([method, type]): [string, Start] => [
    method,
    (queries, name, options, callback) => queries.resolve(name, type, !!(options as { ttl?: unknown })?.ttl, callback),
  ]),
];

class ResolverBase {
  [kQueries]: Queries;

  constructor(options?: ResolverOptions) {
    this[kQueries] = new Queries(options);
  }

  cancel(): void {
    this[kQueries].cancel();
  }

  getServers(): string[] {
    return this[kQueries].getServers();
  }

  setServers(servers: unknown): void {
    this[kQueries].setServers(servers);
  }

  setLocalAddress(first: unknown, second?: unknown): void {
    this[kQueries].setLocalAddress(first, second);
  }
}

export class Resolver extends ResolverBase {}
export const PromiseResolver = class Resolver extends ResolverBase {};

let shared = new Queries(undefined);

/** Queries that are under way go on with the servers that they had. */
export function setServers(servers: unknown): void {
  const queries = new Queries(undefined);
  queries.setServers(servers);
  shared = queries;
}

export function getServers(): string[] {
  return shared.getServers();
}

function withCallback(start: Start, queries: Queries, [name, argument, callback]: unknown[]): void {
  if (typeof argument === "function") [argument, callback] = [undefined, argument];
  requireString(name, "name");
  requireFunction(callback, "callback");
  start(queries, name, argument, callback);
}

function withPromise(start: Start, queries: Queries, [name, argument]: unknown[]): Promise<unknown> {
  requireString(name, "name");
  const { promise, resolve, reject } = Promise.withResolvers();
  try {
    start(queries, name, argument, (error, result) => (error ? reject(error) : resolve(result)));
  } catch (error) {
    if (error instanceof TypeError) throw error;
    reject(error);
  }
  return promise;
}

/** Gives the class its methods, and returns the same as functions. */
function defineMethods(
  prototype: object,
  run: (start: Start, queries: Queries, args: unknown[]) => unknown,
): Record<Method, Callable> {
  const functions: Indexable = {};
  for (const [name, start] of STARTS) {
    const value = function (this: ResolverBase, ...args: unknown[]): unknown {
      return run(start, this[kQueries], args);
    };
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
    functions[name] = (...args: unknown[]): unknown => run(start, shared, args);
  }
  return functions as Record<Method, Callable>;
}

export const callbackFunctions = defineMethods(Resolver.prototype, withCallback);
export const promiseFunctions = defineMethods(PromiseResolver.prototype, withPromise);
