// node:dns.
import { getDefaultResultOrder, lookup, setDefaultResultOrder } from "./dns/lookup.ts";
import { PROMISIFIED } from "./util/promisified.ts";
import promises from "./dns/promises.ts";

export { getDefaultResultOrder, lookup, promises, setDefaultResultOrder };
export const [ADDRCONFIG, ALL, V4MAPPED] = [
  $systemFlag("AI_ADDRCONFIG"),
  $systemFlag("AI_ALL"),
  $systemFlag("AI_V4MAPPED"),
];
export const [NODATA, NOTFOUND] = ["ENODATA", "ENOTFOUND"];

Object.defineProperty(lookup, PROMISIFIED, { value: promises.lookup });

export default {
  lookup,
  getDefaultResultOrder,
  setDefaultResultOrder,
  ADDRCONFIG,
  ALL,
  V4MAPPED,
  NODATA,
  NOTFOUND,
  promises,
};
