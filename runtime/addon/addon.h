// Node-API, for native add-ons. The types here have the layout of those in node_api.h.
//
// An add-on sees a value only as a handle, which is a position in a rooted stack, so cells are free to move. A throw
// must never unwind an add-on's frames: each function that can throw catches, and leaves the exception pending until
// the add-on returns. What is easier said in TypeScript is in stdlib/node/addon/host.ts.
#pragma once
#include "generated/intrinsics/addon.h"
#include "object/object.h"
#include "ring.h"
#include "system/system.h"
#include "text/text.h"
#include <stdlib.h>
#include <string.h>

#define NODE_API_VERSION 10
// In place of a text's length: it ends with a zero.
#define AUTO_LENGTH SIZE_MAX

typedef enum Status {
  OK,
  INVALID_ARGUMENT,
  OBJECT_EXPECTED,
  STRING_EXPECTED,
  NAME_EXPECTED,
  FUNCTION_EXPECTED,
  NUMBER_EXPECTED,
  BOOLEAN_EXPECTED,
  ARRAY_EXPECTED,
  GENERIC_FAILURE,
  PENDING_EXCEPTION,
  CANCELLED,
  ESCAPE_CALLED_TWICE,
  HANDLE_SCOPE_MISMATCH,
  CALLBACK_SCOPE_MISMATCH,
  QUEUE_FULL,
  CLOSING,
  BIGINT_EXPECTED,
  DATE_EXPECTED,
  ARRAY_BUFFER_EXPECTED,
  DETACHABLE_ARRAY_BUFFER_EXPECTED,
  WOULD_DEADLOCK,
  NO_EXTERNAL_BUFFERS_ALLOWED,
  CANNOT_RUN_JS,
} Status;

// 0 is none.
typedef uintptr_t Handle;
typedef struct Env Env;
typedef struct Finalizer Finalizer;
typedef struct CallInfo CallInfo;
typedef Handle Callback(Env *env, CallInfo *info);
typedef void Finalize(Env *env, void *data, void *hint);

typedef struct ErrorInfo {
  const char *message;
  void *reserved;
  uint32_t engine_code;
  Status status;
} ErrorInfo;

// One for each time that an add-on is loaded.
struct Env {
  ErrorInfo last_error;
  int version;
  char *url;
  Finalizer *instance_data;
};

typedef struct Property {
  const char *utf8_name;
  Handle name;
  Callback *method, *getter, *setter;
  Handle value;
  int attributes;
  void *data;
} Property;

// Clears up after a value of the add-on's: when that has died, or else when the program ends.
struct Finalizer {
  Link link;
  Env *env;
  Finalize *finalize; // NULL once it has run, or has been called off
  void *data, *hint;
  struct Reference *reference;
};

// Work for the main thread, which any thread may post.
typedef struct Task {
  Link link;
  void (*run)(struct Task *);
} Task;

// handles.c
extern Value addon_handles;
extern uint32_t addon_handle_count;
INLINE Value value_of(Handle handle) { return rt_item(addon_handles, handle - 1); }
Handle handle_for(Value value);
void handles_release(uint32_t count);

// A slot holds a value for as long as C wants it. None is 0.
uint32_t slot_take(Value value);
Value slot_value(uint32_t slot);
void slot_set(uint32_t slot, Value value);
void slot_release(uint32_t slot);

// boundary.c. What the add-on's call has thrown, or 0.
extern Value addon_exception;
// The program has ended, so no more JavaScript may run.
extern bool addon_is_ending;

// Surrounds a call into an add-on. The end throws what the add-on has left pending.
typedef struct Visit {
  uint32_t handle_count;
  void *outer_frame;
} Visit;
Visit visit_begin(Env *env, void *frame);
void visit_end(Visit visit);
#define VISIT(env, call)                                                                                               \
  do {                                                                                                                 \
    Visit visit_ = visit_begin(env, __builtin_frame_address(0));                                                       \
    call;                                                                                                              \
    visit_end(visit_);                                                                                                 \
  } while (0)

