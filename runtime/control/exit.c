// Side exits: from a fast version's raw words to generic frames, which are then run innermost first.
//
// An exit's program is a list of numbers, which src/emit/exits.ts writes. A "position" in it counts from 1, through
// the values and then the objects that the exit makes. An optional one may be 0.
//
//   counts   of the values, and of the objects
//   values   for each, an `ExitValue` and what that says follows it
//   objects  for each: an `ExitObject`, the position of what describes it, a count, and that many positions
//   then     whether a check has failed; an optional counter; the optional frame of the outermost function; and an
//            optional array with a kind, for an exit that the array's narrower kind caused
//   frames   a count, then for each, outermost first: the position of its code, its entry, 1 + the slot for the result
//            of the next frame or else 0, the optional `this` if that is a `new`, a count, and that many slots and
//            positions
#include "control/exit.h"
#include "control/stats.h"
#include "object/shape.h"
#include "system/system.h"

#define MAX_EXIT_WORDS 0x10000
// Exits that come less than this far apart are thick. The wait counts calls and iterations.
#define THICK_MILLISECONDS 0.0005
#define EXITS_PER_SAMPLE 128
#define BACKOFF_STEPS 20000

uint64_t rt_exit_words[MAX_EXIT_WORDS];
const uint8_t *rt_exit_program;
ROOT Value rt_odd_result;

static Value box_raw(uint64_t word, unsigned form) {
  if (likely(form == EXIT_VALUE_BOXED)) return word;
  bool is_odd = (form == EXIT_VALUE_INT_RESULT && word == (uint64_t)ODD_INT) ||
                (form == EXIT_VALUE_DOUBLE_RESULT && word == ODD_DOUBLE_BITS) ||
                (form == EXIT_VALUE_BOOLEAN_RESULT && word == MARK_ODD_BOOLEAN);
  if (is_odd) return rt_odd_result;
  if (form == EXIT_VALUE_DOUBLE || form == EXIT_VALUE_DOUBLE_RESULT) return box_number(purify(double_of_bits(word)));
  if (form == EXIT_VALUE_BOOLEAN || form == EXIT_VALUE_BOOLEAN_RESULT) return box_bool(word);
  return form == EXIT_VALUE_INT32 ? box_int32(word) : box_int(form == EXIT_VALUE_UINT32 ? (uint32_t)word : word);
}

static Value read_constant(const uint8_t **at, unsigned form) {
  if (form == EXIT_VALUE_SMALL) return read_varint(at);
  if (form == EXIT_VALUE_BOXED_INT32) return box_int32(read_varint(at));
  const uint8_t *start = *at;
  if (form == EXIT_VALUE_WIDE) {
    Value word;
    *at += sizeof word;
    return *(Value *)__builtin_memcpy(&word, start, sizeof word);
  }
  int32_t distance;
  *at += sizeof distance;
  return (Value)start + *(int32_t *)__builtin_memcpy(&distance, start, sizeof distance);
}

static Value make_unborn(const Shape *typed, unsigned count, const Value *fields) {
  Value object = object_allocate(shape_root(typed->proto, KIND_OBJECT, typed->words, 0));
  for (unsigned i = 0; i < count; i++) rt_define(object, typed->keys[i], fields[i], NULL);
  return object;
}

static Value make(unsigned what, Value description, unsigned count, const Value *parts) {
  if (what == EXIT_OBJECT_OBJECT) return rt_new_object((Shape *)description, parts);
  if (what == EXIT_OBJECT_UNBORN) return make_unborn((Shape *)description, count, parts);
  if (what == EXIT_OBJECT_ARRAY) return rt_new_array(description, count, parts);
  if (what == EXIT_OBJECT_CLOSURE) return new_closure((const Code *)description, parts[0]);
  if (what == EXIT_OBJECT_CHOICE) return parts[0] == TRUE_VALUE ? parts[1] : parts[2];
  Value env = rt_new_values(count, 0);
  __builtin_memcpy(as_storage(env)->items, parts, count * sizeof(Value));
  return env;
}

static void note_exit(Backoff *backoff) {
  if (!backoff || ++backoff->exits % EXITS_PER_SAMPLE != 0) return;
  double now = system_milliseconds();
  if (now - backoff->since < EXITS_PER_SAMPLE * THICK_MILLISECONDS) backoff->wait = BACKOFF_STEPS;
  backoff->since = now;
}

