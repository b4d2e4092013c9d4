// node:v8. There is no V8 here, so this has only what makes sense of any heap.
import * as serialization from "./v8/serialization.ts";

export * from "./v8/serialization.ts";

export function getHeapStatistics(): object {
  const [used, total, limit] = [$heapUsed(), $heapAllowed(), $heapLimit()];
  return {
    total_heap_size: total,
    total_heap_size_executable: 0,
    total_physical_size: used,
    total_available_size: limit - used,
    used_heap_size: used,
    heap_size_limit: limit,
    external_memory: 0,
  };
}

/** The heap is one space. */
export function getHeapSpaceStatistics(): object[] {
  const [used, total] = [$heapUsed(), $heapAllowed()];
  return [
    {
      space_name: "old_space",
      space_size: total,
      space_used_size: used,
      space_available_size: total - used,
      physical_space_size: used,
    },
  ];
}

export const startupSnapshot = { isBuildingSnapshot: (): boolean => false };

export default { ...serialization, getHeapStatistics, getHeapSpaceStatistics, startupSnapshot };
