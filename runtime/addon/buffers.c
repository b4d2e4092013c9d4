// Array buffers and their views. An add-on may keep the address of the bytes, so they are pinned when it learns that.
#include "addon/addon.h"
#include "object/typed_array.h"
#include "system/monitor.h"

// In Node-API's order.
static const uint8_t VIEW_KINDS[] = {KIND_INT8_ARRAY,      KIND_UINT8_ARRAY,      KIND_UINT8_CLAMPED_ARRAY,
                                     KIND_INT16_ARRAY,     KIND_UINT16_ARRAY,     KIND_INT32_ARRAY,
                                     KIND_UINT32_ARRAY,    KIND_FLOAT32_ARRAY,    KIND_FLOAT64_ARRAY,
                                     KIND_BIG_INT64_ARRAY, KIND_BIG_UINT64_ARRAY, KIND_FLOAT16_ARRAY};

static bool is_buffer(Value value) { return has_kind_between(value, KIND_ARRAY_BUFFER, KIND_SHARED_ARRAY_BUFFER); }

static size_t length_of_buffer(Value buffer) {
  Value known = as_buffer(buffer)->byte_length;
  return known == UNDEFINED ? rt_growable_byte_length(buffer) : unbox_int(known);
}

// Gives NULL if the buffer is detached.
static void reveal_bytes(Value buffer, size_t offset, void **data) {
  if (!data) return;
  *data = NULL;
  if (as_buffer(buffer)->bytes == UNDEFINED) return;
  Storage *storage = as_storage(as_buffer(buffer)->bytes);
  bool is_external = storage->header.flags & BYTES_ARE_EXTERNAL;
  if (!is_external) gc_pin((Value)storage);
  *data = (is_external ? (char *)storage->items[0] : (char *)storage->items) + offset;
}

static Value new_buffer(size_t length, void **data) {
  Value buffer =
      rt_new_array_buffer(BUILTIN(ArrayBufferPrototype), length > MAX_EXACT_INT ? MAX_EXACT_INT : length, -1);
  reveal_bytes(buffer, 0, data);
  return buffer;
}

static Value as_node_buffer(Value buffer) {
  return HOST(createBuffer, buffer, box_int32(0), as_buffer(buffer)->byte_length);
}

typedef struct ExternalBytes {
  Task task;
  Finalizer finalizer;
} ExternalBytes;

static void finalize_bytes(Task *task) {
  finalizer_run(&((ExternalBytes *)task)->finalizer);
  free(task);
}

// This runs during a collection, when an add-on's code may not.
static void release_bytes(UNUSED void *bytes, void *task) {
  monitor_enter(addon_lock);
  task_post(task);
  monitor_leave(addon_lock);
}

static Value wrap_bytes(Env *env, void *data, size_t length, Finalize *finalize, void *hint) {
  ExternalBytes *external = NEW_RECORD(ExternalBytes, .task.run = finalize_bytes);
  link_clear(&external->task.link);
  finalizer_begin(&external->finalizer, env, finalize, data, hint);
  return buffer_wrap_external(data, length, release_bytes, external);
}

Status napi_create_arraybuffer(Env *env, size_t length, void **data, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(result);
  return give(env, result, new_buffer(length, data));
}

Status napi_create_buffer(Env *env, size_t length, void **data, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(result);
  return give(env, result, as_node_buffer(new_buffer(length, data)));
}

Status napi_create_buffer_copy(Env *env, size_t length, const void *source, void **data, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(result);
  Value buffer = new_buffer(length, data);
  if (length > 0) memcpy(as_storage(as_buffer(buffer)->bytes)->items, source, length);
  return give(env, result, as_node_buffer(buffer));
}

Status napi_create_external_arraybuffer(Env *env, void *data, size_t length, Finalize *finalize, void *hint,
                                        Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(result);
  return give(env, result, wrap_bytes(env, data, length, finalize, hint));
}

Status napi_create_external_buffer(Env *env, size_t length, void *data, Finalize *finalize, void *hint,
                                   Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(result);
  return give(env, result, as_node_buffer(wrap_bytes(env, data, length, finalize, hint)));
}

// Throws a RangeError with the code unless the buffer has so many items from the offset on.
static bool check_range(Env *env, Value buffer, size_t offset, size_t count, unsigned shift, const char *code,
                        const char *message) {
  size_t length = length_of_buffer(buffer);
  bool fits = offset <= length && count <= (length - offset) >> shift;
  if (!fits) throw_coded(env, ERROR_TYPE_RANGE, code, message);
  return fits;
}

