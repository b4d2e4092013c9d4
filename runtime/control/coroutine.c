// Coroutines: the frames of generators and async functions, kept on the heap while they are suspended.
//
// A frame is copied to the stack to run, so resumable code never needs a barrier for its slots.
#include "generated/intrinsics/control.h"
#include "ingot.h"

typedef struct Coroutine {
  Header header;
  const ResumableCode *code;
  Value state; // a boxed Suspension
  Value frame[];
} Coroutine;

Value rt_new_coroutine(const ResumableCode *code, const Value *frame) {
  Coroutine *coroutine = (Coroutine *)rt_new_values(2 + code->frame_size, box_int32(SUSPENSION_START));
  coroutine->code = code;
  __builtin_memcpy(coroutine->frame, frame, code->frame_size * sizeof(Value));
  return (Value)coroutine;
}

Value rt_resume(Value value, Value sent, int64_t resumption) {
  Coroutine *coroutine = (Coroutine *)value;
  const ResumableCode *code = coroutine->code;
  Value frame[code->frame_size];
  for (uint32_t i = 0; i < code->frame_size; i++) frame[i] = coroutine->frame[i];
  frame[FRAME_SENT] = sent;
  frame[FRAME_RESUMPTION] = box_int32(resumption);
  frame[FRAME_SUSPENSION] = coroutine->state = box_int32(SUSPENSION_DONE);

  Value result = run_resumable(code, frame, (int)frame[FRAME_NEXT_ENTRY]);
  coroutine->state = frame[FRAME_SUSPENSION];
  for (uint32_t i = 0; i < code->frame_size; i++) coroutine->frame[i] = frame[i];
  gc_barrier_range(coroutine->frame, code->frame_size);
  return result;
}

int64_t rt_suspension(Value coroutine) { return (int32_t)((Coroutine *)coroutine)->state; }
