// Coroutines: the frames of generators and async functions, kept on the heap while they are suspended.
//
// A frame is copied to the stack to run, so resumable code never needs a barrier for its slots.
#include "control/coroutine.h"
#include "generated/intrinsics/async.h"
#include "generated/intrinsics/control.h"
#include "ingot.h"

#define DONE box_int32(SUSPENSION_DONE)
#define RUNNING box_int32(-1)
// The slots before this one are not copied: each has a field of its own, or is set by the resumer.
#define FIRST_SAVED (FRAME_RESUMPTION + 1)

typedef struct Coroutine {
  Header header;
  const ResumableCode *code;
  Value state; // a boxed Suspension, or RUNNING
  Value next_entry;
  Value saved[];
} Coroutine;

// The running coroutines, innermost first. A throw ends them through this list, so a step needs no handler.
typedef struct Activation {
  Coroutine *coroutine;
  struct Activation *outer;
} Activation;

static Activation *innermost;

// Frames are a few words long, where a call to memcpy costs more than the copy.
INLINE void copy_slots(Value *to, const Value *from, size_t count) {
  for (size_t i = 0; i < count; i++) {
    Value value = from[i];
    __asm__("" : "+r"(value));
    to[i] = value;
  }
}

Value rt_new_coroutine(const ResumableCode *code, const Value *frame) {
  size_t count = code->frame_size - FIRST_SAVED, bytes = sizeof(Coroutine) + count * sizeof(Value);
  Coroutine *coroutine = bytes <= MAX_SMALL_BYTES ? gc_allocate_small(bytes) : gc_allocate(bytes);
  *coroutine = (Coroutine){{HEADER(bytes / sizeof(Value) - 1, KIND_VALUES)}, code, box_int32(SUSPENSION_START), 0};
  copy_slots(coroutine->saved, frame + FIRST_SAVED, count);
  return (Value)coroutine;
}

INLINE void save_slots(Coroutine *coroutine, const Value *slots, size_t count) {
  if (gc_is_young((Value)coroutine)) return copy_slots(coroutine->saved, slots, count);
  // A slot that did not change is already on a dirty card, if it needs to be.
  for (size_t i = 0; i < count; i++) {
    if (coroutine->saved[i] != slots[i]) gc_store(&coroutine->saved[i], slots[i]);
  }
}

static void finish(Coroutine *coroutine) {
  coroutine->state = DONE;
  __builtin_memset(coroutine->saved, 0, (coroutine->code->frame_size - FIRST_SAVED) * sizeof(Value));
}

Value rt_resume(Value value, Value sent, int64_t resumption) {
  CHECK_STACK();
  Coroutine *coroutine = (Coroutine *)value;
  const ResumableCode *code = coroutine->code;
  size_t count = code->frame_size - FIRST_SAVED;
  Value frame[FIRST_SAVED + count];
  frame[FRAME_HANDLER] = 0;
  frame[FRAME_SUSPENSION] = DONE;
  frame[FRAME_SENT] = sent;
  frame[FRAME_RESUMPTION] = box_int32(resumption);
  copy_slots(frame + FIRST_SAVED, coroutine->saved, count);

  Activation activation = {coroutine, innermost};
  innermost = &activation;
  coroutine->state = RUNNING;
  Value result = run_resumable(code, frame, (int)coroutine->next_entry);
  innermost = activation.outer;

  if (frame[FRAME_SUSPENSION] == DONE) {
    finish(coroutine);
  } else {
    coroutine->state = frame[FRAME_SUSPENSION];
    coroutine->next_entry = frame[FRAME_NEXT_ENTRY];
    save_slots(coroutine, frame + FIRST_SAVED, count);
  }
  return result;
}

Value generator_step(Value generator) {
  Coroutine *coroutine = has_kind(generator, KIND_GENERATOR) ? (Coroutine *)rt_slot(generator, 0) : NULL;
  if (unlikely(!coroutine || (int32_t)coroutine->state <= SUSPENSION_DONE)) {
    rt_call0(HOOK(generatorNext), generator); // throws, unless the generator is done
    return HOLE;
  }
  Value value = rt_resume((Value)coroutine, UNDEFINED, RESUMPTION_NEXT);
  if (likely(coroutine->state == box_int32(SUSPENSION_YIELD))) return value;
  return coroutine->state == DONE ? HOLE : rt_new_values(1, value);
}

void rt_unwind_coroutines(const void *handler) {
  for (; innermost && (const void *)innermost < handler; innermost = innermost->outer) finish(innermost->coroutine);
}

void rt_finish_coroutine(Value coroutine) { finish((Coroutine *)coroutine); }
bool rt_is_running(Value coroutine) { return ((Coroutine *)coroutine)->state == RUNNING; }
int64_t rt_suspension(Value coroutine) { return (int32_t)((Coroutine *)coroutine)->state; }
