// Finalizers. The library watches the objects, and says when one has died.
#include "addon/addon.h"

// A guess at what an add-on keeps for an object without saying so.
#define BYTES_OF_AN_OBJECT 4096

static Link finalizers = {&finalizers, &finalizers};

void finalizer_begin(Finalizer *finalizer, Env *env, Finalize *finalize, void *data, void *hint) {
  *finalizer = (Finalizer){.env = env, .finalize = finalize, .data = data, .hint = hint};
  link_append(&finalizers, &finalizer->link);
}

Finalizer *finalizer_attach(Env *env, Value object, Finalize *finalize, void *data, void *hint) {
  Finalizer *finalizer = system_allocate(sizeof *finalizer);
  finalizer_begin(finalizer, env, finalize, data, hint);
  HOST(watch, object, box_address(finalizer));
  if (finalize) gc_note_foreign_bytes(BYTES_OF_AN_OBJECT);
  return finalizer;
}

void finalizer_run(Finalizer *finalizer) {
  Finalizer copy = *finalizer;
  link_remove(&finalizer->link);
  if (copy.reference) copy.reference->finalizer = NULL;
  finalizer->finalize = NULL;
  finalizer->reference = NULL;
  if (copy.finalize) VISIT(copy.env, copy.finalize(copy.env, copy.data, copy.hint));
}

void rt_finalize_for_addon(int64_t address) {
  finalizer_run((Finalizer *)address);
  free((Finalizer *)address);
}

// The latest goes first, since it may depend on those before it.
void finalizers_run_all(void) {
  while (!link_is_alone(&finalizers)) finalizer_run(OWNER_OF(finalizers.previous, Finalizer, link));
}

Status napi_adjust_external_memory(Env *env, int64_t change, int64_t *result) {
  static int64_t total;
  REQUIRE_GIVEN(result);
  *result = total += change;
  if (change > 0) gc_note_foreign_bytes(change);
  return report(env, OK);
}