INLINE Status report(Env *env, Status status) { return env->last_error.status = status; }
INLINE Status give(Env *env, Handle *result, Value value) {
  if (result) *result = handle_for(value);
  return report(env, OK);
}

// These four return from the function that has them, which has an `env`.
#define REQUIRE(condition, status)                                                                                     \
  if (!(condition)) return report(env, status)
#define REQUIRE_GIVEN(condition)                                                                                       \
  if (!env) return INVALID_ARGUMENT;                                                                                   \
  REQUIRE(condition, INVALID_ARGUMENT)
// From here to the function's end, a throw becomes the pending exception.
#define CATCH_THROWS()                                                                                                 \
  Catcher catcher_ __attribute__((cleanup(catcher_end)));                                                              \
  catcher_begin(&catcher_, __builtin_frame_address(0));                                                                \
  if (rt_open_handler(&catcher_.handler, &always_catches)) return catcher_recover(env)
// The same, for a function that may run the program's code, and so refuses while an exception is pending.
#define RUNS_JAVASCRIPT()                                                                                              \
  if (!env) return INVALID_ARGUMENT;                                                                                   \
  REQUIRE(!addon_exception, PENDING_EXCEPTION);                                                                        \
  REQUIRE(!addon_is_ending, env->version >= 10 ? CANNOT_RUN_JS : PENDING_EXCEPTION);                                   \
  CATCH_THROWS()

typedef struct Catcher {
  Handler handler;
  void **frame, *caller;
} Catcher;
void catcher_begin(Catcher *catcher, void **frame);
void catcher_end(Catcher *catcher);
Status catcher_recover(Env *env);

// Calls the function of that name in stdlib/node/addon/host.ts.
#define HOST(name, ...)                                                                                                \
  ({                                                                                                                   \
    static uint32_t slot_;                                                                                             \
    const Value args_[] = {UNDEFINED, ##__VA_ARGS__};                                                                  \
    call_host(&slot_, #name, sizeof args_ / sizeof *args_ - 1, args_ + 1);                                             \
  })
Value call_host(uint32_t *slot, const char *name, int count, const Value *args);
INLINE Value box_address(const void *record) { return box_int((int64_t)record); }
INLINE void *unbox_address(Value address) { return (void *)unbox_int(address); }
#define NEW_RECORD(Type, ...) ((Type *)memcpy(system_allocate(sizeof(Type)), &(Type){__VA_ARGS__}, sizeof(Type)))

// tasks.c. The lock guards the tasks and all thread-safe functions. Nothing may be allocated on the heap under it.
extern struct Monitor *addon_lock;
// Needs the lock. It does nothing if the task is waiting already.
void task_post(Task *task);

// finalizers.c
void finalizer_begin(Finalizer *finalizer, Env *env, Finalize *finalize, void *data, void *hint);
// The record is freed once the object has died.
Finalizer *finalizer_attach(Env *env, Value object, Finalize *finalize, void *data, void *hint);
// Leaves the record to the caller, on no list.
void finalizer_run(Finalizer *finalizer);
void finalizers_run_all(void);

// references.c
typedef struct Reference {
  uint32_t slot, count;
  bool is_weak;
  Finalizer *finalizer; // deleting the reference calls this off
} Reference;
Reference *reference_create(Value value, uint32_t count, Finalizer *finalizer);

// strings.c
Value text_from_utf8(const char *bytes, size_t length);

// errors.c. `code` may be NULL.
Status throw_coded(Env *env, int type, const char *code, const char *message);

// properties.c. If there is an `owner`, a method can be called only on instances of that class.
Status define_property(Env *env, Value target, const Property *property, Value owner);

// functions.c
Value function_create(Env *env, Callback *callback, void *data, Value name, Value owner);

// threadsafe.c
void threadsafe_close_all(void);
