// The parts of the built-ins that emitted code has inline or calls by name. Part of ingot.h.
#pragma once
#include "control/iterate.h"

// `frame` is on the stack, and moves to the heap when the function first stops.
Value rt_start_generator(const ResumableCode *code, Value *frame, Value callee);
Value rt_start_async_function(const ResumableCode *code, Value *frame);

INLINE bool rt_is_int(Value value) { return is_int(value); }

bool rt_has_property(Value object, Value key);
INLINE bool rt_has_index(Value object, int64_t index) {
  bool is_stored = is_dense_array(object) && (uint64_t)index < as_array(object)->length &&
                   (kind_of(object) != KIND_ARRAY_ANY || as_array(object)->elements[index] != HOLE);
  return likely(is_stored) || rt_has_property(object, box_int(index));
}

// An argument that the callee does not read, and which so costs no instruction.
#define UNREAD                                                                                                         \
  ({                                                                                                                   \
    Value unread_;                                                                                                     \
    __asm__ volatile("" : "=r"(unread_));                                                                              \
    unread_;                                                                                                           \
  })
