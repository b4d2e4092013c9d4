// node:util.
export { TextDecoder, TextEncoder } from "../web/encoding.ts";
export { callbackify, debuglog, debuglog as debug, deprecate, inherits, promisify } from "./util/functions.ts";
export {
  _extend,
  aborted,
  convertProcessSignalToExitCode,
  default,
  format,
  formatWithOptions,
  getCallSites,
  inspect,
  isArray,
  isDeepStrictEqual,
  markPromiseAsHandled,
  MIMEParams,
  MIMEType,
  toUSVString,
} from "./util/module.ts";
export { parseArgs } from "./util/parse-args.ts";
export { stripVTControlCharacters, styleText } from "./util/style.ts";
export { default as types } from "./util/types.ts";
export { parseEnv } from "./util/env.ts";
export { diff } from "./util/diff.ts";
export { getSystemErrorMap, getSystemErrorMessage, getSystemErrorName } from "./util/system-errors.ts";