Status node_api_create_buffer_from_arraybuffer(Env *env, Handle buffer, size_t offset, size_t length, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(buffer && result && has_kind(value_of(buffer), KIND_ARRAY_BUFFER));
  REQUIRE(check_range(env, value_of(buffer), offset, length, 0, "ERR_OUT_OF_RANGE",
                      "The byte offset + length is out of range"),
          PENDING_EXCEPTION);
  return give(env, result, HOST(createBuffer, value_of(buffer), box_int(offset), box_int(length)));
}

Status napi_create_typedarray(Env *env, unsigned type, size_t length, Handle buffer, size_t offset, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(buffer && result && is_buffer(value_of(buffer)) && type < sizeof VIEW_KINDS);
  unsigned shift = element_shift(VIEW_KINDS[type]);
  if (offset % (1 << shift) != 0) {
    addon_exception = HOST(misalignment, box_int32(type));
    return report(env, GENERIC_FAILURE);
  }
  REQUIRE(check_range(env, value_of(buffer), offset, length, shift, "ERR_NAPI_INVALID_TYPEDARRAY_LENGTH",
                      "Invalid typed array length"),
          GENERIC_FAILURE);
  return give(env, result, HOST(createTypedArray, box_int32(type), value_of(buffer), box_int(offset), box_int(length)));
}

Status napi_create_dataview(Env *env, size_t length, Handle buffer, size_t offset, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(buffer && result && is_buffer(value_of(buffer)));
  REQUIRE(
      check_range(env, value_of(buffer), offset, length, 0, "ERR_NAPI_INVALID_DATAVIEW_ARGS",
                  "byte_offset + byte_length should be less than or equal to the size in bytes of the array passed in"),
      PENDING_EXCEPTION);
  return give(env, result, HOST(createDataView, value_of(buffer), box_int(offset), box_int(length)));
}

Status napi_get_arraybuffer_info(Env *env, Handle buffer, void **data, size_t *length) {
  REQUIRE_GIVEN(buffer && is_buffer(value_of(buffer)));
  reveal_bytes(value_of(buffer), 0, data);
  if (length) *length = length_of_buffer(value_of(buffer));
  return report(env, OK);
}

static Status describe_view(Env *env, Value view, size_t *length, void **data, Handle *buffer, size_t *offset) {
  reveal_bytes(as_view(view)->buffer, as_view(view)->byte_offset, data);
  if (length) *length = view_length(view);
  if (offset) *offset = rt_is_out_of_bounds(view) ? 0 : as_view(view)->byte_offset;
  return give(env, buffer, as_view(view)->buffer);
}

Status napi_get_typedarray_info(Env *env, Handle view, unsigned *type, size_t *length, void **data, Handle *buffer,
                                size_t *offset) {
  REQUIRE_GIVEN(view && is_typed_array(value_of(view)));
  if (type) *type = (const uint8_t *)memchr(VIEW_KINDS, kind_of(value_of(view)), sizeof VIEW_KINDS) - VIEW_KINDS;
  return describe_view(env, value_of(view), length, data, buffer, offset);
}

Status napi_get_dataview_info(Env *env, Handle view, size_t *length, void **data, Handle *buffer, size_t *offset) {
  REQUIRE_GIVEN(view && has_kind(value_of(view), KIND_DATA_VIEW));
  return describe_view(env, value_of(view), length, data, buffer, offset);
}

Status napi_get_buffer_info(Env *env, Handle view, void **data, size_t *length) {
  REQUIRE_GIVEN(view && has_kind_between(value_of(view), KIND_INT8_ARRAY, KIND_DATA_VIEW));
  if (length) view_bytes(value_of(view), length);
  return describe_view(env, value_of(view), NULL, data, NULL, NULL);
}

Status napi_detach_arraybuffer(Env *env, Handle handle) {
  REQUIRE_GIVEN(handle);
  Value buffer = value_of(handle);
  REQUIRE(has_kind(buffer, KIND_ARRAY_BUFFER), ARRAY_BUFFER_EXPECTED);
  if (as_buffer(buffer)->bytes != UNDEFINED) rt_transfer_buffer(buffer, 0, -1);
  return report(env, OK);
}
