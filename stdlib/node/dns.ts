// node:dns.
import {
  ADDRCONFIG,
  ALL,
  getDefaultResultOrder,
  lookup,
  lookupService,
  V4MAPPED,
  setDefaultResultOrder,
} from "./dns/lookup.ts";
import { PROMISIFIED } from "./util/promisified.ts";
import promises from "./dns/promises.ts";

export { ADDRCONFIG, ALL, V4MAPPED, getDefaultResultOrder, lookup, lookupService, promises, setDefaultResultOrder };
export const [NODATA, NOTFOUND] = ["ENODATA", "ENOTFOUND"];

Object.defineProperty(lookup, PROMISIFIED, { value: promises.lookup });
Object.defineProperty(lookupService, PROMISIFIED, { value: promises.lookupService });

export default {
  lookup,
  lookupService,
  getDefaultResultOrder,
  setDefaultResultOrder,
  ADDRCONFIG,
  ALL,
  V4MAPPED,
  NODATA,
  NOTFOUND,
  promises,
};
