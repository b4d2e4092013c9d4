// node:url.
export { URLSearchParams } from "../web/url/search-params.ts";
export { URL } from "../web/url/url.ts";
export { domainToASCII, domainToUnicode, urlToHttpOptions } from "./url/convert.ts";
export { fileURLToPath, fileURLToPathBuffer, pathToFileURL } from "./url/convert.ts";
export { URLPattern } from "./url/linked.ts";
export { format, parse, resolve, resolveObject, Url } from "./url/legacy.ts";
export { default } from "./url/module.ts";
