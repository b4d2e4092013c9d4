// node:sea. An executable of ingot's is not one of Node's; its assets are embedded files.
import { plainError } from "./internal/errors.ts";

export function isSea(): boolean {
  return false;
}

function refuse(): never {
  const message = "Operation cannot be invoked when not in a single-executable application";
  throw plainError("ERR_NOT_IN_SINGLE_EXECUTABLE_APPLICATION", message);
}

export const [getAsset, getRawAsset, getAssetAsBlob, getAssetKeys] = [refuse, refuse, refuse, refuse];

export default { isSea, getAsset, getRawAsset, getAssetAsBlob, getAssetKeys };
