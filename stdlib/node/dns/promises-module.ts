// The default export of node:dns/promises.
import * as codes from "./codes.ts";
import { getDefaultResultOrder, setDefaultResultOrder } from "./lookup.ts";
import { lookup, lookupService } from "./promised-lookup.ts";
import { getServers, promiseFunctions, PromiseResolver as Resolver, setServers } from "./resolver.ts";

export const { resolve, resolve4, resolve6, resolveAny, resolveCaa, resolveCname, resolveMx } = promiseFunctions;
export const { resolveNaptr, resolveNs, resolvePtr, resolveSoa, resolveSrv, resolveTlsa, resolveTxt, reverse } =
  promiseFunctions;

export default {
  lookup,
  lookupService,
  Resolver,
  getDefaultResultOrder,
  setDefaultResultOrder,
  getServers,
  setServers,
  ...codes,
  ...promiseFunctions,
};
