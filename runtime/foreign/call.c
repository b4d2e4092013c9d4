// Calls between JavaScript and a library's C functions.
//
// Both targets pass integers and pointers alike, keep doubles in registers of their own, and let a callee ignore extra
// arguments. So one type of function serves for all.
#include "generated/intrinsics/foreign.h"
#include "number/bigint.h"
#include "object/typed_array.h"
#include "system/loop.h"
#include "system/system.h"
#include "text/text.h"
#include <stdlib.h>

#define MAX_ARGUMENTS 10
#define CALLBACK_WORDS 7
// A library does not check the stack, and a callback must have room to start catching exceptions.
#define STACK_NEEDED (64 * 1024)
#define MAX_DRAINED 16

// As Returns, in stdlib/node/foreign/library.ts.
enum { RETURNS_VOID, RETURNS_INT, RETURNS_WORD, RETURNS_TEXT, RETURNS_BIG_INT, RETURNS_DOUBLE };

typedef struct Call {
  int64_t address, returns;
  // While this is on the stack, these keep the bytes that they point at alive and in place.
  int64_t words[MAX_ARGUMENTS];
  double last;
} Call;

static int64_t word_of(Value value) {
  if (is_number(value)) return is_int(value) ? unbox_int(value) : 0;
  if (!is_cell(value)) return value == TRUE_VALUE;
  if (is_string(value)) return (int64_t)string_to_c(value);
  if (is_bigint(value)) return (int64_t)rt_to_bigint64(value);
  if (is_typed_array(value)) return (int64_t)as_view(value)->data;
  int64_t address = unbox_int(rt_get(value, ATOM(address), NULL));
  if (address == 0) rt_throw_error(ERROR_TYPE_PLAIN, "A library's object was used after it was freed");
  return address;
}

static void prepare(Call *call, int64_t address, int64_t returns, Value args) {
  *call = (Call){.address = address, .returns = returns};
  for (uint32_t i = 0; i < as_array(args)->length && i < MAX_ARGUMENTS; i++) {
    Value argument = dense_element(args, i);
    call->words[i] = word_of(argument);
    call->last = is_number(argument) ? unbox_number(argument) : 0;
  }
}

// A double comes back as its bits. The ellipsis makes the call right for a variadic function too.
INLINE int64_t invoke(const Call *call) {
  const int64_t *w = call->words;
#define INVOKE(type)                                                                                                   \
  ((type (*)(int64_t, ...))call->address)(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], call->last)
  return call->returns == RETURNS_DOUBLE ? (int64_t)bits_of_double(INVOKE(double)) : INVOKE(int64_t);
}

static Value box_result(int64_t returns, int64_t word) {
  if (returns == RETURNS_INT) return box_int32((int32_t)word);
  if (returns == RETURNS_WORD) return box_int(word);
  if (returns == RETURNS_BIG_INT) return rt_bigint_from_int64(word);
  if (returns == RETURNS_DOUBLE) return box_number(purify(double_of_bits(word)));
  return returns == RETURNS_TEXT && word ? rt_string_from_c((const char *)word) : UNDEFINED;
}

// The frame of the innermost call into a library.
static void *calling_frame;

Value rt_call_foreign(int64_t address, int64_t returns, Value args) {
  if ((uintptr_t)__builtin_frame_address(0) < rt_stack_limit + STACK_NEEDED) rt_throw_stack_overflow();
  Call call;
  prepare(&call, address, returns, args);
  void *outer = calling_frame;
  calling_frame = __builtin_frame_address(0);
  int64_t result = invoke(&call);
  calling_frame = outer;
  Value boxed = box_result(returns, result);
  __asm__ volatile("" : : "r"(&call), "g"(args) : "memory");
  return boxed;
}

typedef struct CallWork {
  Work work;
  Call call;
  uint64_t (*drain)(void);
  int64_t result, drained[MAX_DRAINED];
  int drained_count;
} CallWork;

static void run_call(Work *work) {
  CallWork *job = (CallWork *)work;
  job->result = invoke(&job->call);
  for (uint64_t word; job->drain && (word = job->drain());) {
    if (job->drained_count < MAX_DRAINED) job->drained[job->drained_count++] = (int64_t)word;
  }
}

static Value finish_call(Work *work) {
  CallWork *job = (CallWork *)work;
  Value items = new_empty_array(KIND_ARRAY_ANY);
  rt_append(items, box_result(job->call.returns, job->result));
  for (int i = 0; i < job->drained_count; i++) rt_append(items, box_int(job->drained[i]));
  free(job);
  return items;
}

int64_t rt_start_foreign_call(int64_t address, int64_t returns, Value args, int64_t drain) {
  Call call;
  prepare(&call, address, returns, args);
  CallWork *job = system_allocate(sizeof *job);
  *job = (CallWork){.work = {.run = run_call, .finish = finish_call}, .call = call, .drain = (uint64_t (*)(void))drain};
  return loop_submit(&job->work);
}

#define EACH_SLOT_OF(X, row) X(row, 0) X(row, 1) X(row, 2) X(row, 3) X(row, 4) X(row, 5) X(row, 6) X(row, 7)
#define EACH_SLOT(X) EACH_SLOT_OF(X, 0) EACH_SLOT_OF(X, 1) EACH_SLOT_OF(X, 2) EACH_SLOT_OF(X, 3) EACH_SLOT_OF(X, 4)

// An array. The standard library makes each of its callbacks once, so the slots are never reused.
static ROOT Value callbacks;

// The upper half of an `int` argument is arbitrary. No address has bits above the 48th, so without them both are exact.
static Value box_word(int64_t word) { return box_int(word & (((int64_t)1 << 48) - 1)); }

// A library need not keep frame pointers, so a stack trace is led past its frames for as long as the callback runs.
__attribute__((noinline)) static int64_t call_back(int slot, const int64_t words[CALLBACK_WORDS]) {
  void *volatile *frame = __builtin_frame_address(0);
  void *caller = frame[0];
  frame[0] = calling_frame;
  Value args[CALLBACK_WORDS];
  for (int i = 0; i < CALLBACK_WORDS; i++) args[i] = box_word(words[i]);
  Value result = rt_call(dense_element(callbacks, slot), UNDEFINED, CALLBACK_WORDS, args);
  frame[0] = caller;
  return word_of(result);
}

#define DEFINE_ENTRY(row, column)                                                                                      \
  static int64_t entry_##row##column(int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f, int64_t g) {    \
    return call_back(8 * row + column, (int64_t[]){a, b, c, d, e, f, g});                                              \
  }
#define LIST_ENTRY(row, column) entry_##row##column,
EACH_SLOT(DEFINE_ENTRY)

int64_t rt_foreign_callback(Value callback) {
  static void *const entries[] = {EACH_SLOT(LIST_ENTRY)};
  if (!callbacks) callbacks = new_empty_array(KIND_ARRAY_ANY);
  uint32_t slot = as_array(callbacks)->length;
  if (slot == sizeof entries / sizeof *entries) system_fail("too many callbacks from libraries");
  rt_append(callbacks, callback);
  return (int64_t)entries[slot];
}
