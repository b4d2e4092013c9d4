// node:url.
export { URLSearchParams } from "../web/url/search-params.ts";
export { URL } from "../web/url/url.ts";
export { domainToASCII, domainToUnicode, fileURLToPath, pathToFileURL, urlToHttpOptions } from "./url/convert.ts";
export { format, parse, resolve, resolveObject, Url } from "./url/legacy.ts";
export { default } from "./url/module.ts";
