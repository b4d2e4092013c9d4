// node:dns. This is only a table, so that a program gets no more than the files whose names it imports.
export * from "./dns/codes.ts";
export { ADDRCONFIG, ALL, getDefaultResultOrder, setDefaultResultOrder, V4MAPPED } from "./dns/lookup.ts";
export { default } from "./dns/module.ts";
export { callbackLookup as lookup, callbackLookupService as lookupService } from "./dns/promised-lookup.ts";
export { default as promises } from "./dns/promises-module.ts";
export * from "./dns/resolve-functions.ts";
export { getServers, Resolver, setServers } from "./dns/resolver.ts";
