// The storage of dense arrays. Private to the files that implement arrays.
#pragma once
#include "generated/intrinsics/array.h"
#include "object/object.h"

// The narrowest kind of array that can hold the value.
INLINE unsigned kind_for(Value value) {
  return is_int(value) ? KIND_ARRAY_INT : is_number(value) ? KIND_ARRAY_DOUBLE : KIND_ARRAY_ANY;
}

// The word that stands for a value in an array whose kind can hold it.
INLINE Value element_word(unsigned kind, Value value) {
  return kind == KIND_ARRAY_ANY   ? value
         : kind == KIND_ARRAY_INT ? (Value)unbox_int(value)
                                  : bits_of_double(unbox_number(value));
}

INLINE void note_elements_written(const Array *array, size_t from, size_t count) {
  if (array->header.kind == KIND_ARRAY_ANY) gc_barrier_range(array->elements + from, count);
}

void fill_words(Value *words, size_t count, Value word);

// Replaces `removed` elements at `start` by `added` words, which the caller must write before it allocates.
void array_make_gap(Array *array, uint32_t start, uint32_t removed, uint32_t added);
void array_drop_front(Array *array, uint32_t count);
void array_truncate(Array *array, uint32_t length);
