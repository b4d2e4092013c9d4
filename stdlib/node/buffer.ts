// node:buffer.
export { atob, btoa } from "../web/base64.ts";
export { Blob, File } from "../web/fetch/blob.ts";
export { resolveObjectURL } from "../web/url/object-urls.ts";
export { Buffer } from "./buffer/buffer.ts";
export {
  constants,
  default,
  INSPECT_MAX_BYTES,
  isAscii,
  isUtf8,
  kMaxLength,
  kStringMaxLength,
  transcode,
} from "./buffer/module.ts";
