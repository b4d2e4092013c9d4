// node:v8. There is no V8 here, so this has only what makes sense of any heap.
import { ProcessFigure } from "../host/process/figures.ts";

export function getHeapStatistics(): object {
  const used = $processFigure(ProcessFigure.HeapBytes);
  const limit = $totalMemory();
  return {
    total_heap_size: used,
    total_heap_size_executable: 0,
    total_physical_size: used,
    total_available_size: limit - used,
    used_heap_size: used,
    heap_size_limit: limit,
    external_memory: 0,
  };
}

export const startupSnapshot = { isBuildingSnapshot: (): boolean => false };

export default { getHeapStatistics, startupSnapshot };
