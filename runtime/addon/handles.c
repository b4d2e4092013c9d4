// Where the values that add-ons hold are rooted: the stack of handles with its scopes, and the slots.
#include "addon/addon.h"

#define FIRST_CAPACITY 64

ROOT Value addon_handles;
uint32_t addon_handle_count;

// A free slot holds the number of the next.
ROOT static Value slots;
static uint32_t slot_count, first_free_slot;

static void make_room(Value *storage, uint32_t count) {
  if (*storage && count < storage_capacity(*storage)) return;
  Value larger = rt_new_values(*storage ? 2 * (int64_t)count : FIRST_CAPACITY, UNDEFINED);
  for (uint32_t i = 0; i < count; i++) rt_set_item(larger, i, rt_item(*storage, i));
  *storage = larger;
}

Handle handle_for(Value value) {
  make_room(&addon_handles, addon_handle_count);
  rt_set_item(addon_handles, addon_handle_count, value);
  return ++addon_handle_count;
}

void handles_release(uint32_t count) {
  while (addon_handle_count > count) as_storage(addon_handles)->items[--addon_handle_count] = UNDEFINED;
}

Value slot_value(uint32_t slot) { return rt_item(slots, slot - 1); }
void slot_set(uint32_t slot, Value value) { rt_set_item(slots, slot - 1, value); }

uint32_t slot_take(Value value) {
  uint32_t slot = first_free_slot;
  if (slot) {
    first_free_slot = (uint32_t)slot_value(slot);
  } else {
    make_room(&slots, slot_count);
    slot = ++slot_count;
  }
  slot_set(slot, value);
  return slot;
}

void slot_release(uint32_t slot) {
  slot_set(slot, box_int32((int32_t)first_free_slot));
  first_free_slot = slot;
}

// A scope is one more than the count of handles at its start.
Status napi_open_handle_scope(Env *env, uintptr_t *scope) {
  REQUIRE_GIVEN(scope);
  *scope = addon_handle_count + 1;
  return report(env, OK);
}

Status napi_close_handle_scope(Env *env, uintptr_t scope) {
  REQUIRE_GIVEN(scope);
  REQUIRE(scope - 1 <= addon_handle_count, HANDLE_SCOPE_MISMATCH);
  handles_release(scope - 1);
  return report(env, OK);
}

// The handle just before such a scope is kept for what escapes.
Status napi_open_escapable_handle_scope(Env *env, uintptr_t *scope) {
  REQUIRE_GIVEN(scope);
  handle_for(HOLE);
  return napi_open_handle_scope(env, scope);
}

Status napi_close_escapable_handle_scope(Env *env, uintptr_t scope) { return napi_close_handle_scope(env, scope); }

Status napi_escape_handle(Env *env, uintptr_t scope, Handle escapee, Handle *result) {
  REQUIRE_GIVEN(scope && escapee && result);
  Handle kept = scope - 1;
  REQUIRE(value_of(kept) == HOLE, ESCAPE_CALLED_TWICE);
  rt_set_item(addon_handles, kept - 1, value_of(escapee));
  *result = kept;
  return report(env, OK);
}
