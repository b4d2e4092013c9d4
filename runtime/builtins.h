// The parts of the built-ins that emitted code has inline or calls by name. Part of ingot.h.
#pragma once
#include "control/iterate.h"
#include "control/unwind.h"
#include "number/data_view.h"

// `frame` is on the stack, and moves to the heap when the function first stops.
Value rt_start_generator(const ResumableCode *code, Value *frame, Value callee);
Value rt_start_async_function(const ResumableCode *code, Value *frame);

// Runs a function from its start to where it first stops, in a frame on the stack.
INLINE Value run_first_stretch(const ResumableCode *code, Value *frame) {
  frame[FRAME_SUSPENSION] = box_int32(SUSPENSION_DONE);
  return run_resumable(code, frame, 0);
}

// These give the promise of an async function whose first stretch has ended, or has thrown.
Value rt_follow_first_stretch(const ResumableCode *code, const Value *frame, Value stopped_with);
Value rt_reject_first_stretch(void);

#define START_ASYNC_FUNCTION(code, frame)                                                                              \
  GUARDED(&(const Value){1}, rt_follow_first_stretch(code, frame, run_first_stretch(code, frame)),                     \
          rt_reject_first_stretch())

Value rt_box_number(double number) __attribute__((const));
INLINE bool rt_is_int(Value value) { return is_int(value); }

// An object that no index is found on, whatever the index: shapes hold no index, and only a dictionary does.
INLINE bool rt_lacks_elements(Value object) {
  return kind_of(object) == KIND_OBJECT && !(shape_of(object)->flags & SHAPE_DICTIONARY) &&
         shape_of(object)->proto == BUILTIN(ObjectPrototype) && array_chain_is_clean;
}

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
