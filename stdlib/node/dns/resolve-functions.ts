// The queries of node:dns, which go to the shared resolver.
import { callbackFunctions } from "./resolver.ts";

export const { resolve, resolve4, resolve6, resolveAny, resolveCaa, resolveCname, resolveMx, resolveNaptr } =
  callbackFunctions;
export const { resolveNs, resolvePtr, resolveSoa, resolveSrv, resolveTlsa, resolveTxt, reverse } = callbackFunctions;
