// What a throw unwinds: the handlers, the running coroutines and the open iterators, each innermost first.
//
// Hot code keeps the last two lists itself, so that it has its own call of a generator's body. Part of ingot.h.
#pragma once

typedef struct Handler {
  uintptr_t registers[COUNT_SAVED_REGISTERS];
  struct Handler *outer;
  const Value *frame; // a throw passes over the handler while its FRAME_HANDLER is 0
  uint32_t open_iterator_count;
} Handler;

// Makes the handler the innermost, and gives 0. It returns again, with 1, after each throw that the handler catches.
__attribute__((returns_twice)) int rt_open_handler(Handler *handler, const Value *frame);
__attribute__((noreturn)) void jump_to_handler(const Handler *handler);
// For generated code, after such a throw. Gives the entry to go on from.
int64_t rt_enter_catch(const Value *frame);

typedef struct Coroutine {
  Header header;
  const ResumableCode *code;
  Value state;       // a boxed Suspension, or RUNNING
  Value dirty_since; // `collection_count` when its cards were last dirtied
  Value frame[];
} Coroutine;

#define RUNNING box_int32(-1)

// A throw ends the running coroutines through these, so resuming one needs no handler.
typedef struct Activation {
  Coroutine *coroutine;
  struct Activation *outer;
  uint32_t open_iterator_count;
} Activation;

#define NEAR_ITERATORS 32

// The frame of a handler in C.
static const Value always_catches = 1;

extern Handler *innermost_handler;
extern Activation *innermost_activation;
extern uint32_t open_iterator_count;
extern Value near_iterators[NEAR_ITERATORS];
extern Value collection_count; // boxed

void rt_push_open_iterator(Value iterator);
Value rt_pop_open_iterator(void);

// Takes off their lists the coroutines and iterators that a throw to the handler is about to leave. The iterators are
// closed only after the jump, since the throw may be for want of stack.
void unwind_to(const Handler *handler);
extern Value abandoned_items;
void close_abandoned(void);

INLINE void finish_unwinding(void) {
  if (unlikely(abandoned_items)) close_abandoned();
}

// Gives `attempt`, or after a throw `recovery`. Both run under a handler for the frame.
#define GUARDED(guarded_frame, attempt, recovery)                                                                      \
  ({                                                                                                                   \
    Handler handler_;                                                                                                  \
    Value guarded_ = rt_open_handler(&handler_, guarded_frame) ? (finish_unwinding(), recovery) : (attempt);           \
    innermost_handler = handler_.outer;                                                                                \
    guarded_;                                                                                                          \
  })

INLINE void enter_coroutine(Coroutine *coroutine, Activation *activation, Value sent, int64_t resumption) {
  coroutine->frame[FRAME_SUSPENSION] = box_int32(SUSPENSION_DONE);
  coroutine->frame[FRAME_SENT] = sent;
  coroutine->frame[FRAME_RESUMPTION] = box_int32(resumption);
  coroutine->state = RUNNING;
  *activation = (Activation){coroutine, innermost_activation, open_iterator_count};
  innermost_activation = activation;
}

INLINE void leave_coroutine(Coroutine *coroutine, const Activation *activation) {
  innermost_activation = activation->outer;
  coroutine->state = coroutine->frame[FRAME_SUSPENSION];
}

// Whether a frame that has just run needs no card dirtied.
INLINE bool is_frame_covered(const Coroutine *coroutine) { return coroutine->dirty_since == collection_count; }
