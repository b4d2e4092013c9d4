// The iteration protocol as generated code sees it.
//
// An open iteration is a source, a method and a position. The method is the iterator's `next`, or else one of
// the marks below, for what the runtime can step with no call and no result object.
#pragma once
#include "cell.h"

// The source is the array, typed array or string itself.
#define STEPS_BY_INDEX HOLE
// The source is a built-in iterator that has no `return`: over a Map or a Set, or over an array or a string.
#define STEPS_TABLE ((Value)0x22)
#define STEPS_SEQUENCE ((Value)0x32)
// The source is a generator.
#define STEPS_GENERATOR ((Value)0x42)

INLINE bool needs_closing(Value method) { return method - STEPS_BY_INDEX > STEPS_SEQUENCE - STEPS_BY_INDEX; }

// Grows whenever a protector is emptied. So a set of protectors that was full at this count is full still.
extern uint64_t protector_epoch;
extern uint64_t array_iteration_checked_at;

bool rt_iterates_plainly(Value iterable), rt_iterates_by_index(Value iterable), rt_array_iteration_is_intact(void);
Value rt_iteration_source(Value iterable, bool plainly), rt_iteration_method(Value source, bool plainly);
// The second of these gives the hole at the end, and otherwise what `rt_iteration_value` finds the value in. It has
// work to do only after a call of `next`, and is apart so that fast code can inline that call.
Value rt_iteration_step(Value source, Value method, int64_t position);
Value rt_iteration_result(Value result, Value method);
Value rt_iteration_value(Value result, Value method, int64_t position);
void rt_iteration_close(Value source, Value method), rt_iteration_abandon(Value source, Value method);

// These give the value itself. A generator may instead give a KIND_VALUES cell that holds the result object
// which a `yield*` passed on.
Value rt_step_table(Value iterator), rt_step_generator(Value generator);
struct Coroutine;
Value rt_finish_generator_step(struct Coroutine *coroutine, Value value);

INLINE bool is_stepped_value(Value result, Value method) {
  return method == STEPS_GENERATOR ? !has_kind(result, KIND_VALUES) : method == STEPS_TABLE || method == STEPS_SEQUENCE;
}