#define NEXT_VALUE() values[read_varint(&at)]

// One frame that has been filled, and those inside it, which are still to be read.
typedef struct Pending {
  const ResumableCode *code;
  Value *frame, self;
  unsigned entry, result_slot, inner_count;
  const uint8_t *inner;
  const Value *values;
} Pending;

static Value run_frames(const uint8_t *at, const Value *values, unsigned count, Value *given, bool is_loop);

INLINE void run_inner(Pending outer) {
  if (outer.inner_count == 0) return;
  Value result = run_frames(outer.inner, outer.values, outer.inner_count, NULL, false);
  if (outer.result_slot) outer.frame[outer.result_slot - 1] = outer.self && !is_object(result) ? outer.self : result;
}

// For an inlined function with a `try`, which has had no handler so far.
__attribute__((noinline)) static Value run_under_handler(Pending outer) {
  Resumable *body = outer.code->body;
  Value *frame = outer.frame;
  return GUARDED(frame, (run_inner(outer), body(frame, outer.entry)), body(frame, (int)frame[FRAME_HANDLER]));
}

// `given` is the frame that the outermost function has already, if it has one. A loop's is filled but not run.
static Value run_frames(const uint8_t *at, const Value *values, unsigned count, Value *given, bool is_loop) {
  const ResumableCode *code = (const ResumableCode *)NEXT_VALUE();
  unsigned entry = read_varint(&at), result_slot = read_varint(&at);
  Value self = NEXT_VALUE();
  Value own_frame[given ? 1 : code->frame_size], *frame = given ? given : own_frame;
  for (unsigned slots = read_varint(&at); slots > 0; slots--) {
    unsigned slot = read_varint(&at);
    frame[slot] = NEXT_VALUE();
  }
  Pending outer = {code, frame, self, entry, result_slot, count - 1, at, values};
  if (code->has_handlers && !given) return run_under_handler(outer);
  run_inner(outer);
  return is_loop ? entry : code->body(frame, entry);
}

// Gives the rest of the program. It is out of line because in a recursion each level may exit, and keeps what
// `run_exit` has on the stack.
__attribute__((noinline)) static const uint8_t *read_values(const uint8_t *at, Value *values, unsigned value_count,
                                                            unsigned last) {
  const uint64_t *raw = rt_exit_words;
  values[0] = 0;
  for (unsigned position = 1; position <= value_count; position++) {
    unsigned form = *at++;
    values[position] = form < EXIT_VALUE_ADDRESS ? box_raw(*raw++, form) : read_constant(&at, form);
  }
  for (unsigned position = value_count + 1; position <= last; position++) {
    unsigned what = *at++;
    Value description = NEXT_VALUE();
    unsigned count = read_varint(&at);
    Value parts[count + 1];
    for (unsigned i = 0; i < count; i++) parts[i] = NEXT_VALUE();
    values[position] = make(what, description, count, parts);
  }
  return at;
}

INLINE Value run_exit(Backoff *backoff, bool is_loop) {
  const uint8_t *at = rt_exit_program;
  unsigned value_count = read_varint(&at), last = value_count + read_varint(&at);
  Value values[1 + last];
  at = read_values(at, values, value_count, last);
  if (*at++) note_exit(backoff);
  ExitCounter *counter = (ExitCounter *)NEXT_VALUE();
  if (counter) rt_count_exit(counter);
  Value *outer_frame = (Value *)NEXT_VALUE();
  Value narrow_array = NEXT_VALUE();
  if (narrow_array) rt_widen_elements(narrow_array, *at++);
  unsigned frame_count = read_varint(&at);
  return run_frames(at, values, frame_count, outer_frame, is_loop);
}

// These give the function's result, and the entry to go on from. `backoff` may be NULL.
Value rt_exit_function(Backoff *backoff) { return run_exit(backoff, false); }
int64_t rt_exit_loop(Backoff *backoff) { return run_exit(backoff, true); }

int64_t rt_result_as_int(Value result) { return is_int(rt_odd_result = result) ? unbox_int(result) : ODD_INT; }
int64_t rt_result_as_bool(Value result) {
  return is_boolean(rt_odd_result = result) ? result == TRUE_VALUE : MARK_ODD_BOOLEAN;
}
double rt_result_as_double(Value result) {
  return is_number(rt_odd_result = result) ? unbox_number(result) : double_of_bits(ODD_DOUBLE_BITS);
}
