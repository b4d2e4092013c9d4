// Walks over a Map or a Set, which may change meanwhile.
#include "collection/table.h"

// The slots in stdlib/es/collection/iterator.ts.
typedef struct TableIterator {
  Header header;
  Value overflow;
  Value collection; // undefined once the iterator is done
  Value entries, position, yields;
} TableIterator;

// Where a position in entries that the table has since replaced lies in its present ones.
COLD static uint32_t current_position(const Table *table, Value entries, uint32_t position) {
  unsigned width = width_of(table);
  for (; entries != table->entries; entries = rt_item(entries, 0)) {
    if (!is_cell(entries)) return width; // everything that had been visited was cleared
    uint32_t before = position;
    for (uint32_t at = width; at < before; at += width) position -= rt_item(entries, at) == HOLE ? width : 0;
  }
  return position;
}

// A cache that evicts its oldest entry asks for the first again and again, so the table remembers where that is.
__attribute__((noinline)) static uint32_t skip_deleted(Table *table, uint32_t position) {
  bool is_first = position <= (uint32_t)table->start || position == width_of(table);
  if (position < (uint32_t)table->start) position = (uint32_t)table->start;
  while (position < (uint32_t)table->end && rt_item(table->entries, position) == HOLE) position += width_of(table);
  if (is_first) table->start = box_int32(position);
  return position < (uint32_t)table->end ? position : 0;
}

INLINE uint32_t seek(Table *table, Value seen, uint32_t position) {
  if (unlikely(seen != table->entries)) position = current_position(table, seen, position);
  if (position >= (uint32_t)table->end) return 0;
  return likely(rt_item(table->entries, position) != HOLE) ? position : skip_deleted(table, position);
}

int64_t rt_seek_entry(Value collection, Value seen, int64_t position) {
  return seek((Table *)collection, seen, position);
}

Value rt_step_table(Value object) {
  TableIterator *iterator = (TableIterator *)object;
  if (unlikely(iterator->collection == UNDEFINED)) return HOLE;
  Table *table = (Table *)iterator->collection;
  uint32_t position = seek(table, iterator->entries, (uint32_t)iterator->position), width = width_of(table);
  if (unlikely(position == 0)) {
    iterator->collection = iterator->entries = UNDEFINED;
    return HOLE;
  }
  if (unlikely(iterator->entries != table->entries)) gc_store(&iterator->entries, table->entries);
  iterator->position = box_int32(position + width);
  Value key = rt_item(table->entries, position), value = rt_item(table->entries, position + width - 1);
  if (iterator->yields == box_int32(YIELDS_ENTRIES)) return new_entry(key, value);
  return iterator->yields == box_int32(YIELDS_KEYS) ? key : value;
}

Value rt_step_table_or(Value iterator, Value end) {
  Value value = rt_step_table(iterator);
  return value == HOLE ? end : value;
}

int64_t table_steps_left(Value iterator) {
  Value collection = ((TableIterator *)iterator)->collection;
  return collection == UNDEFINED ? 0 : (uint32_t)((Table *)collection)->size;
}

void rt_for_each_entry(Value collection, Value callback, Value self) {
  Table *table = (Table *)collection;
  Entry *entry = as_function(callback)->code->call;
  unsigned width = width_of(table);
  Value entries = table->entries;
  for (uint32_t position = width; (position = seek(table, entries, position)); position += width) {
    entries = table->entries;
    entry(callback, self, 3, rt_item(entries, position + width - 1), rt_item(entries, position), collection);
  }
}
