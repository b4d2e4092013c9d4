// Coroutines: the frames of generators and async functions, which live on the heap.
//
// A frame runs where it is, pinned by the stack, and resumable code has no barrier for its slots. Instead the
// frame's cards are dirtied as a whole: before each collection while it runs, and when it stops.
#include "control/coroutine.h"
#include "generated/intrinsics/async.h"
#include "generated/intrinsics/control.h"
#include "object/object.h"

#define DONE box_int32(SUSPENSION_DONE)

Value collection_count = INT_TAG;

INLINE Value new_coroutine(const ResumableCode *code, const Value *frame, Value state) {
  size_t bytes = sizeof(Coroutine) + code->frame_size * sizeof(Value);
  Coroutine *coroutine = bytes <= MAX_SMALL_BYTES ? gc_allocate_small(bytes) : gc_allocate(bytes);
  *coroutine = (Coroutine){{STORAGE_HEADER(bytes / sizeof(Value) - 1, KIND_VALUES)}, code, state, collection_count};
  __builtin_memcpy(coroutine->frame, frame, code->frame_size * sizeof(Value));
  return (Value)coroutine;
}

Value rt_new_coroutine(const ResumableCode *code, const Value *frame) {
  return new_coroutine(code, frame, box_int32(SUSPENSION_START));
}

void rt_clear_words(Value *frame, int64_t count) { __builtin_memset(frame, 0, count * sizeof(Value)); }

Value adopt_frame(const ResumableCode *code, const Value *frame) {
  return new_coroutine(code, frame, frame[FRAME_SUSPENSION]);
}

Value rt_start_generator(const ResumableCode *code, Value *frame, Value callee) {
  static Cache site;
  run_first_stretch(code, frame);
  Value proto = rt_get(callee, ATOM(prototype), &site);
  Value generator = rt_create_with_slots(KIND_GENERATOR, is_object(proto) ? proto : BUILTIN(GeneratorPrototype), 1);
  rt_set_slot(generator, 0, adopt_frame(code, frame));
  return generator;
}

static void dirty_frame(Coroutine *coroutine) {
  gc_barrier_range(coroutine->frame, coroutine->code->frame_size);
  coroutine->dirty_since = collection_count;
}

void coroutines_prepare_collection(void) {
  for (Activation *running = innermost_activation; running; running = running->outer) dirty_frame(running->coroutine);
  collection_count = box_int32((int32_t)((uint32_t)collection_count + 1));
}

static void finish(Coroutine *coroutine) {
  coroutine->state = DONE;
  __builtin_memset(coroutine->frame, 0, coroutine->code->frame_size * sizeof(Value));
}

INLINE void tidy_frame(Coroutine *coroutine) {
  if (coroutine->state == DONE) finish(coroutine);
  else if (unlikely(!is_frame_covered(coroutine))) dirty_frame(coroutine);
}

INLINE Value resume(Coroutine *coroutine, Value sent, int64_t resumption) {
  CHECK_STACK();
  Activation activation;
  enter_coroutine(coroutine, &activation, sent, resumption);
  Value result = run_resumable(coroutine->code, coroutine->frame, (int)coroutine->frame[FRAME_NEXT_ENTRY]);
  leave_coroutine(coroutine, &activation);
  tidy_frame(coroutine);
  return result;
}

Value rt_resume(Value coroutine, Value sent, int64_t resumption) {
  return resume((Coroutine *)coroutine, sent, resumption);
}

INLINE bool can_resume(const Coroutine *coroutine) { return (int32_t)coroutine->state > SUSPENSION_DONE; }

INLINE Value outcome_of_step(const Coroutine *coroutine, Value value) {
  if (likely(coroutine->state == box_int32(SUSPENSION_YIELD))) return value;
  return coroutine->state == DONE || result_is_done(value) ? HOLE : rt_new_values(1, value);
}

Value rt_finish_generator_step(struct Coroutine *coroutine, Value value) {
  tidy_frame(coroutine);
  return outcome_of_step(coroutine, value);
}

Value rt_step_generator(Value generator) {
  Coroutine *coroutine = (Coroutine *)rt_slot(generator, 0);
  if (unlikely(!can_resume(coroutine))) {
    rt_call0(HOOK(generatorNext), generator); // throws, unless the generator is done
    return HOLE;
  }
  return outcome_of_step(coroutine, resume(coroutine, UNDEFINED, RESUMPTION_NEXT));
}

static int64_t delegate_outcome;

Value rt_step_delegate(Value iterator, Value method, Value sent) {
  if (method == HOOK(generatorNext) && kind_of(iterator) == KIND_GENERATOR) {
    Coroutine *coroutine = (Coroutine *)rt_slot(iterator, 0);
    if (likely(can_resume(coroutine))) {
      Value value = resume(coroutine, sent, RESUMPTION_NEXT);
      delegate_outcome = (int32_t)coroutine->state;
      return value;
    }
  }
  Value result = rt_call1(method, iterator, sent);
  delegate_outcome = SUSPENSION_DELEGATE;
  return result;
}

int64_t rt_delegate_outcome(void) { return delegate_outcome; }

void rt_finish_coroutine(Value coroutine) { finish((Coroutine *)coroutine); }
bool rt_is_running(Value coroutine) { return ((Coroutine *)coroutine)->state == RUNNING; }
int64_t rt_suspension(Value coroutine) { return (int32_t)((Coroutine *)coroutine)->state; }
