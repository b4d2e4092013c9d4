// The default export of node:dns.
import * as codes from "./codes.ts";
import {
  ADDRCONFIG,
  ALL,
  getDefaultResultOrder,
  lookup,
  lookupService,
  lookupHolder,
  setDefaultResultOrder,
  V4MAPPED,
} from "./lookup.ts";
import promises from "./promises-module.ts";
import { callbackFunctions, getServers, Resolver, setServers } from "./resolver.ts";

const dns = {
  lookup,
  lookupService,
  Resolver,
  getDefaultResultOrder,
  setDefaultResultOrder,
  getServers,
  setServers,
  ADDRCONFIG,
  ALL,
  V4MAPPED,
  ...codes,
  ...callbackFunctions,
  promises,
};

lookupHolder.module = dns;

export default dns;
