// node:v8. There is no V8 here, so this has only what makes sense of any heap.
import { requireString } from "../host/errors.ts";
import { plainError } from "./internal/errors.ts";
import { cachedDataVersionTag, setFlagsFromString } from "./v8/flags.ts";
import { promiseHooks } from "./v8/promise-hooks.ts";
import * as serialization from "./v8/serialization.ts";

export { cachedDataVersionTag, promiseHooks, setFlagsFromString };
export * from "./v8/serialization.ts";

/** V8's. Monitoring looks them up by name. */
const SPACES =
  "read_only new old code shared trusted shared_trusted new_large_object large_object code_large_object " +
  "shared_large_object shared_trusted_large_object trusted_large_object";

export function getHeapStatistics(): object {
  const [used, total, limit] = [$heapUsed(), $heapAllowed(), $heapLimit()];
  return {
    total_heap_size: total,
    total_heap_size_executable: 0,
    total_physical_size: used,
    total_available_size: limit - used,
    used_heap_size: used,
    heap_size_limit: limit,
    malloced_memory: 0,
    peak_malloced_memory: 0,
    does_zap_garbage: 0,
    number_of_native_contexts: 1,
    number_of_detached_contexts: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: 0,
  };
}

/** The whole heap counts as the old space. */
export function getHeapSpaceStatistics(): object[] {
  return SPACES.split(" ").map((space) => {
    const [used, total] = space === "old" ? [$heapUsed(), $heapAllowed()] : [0, 0];
    return {
      space_name: `${space}_space`,
      space_size: total,
      space_used_size: used,
      space_available_size: total - used,
      physical_space_size: used,
    };
  });
}

/** Code is in the executable, and none of it on the heap. */
export function getHeapCodeStatistics(): object {
  return {
    code_and_metadata_size: 0,
    bytecode_and_metadata_size: 0,
    external_script_source_size: 0,
    cpu_profiler_metadata_size: 0,
  };
}

/** V8 may say no for any string, so a caller relies only on a yes. */
export function isStringOneByteRepresentation(content: unknown): boolean {
  requireString(content, "content");
  return !/[\u0100-\uffff]/.test(content);
}

function needsSnapshot(): never {
  throw plainError("ERR_NOT_BUILDING_SNAPSHOT", "Operation cannot be invoked when not building startup snapshot");
}

export const startupSnapshot = {
  addDeserializeCallback: needsSnapshot,
  addSerializeCallback: needsSnapshot,
  setDeserializeMainFunction: needsSnapshot,
  isBuildingSnapshot: (): boolean => false,
};

export default {
  ...serialization,
  getHeapStatistics,
  getHeapSpaceStatistics,
  getHeapCodeStatistics,
  isStringOneByteRepresentation,
  cachedDataVersionTag,
  setFlagsFromString,
  promiseHooks,
  startupSnapshot,
};
