// The object that `require("node:url")` gives.
import { URLSearchParams } from "../../web/url/search-params.ts";
import { URL } from "../../web/url/url.ts";
import * as convert from "./convert.ts";
import * as legacy from "./legacy.ts";
import { URLPattern } from "./linked.ts";

export default { ...legacy, URL, URLPattern, URLSearchParams, ...convert };
