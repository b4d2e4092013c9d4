// Sorting for the rest of the library. The algorithm is in runtime/collection/merge_sort.c.

/** Sorts the first `count` items stably. */
export function mergeSort(items: Values, count: int, compare: Callable): void {
  $mergeSort(items, count, compare);
}
