// What runtime code that keeps tables outside the heap needs from the collector.
#pragma once
#include "heap/heap.h"
#include "system/system.h"

// A growable list in malloc's memory. The collector does not read it.
typedef struct WordList {
  uintptr_t *items;
  size_t count, capacity;
} WordList;

void list_grow(WordList *list);
INLINE void list_push(WordList *list, uintptr_t item) {
  if (unlikely(list->count == list->capacity)) list_grow(list);
  list->items[list->count++] = item;
}

INLINE bool in_heap(uintptr_t word) { return word - HEAP_BASE < HEAP_RESERVED; }
