// node:dns/promises. This is only a table, so that a program gets no more than the files whose names it imports.
export * from "./codes.ts";
export { getDefaultResultOrder, setDefaultResultOrder } from "./lookup.ts";
export { lookup, lookupService } from "./promised-lookup.ts";
export * from "./promises-module.ts";
export { default } from "./promises-module.ts";
export { getServers, PromiseResolver as Resolver, setServers } from "./resolver.ts";
