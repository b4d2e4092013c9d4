// What ties an add-on's data to objects: references, wrapped pointers, externals and type tags.
#include "addon/addon.h"
#include "generated/intrinsics/collection.h"

#define TAG_BYTES 16

static bool can_be_weak(Value value) { return is_object(value) || is_symbol(value); }

// Undefined if a weak one has been emptied.
static Value target_of(const Reference *reference) {
  Value held = slot_value(reference->slot);
  return reference->is_weak ? rt_item(held, 0) : held;
}

static bool is_empty(const Reference *reference) { return reference->is_weak && target_of(reference) == UNDEFINED; }

static void follow_count(Reference *reference) {
  if (reference->is_weak == (reference->count == 0)) return;
  Value target = target_of(reference);
  slot_set(reference->slot, reference->count ? target : rt_new_weak_cell(can_be_weak(target) ? target : UNDEFINED));
  reference->is_weak = reference->count == 0;
}

Reference *reference_create(Value value, uint32_t count, Finalizer *finalizer) {
  Reference *reference = NEW_RECORD(Reference, .slot = slot_take(value), .count = count, .finalizer = finalizer);
  if (finalizer) finalizer->reference = reference;
  follow_count(reference);
  return reference;
}

Status napi_create_reference(Env *env, Handle value, uint32_t count, Reference **result) {
  REQUIRE_GIVEN(value && result && (env->version >= 10 || can_be_weak(value_of(value))));
  *result = reference_create(value_of(value), count, NULL);
  return report(env, OK);
}

Status napi_delete_reference(Env *env, Reference *reference) {
  REQUIRE_GIVEN(reference);
  if (reference->finalizer) {
    reference->finalizer->finalize = NULL;
    reference->finalizer->reference = NULL;
  }
  slot_release(reference->slot);
  free(reference);
  return report(env, OK);
}

static Status change_count(Env *env, Reference *reference, int change, uint32_t *result) {
  REQUIRE_GIVEN(reference);
  REQUIRE(change > 0 || reference->count > 0, GENERIC_FAILURE);
  if (!is_empty(reference)) reference->count += change;
  follow_count(reference);
  if (result) *result = reference->count;
  return report(env, OK);
}

Status napi_reference_ref(Env *env, Reference *reference, uint32_t *result) {
  return change_count(env, reference, 1, result);
}
Status napi_reference_unref(Env *env, Reference *reference, uint32_t *result) {
  return change_count(env, reference, -1, result);
}

Status napi_get_reference_value(Env *env, Reference *reference, Handle *result) {
  REQUIRE_GIVEN(reference && result);
  *result = is_empty(reference) ? 0 : handle_for(target_of(reference));
  return report(env, OK);
}

Status napi_add_finalizer(Env *env, Handle object, void *data, Finalize *finalize, void *hint, Reference **result) {
  REQUIRE_GIVEN(object && is_object(value_of(object)) && finalize);
  CATCH_THROWS();
  Finalizer *finalizer = finalizer_attach(env, value_of(object), finalize, data, hint);
  if (result) *result = reference_create(value_of(object), 0, finalizer);
  return report(env, OK);
}

Status napi_wrap(Env *env, Handle handle, void *data, Finalize *finalize, void *hint, Reference **result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(handle && is_object(value_of(handle)) && (finalize || !result));
  Value object = value_of(handle);
  REQUIRE_GIVEN(HOST(wrappedRecord, object) == UNDEFINED);
  Finalizer *finalizer = finalizer_attach(env, object, finalize, data, hint);
  HOST(setWrappedRecord, object, box_address(finalizer));
  if (result) *result = reference_create(object, 0, finalizer);
  return report(env, OK);
}

static Status unwrap(Env *env, Handle object, void **result, bool removes) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(object && is_object(value_of(object)) && (result || removes));
  Value address = HOST(wrappedRecord, value_of(object));
  REQUIRE_GIVEN(address != UNDEFINED);
  Finalizer *finalizer = unbox_address(address);
  if (result) *result = finalizer->data;
  if (removes) {
    finalizer->finalize = NULL;
    HOST(setWrappedRecord, value_of(object), UNDEFINED);
  }
  return report(env, OK);
}

Status napi_unwrap(Env *env, Handle object, void **result) { return unwrap(env, object, result, false); }
Status napi_remove_wrap(Env *env, Handle object, void **result) { return unwrap(env, object, result, true); }

Status napi_create_external(Env *env, void *data, Finalize *finalize, void *hint, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(result);
  Value external = rt_create_object(NULL_VALUE);
  HOST(makeExternal, external, box_address(finalizer_attach(env, external, finalize, data, hint)));
  return give(env, result, external);
}

Status napi_get_value_external(Env *env, Handle external, void **result) {
  REQUIRE_GIVEN(external && result && is_object(value_of(external)));
  CATCH_THROWS();
  Value address = HOST(recordOfExternal, value_of(external));
  REQUIRE_GIVEN(address != UNDEFINED);
  *result = ((Finalizer *)unbox_address(address))->data;
  return report(env, OK);
}

Status napi_type_tag_object(Env *env, Handle object, const void *tag) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(object && tag);
  REQUIRE(is_object(value_of(object)), OBJECT_EXPECTED);
  REQUIRE_GIVEN(HOST(tagOf, value_of(object)) == UNDEFINED);
  HOST(setTag, value_of(object), string_from_latin1(tag, TAG_BYTES));
  return report(env, OK);
}

Status napi_check_object_type_tag(Env *env, Handle object, const void *tag, bool *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(object && tag && result);
  REQUIRE(is_object(value_of(object)), OBJECT_EXPECTED);
  Value own = HOST(tagOf, value_of(object));
  *result = own != UNDEFINED && memcmp(as_string(own)->chars, tag, TAG_BYTES) == 0;
  return report(env, OK);
}
