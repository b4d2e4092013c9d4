// The layout of a Map or a Set: the slots in stdlib/es/collection/table.ts. ordered_table.c describes the table.
#pragma once
#include "generated/intrinsics/collection.h"
#include "ingot.h"

enum { SET_WIDTH = 1, MAP_WIDTH = 2 };

typedef struct Table {
  Header header;
  Value overflow;
  Value entries; // undefined until the first insertion, and after `clear`
  Value index;
  Value size;
  Value end;   // the position after the last entry
  Value start; // all entries before this position have been deleted
} Table;

INLINE unsigned width_of(const Table *table) { return table->header.kind == KIND_MAP ? MAP_WIDTH : SET_WIDTH; }

// `[key, value]`
INLINE Value new_entry(Value key, Value value) {
  Value entry = allocate_array(KIND_ARRAY_ANY, 2);
  as_array(entry)->elements[0] = key;
  as_array(entry)->elements[1] = value;
  return entry;
}

// At most how many values a Map or Set iterator has yet to give, if the table does not grow.
int64_t table_steps_left(Value iterator);
