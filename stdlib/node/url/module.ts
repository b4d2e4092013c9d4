// The object that `require("node:url")` gives.
import { URLSearchParams } from "../../web/url/search-params.ts";
import { URL } from "../../web/url/url.ts";
import { unimplemented } from "../internal/errors.ts";
import * as convert from "./convert.ts";
import * as legacy from "./legacy.ts";

export const URLPattern = unimplemented("URLPattern");
export const fileURLToPathBuffer = unimplemented("url.fileURLToPathBuffer");

export default { ...legacy, URL, URLPattern, URLSearchParams, ...convert, fileURLToPathBuffer };
