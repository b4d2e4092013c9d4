// The elements of dense arrays: their kinds, and the room at both ends of their storage.
//
// Invariant: the words before an array's first element refer to nothing, and neither do those past the
// length of a KIND_ARRAY_ANY array.
#include "heap/space.h"
#include "object/array.h"
#include <string.h>

// Up to this length, moving the elements is cheaper than keeping room in front of them.
#define MAX_MOVED 16
// Room in front is never a single word: see Array in cell.h.
#define MIN_FRONT_ROOM 2
// An outgrown storage of this many words is worth freeing early.
#define MIN_RETIRED 4096
// From this many words on, spare capacity is left to pages that the system has not provided yet.
#define MIN_UNTOUCHED (1 << 16)

Value rt_new_bytes(int64_t count) {
  size_t words = count == 0 ? 1 : (count + 7) / 8;
  Storage *storage = gc_allocate((words + 1) * sizeof(Value));
  storage->header.word = STORAGE_HEADER(words, KIND_BYTES);
  return (Value)storage;
}

void fill_words(Value *words, size_t count, Value word) {
  if (word == 0) return (void)memset(words, 0, count * sizeof(Value));
  // Four at a time, which the C compiler turns into vector stores.
  for (; count >= 4; count -= 4, words += 4) words[0] = words[1] = words[2] = words[3] = word;
  while (count > 0) words[--count] = word;
}

static uint32_t front_room(const Array *array) {
  return array->elements && is_int32(array->elements[-1]) ? (uint32_t)array->elements[-1] : 0;
}

// Moves the start of the elements by `offset` words within their storage.
static void move_start(Array *array, int64_t offset) {
  uint32_t room = front_room(array) + offset;
  array->elements += offset;
  array->capacity -= offset;
  if (room > 0) array->elements[-1] = box_int32(room);
}

INLINE void reallocate(Array *array, size_t capacity, size_t room) {
  if (unlikely(room + capacity > LIMIT_DENSE_LENGTH)) system_out_of_memory();
  bool boxed = array->header.kind == KIND_ARRAY_ANY;
  bool zeroed = boxed && capacity >= MIN_UNTOUCHED && capacity > array->length;
  size_t bytes = (1 + room + capacity) * sizeof(Value);
  Storage *storage = unlikely(zeroed) ? gc_allocate_zeroed(bytes) : gc_allocate(bytes);
  storage->header.word = STORAGE_HEADER(room + capacity, boxed ? KIND_VALUES : KIND_BYTES);
  Value *elements = storage->items + room;
  if (room > 0) {
    fill_words(storage->items, room, 0);
    elements[-1] = box_int32(room);
  }
  if (array->length > 0) memcpy(elements, array->elements, array->length * sizeof(Value));
  if (boxed && !zeroed && capacity > array->length) fill_words(elements + array->length, capacity - array->length, 0);
  if (unlikely(array->capacity >= MIN_RETIRED)) gc_retire((Value)storage_of_elements(array->elements));
  array->elements = elements;
  array->capacity = capacity;
  gc_barrier((Value *)&array->elements, (Value)storage);
}

static __attribute__((noinline)) void reallocate_with_room(Array *array, size_t capacity, size_t room) {
  reallocate(array, capacity, room);
}

// A queue's elements creep along their storage. They go back to its start once that at least doubles their room.
static __attribute__((noinline)) void reserve_in_queue(Array *array, size_t count) {
  size_t length = array->length, regained = front_room(array) - MIN_FRONT_ROOM;
  if (regained < length || count > array->capacity + regained)
    return reallocate_with_room(array, count > length * 2 ? count : length * 2, MIN_FRONT_ROOM);
  Value *old = array->elements;
  move_start(array, -(int64_t)regained);
  memcpy(array->elements, old, length * sizeof(Value));
  fill_words(old, length, 0);
  note_elements_written(array, 0, length);
}

