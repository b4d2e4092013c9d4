// Side exits: from a fast version's raw words to generic frames, which are then run innermost first.
//
// An exit's program is a list of numbers, which src/emit/exits.ts writes. A "value" in it is a position
// among the words, followed by the objects that the exit makes; an "optional" is 1 + that, or 0.
//
//   words    count, then each one's representation
//   objects  count, then for each: what it is, a value that describes it, a count, and that many values
//   widen    an optional array and a kind, for an exit that the array's narrower kind caused
//   frames   count, then for each: its code (a value), its entry, the optional slot for the result of the
//            frame before, the optional `this` if that was a `new`, a count, and that many slots and values
#include "fast.h"
#include "object/shape.h"
#include "system/system.h"

#define MAX_EXIT_WORDS 0x10000
// Exits that come less than this far apart are thick. The wait counts calls and iterations.
#define THICK_MILLISECONDS 0.0005
#define EXITS_PER_SAMPLE 128
#define BACKOFF_STEPS 20000

volatile uint64_t rt_exit_words[MAX_EXIT_WORDS];
ROOT Value rt_odd_result;

enum { MAKE_OBJECT, MAKE_UNBORN, MAKE_ARRAY, MAKE_ENV, MAKE_CLOSURE };

static Value box_word(uint64_t word, unsigned rep) {
  return rep == REP_VALUE    ? word
         : rep == REP_INT    ? box_int(word)
         : rep == REP_DOUBLE ? box_number(double_of_bits(word))
                             : box_bool(word);
}

static Value make_unborn(const Shape *typed, unsigned count, const Value *fields) {
  Value object = object_allocate(shape_root(typed->proto, KIND_OBJECT, typed->words, 0));
  for (unsigned i = 0; i < count; i++) rt_define(object, typed->keys[i], fields[i], NULL);
  return object;
}

static Value make(unsigned what, Value description, unsigned count, const Value *parts) {
  if (what == MAKE_OBJECT) return rt_new_object((Shape *)description, parts);
  if (what == MAKE_UNBORN) return make_unborn((Shape *)description, count, parts);
  if (what == MAKE_ARRAY) return rt_new_array(description, count, parts);
  if (what == MAKE_CLOSURE) return new_closure((const Code *)description, parts[0]);
  Value env = rt_new_values(count, 0);
  __builtin_memcpy(as_storage(env)->items, parts, count * sizeof(Value));
  return env;
}

// With `loop_frame`, the last frame is that one, and is filled but not run.
static Value run_exit(const uint16_t *at, Value *loop_frame) {
  unsigned count = *at++;
  Value values[count + at[count]];
  for (unsigned i = 0; i < count; i++) values[i] = box_word(rt_exit_words[i], *at++);
  for (unsigned objects = *at++; objects > 0; objects--) {
    unsigned what = *at++, description = *at++, part_count = *at++;
    Value parts[part_count + 1];
    for (unsigned i = 0; i < part_count; i++) parts[i] = values[*at++];
    values[count++] = make(what, values[description], part_count, parts);
  }
  if (at[0]) rt_widen_elements(values[at[0] - 1], at[1]);
  at += 2;

  Value result = UNDEFINED;
  for (unsigned frames = *at++; frames > 0; frames--) {
    const ResumableCode *code = (const ResumableCode *)values[*at++];
    unsigned entry = *at++, result_slot = *at++, self = *at++;
    bool is_loop = frames == 1 && loop_frame;
    Value own_frame[is_loop ? 1 : code->frame_size], *frame = is_loop ? loop_frame : own_frame;
    if (self && !is_object(result)) result = values[self - 1];
    if (result_slot) frame[result_slot - 1] = result;
    for (unsigned slots = *at++; slots > 0; slots--, at += 2) frame[at[0]] = values[at[1]];
    if (is_loop) return entry;
    result = code->body(frame, entry);
  }
  return result;
}

static void note_exit(Backoff *backoff) {
  if (!backoff || ++backoff->exits % EXITS_PER_SAMPLE != 0) return;
  double now = system_milliseconds();
  if (now - backoff->since < EXITS_PER_SAMPLE * THICK_MILLISECONDS) backoff->wait = BACKOFF_STEPS;
  backoff->since = now;
}

Value rt_exit_function(const uint16_t *program, Backoff *backoff) {
  note_exit(backoff);
  return run_exit(program, NULL);
}

int rt_exit_loop(const uint16_t *program, Value *frame, Backoff *backoff) {
  note_exit(backoff);
  return (int)run_exit(program, frame);
}

int64_t rt_result_as_int(Value result) { return is_int(rt_odd_result = result) ? unbox_int(result) : ODD_INT; }
int64_t rt_result_as_bool(Value result) { return is_boolean(rt_odd_result = result) ? result == TRUE_VALUE : ODD_BOOL; }
double rt_result_as_double(Value result) {
  return is_number(rt_odd_result = result) ? unbox_number(result) : double_of_bits(ODD_DOUBLE_BITS);
}
