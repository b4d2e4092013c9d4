// What a throw unwinds: the handlers, the running coroutines and the open iterators, each innermost first.
//
// Hot code keeps the last two lists itself, so that it has its own call of a generator's body. Part of ingot.h.
#pragma once

#ifdef __clang__
// clang has no setjmp of its own for arm64, and elsewhere does not take it to return twice. These are libc's.
#define JUMP_WORDS 40
__attribute__((returns_twice)) int set_jump(void **jump) __asm__("_setjmp");
__attribute__((noreturn)) void long_jump(void **jump, int result) __asm__("_longjmp");
#else
// gcc's saves three words and calls nothing.
#define JUMP_WORDS 5
#define set_jump __builtin_setjmp
#define long_jump __builtin_longjmp
#endif

typedef struct Handler {
  void *jump[JUMP_WORDS];
  struct Handler *outer;
  const Value *frame; // a throw passes over the handler while its FRAME_HANDLER is 0
  uint32_t open_iterator_count;
} Handler;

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
    Handler handler_; /* an initializer would clear `jump` too */                                                      \
    handler_.outer = innermost_handler;                                                                                \
    handler_.frame = guarded_frame;                                                                                    \
    handler_.open_iterator_count = open_iterator_count;                                                                \
    innermost_handler = &handler_;                                                                                     \
    Value guarded_ = set_jump(handler_.jump) ? (finish_unwinding(), recovery) : (attempt);                             \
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