void rt_reserve_elements(Value object, int64_t count) {
  Array *array = as_array(object);
  if (count <= array->capacity) return;
  if (unlikely(front_room(array) > 0)) return reserve_in_queue(array, count);
  int64_t grown = array->capacity < 4 ? 4 : (int64_t)array->capacity * 2;
  reallocate(array, count > grown || grown > LIMIT_DENSE_LENGTH ? count : grown, 0);
}

Value array_allocate(unsigned kind, uint32_t capacity) {
  Value array = new_empty_array(kind);
  if (capacity > 0) reallocate(as_array(array), capacity, 0);
  return array;
}

void array_truncate(Array *array, uint32_t length) {
  if (array->header.kind == KIND_ARRAY_ANY && length < array->length)
    fill_words(array->elements + length, array->length - length, 0);
  array->length = length;
}

static void move_tail(Array *array, uint32_t from, uint32_t to) {
  uint32_t count = array->length - from;
  rt_reserve_elements((Value)array, (int64_t)to + count);
  if (count > 0) memmove(array->elements + to, array->elements + from, count * sizeof(Value));
  note_elements_written(array, to, count);
  array_truncate(array, to + count);
}

void array_drop_front(Array *array, uint32_t count) {
  if (array->length - count <= MAX_MOVED) return move_tail(array, count, 0);
  if (front_room(array) + count < MIN_FRONT_ROOM) reallocate_with_room(array, array->length, MIN_FRONT_ROOM);
  if (count > 1) fill_words(array->elements, count, 0);
  move_start(array, count);
  array->length -= count;
}

static void open_front(Array *array, uint32_t count) {
  size_t length = array->length, room = front_room(array);
  if (room != count && room < (size_t)count + MIN_FRONT_ROOM)
    reallocate_with_room(array, array->capacity < length * 2 ? array->capacity : length * 2, count + length / 2);
  move_start(array, -(int64_t)count);
  array->length += count;
}

void array_make_gap(Array *array, uint32_t start, uint32_t removed, uint32_t added) {
  if (removed == added) return;
  if (start > 0 || array->length <= MAX_MOVED) move_tail(array, start + removed, start + added);
  else if (removed > added) array_drop_front(array, removed - added);
  else open_front(array, added - removed);
}

void rt_widen_elements(Value object, int64_t kind) {
  Array *array = as_array(object);
  if (!is_dense_array(object) || kind <= array->header.kind) return;
  for (uint32_t i = 0; i < array->length; i++) {
    array->elements[i] =
        kind == KIND_ARRAY_DOUBLE ? bits_of_double((double)(int64_t)array->elements[i]) : dense_element(object, i);
  }
  array->header.kind = kind;
  if (kind != KIND_ARRAY_ANY || !array->elements) return;
  fill_words(array->elements + array->length, array->capacity - array->length, 0);
  storage_of_elements(array->elements)->header.kind = KIND_VALUES;
}

INLINE void put_element(Array *array, size_t index, Value value) {
  if (unlikely(array->header.kind != KIND_ARRAY_ANY && kind_for(value) > array->header.kind))
    rt_widen_elements((Value)array, kind_for(value));
  if (array->header.kind == KIND_ARRAY_ANY) gc_store(&array->elements[index], value);
  else array->elements[index] = element_word(array->header.kind, value);
}

void rt_put_element(Value object, int64_t index, Value value) { put_element(as_array(object), index, value); }

void rt_append(Value object, Value value) {
  Array *array = as_array(object);
  if (unlikely(array->length == array->capacity)) rt_reserve_elements(object, (int64_t)array->length + 1);
  put_element(array, array->length, value);
  array->length++;
}

Value rt_new_array(int64_t kind, int count, const Value *items) {
  for (int i = 0; i < count && kind != KIND_ARRAY_ANY; i++) {
    if (kind_for(items[i]) > kind) kind = kind_for(items[i]);
  }
  Array *array = as_array(array_allocate(kind, count));
  for (int i = 0; i < count; i++) array->elements[i] = element_word(kind, items[i]);
  array->length = count;
  return (Value)array;
}
