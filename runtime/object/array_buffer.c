// Making, resizing and detaching array buffers, and the bounds of their views.
#include "object/typed_array.h"
#include <string.h>

// A quarter of the heap's reservation.
#define MAX_BYTE_LENGTH ((int64_t)HEAP_RESERVED / 4)
#define SLOT_COUNT(type) (sizeof(type) / sizeof(Value) - 2)

static uint8_t *buffer_data(Value buffer) {
  Storage *bytes = as_storage(as_buffer(buffer)->bytes);
  return (uint8_t *)(bytes->header.flags & BYTES_ARE_EXTERNAL ? (Value *)bytes->items[0] : bytes->items);
}

// A cell that is larger than a block is never moved.
bool view_is_pinned(Value view) {
  Value bytes = as_view(view)->bytes;
  return header_of(bytes)->flags & BYTES_ARE_EXTERNAL || storage_capacity(bytes) * sizeof(Value) >= (size_t)1
                                                                                                        << BLOCK_SHIFT;
}

Value buffer_wrap_storage(Value proto, Value bytes, int64_t byte_length, int64_t max_byte_length) {
  ArrayBuffer *buffer = as_buffer(rt_create_with_slots(KIND_ARRAY_BUFFER, proto, SLOT_COUNT(ArrayBuffer)));
  buffer->bytes = bytes;
  buffer->byte_length = box_int(byte_length);
  buffer->max_byte_length = max_byte_length < 0 ? UNDEFINED : box_int(max_byte_length);
  buffer->irregular = max_byte_length < 0 ? 0 : TRUE_VALUE;
  return (Value)buffer;
}

// A resizable buffer has storage for its maximum from birth, since its views point into it.
Value rt_new_array_buffer(Value proto, int64_t byte_length, int64_t max_byte_length) {
  int64_t capacity = max_byte_length < 0 ? byte_length : max_byte_length;
  size_t words = capacity == 0 ? 1 : (capacity + 7) / 8, size = (1 + words) * sizeof(Value);
  if (size > MAX_SMALL_BYTES && (capacity > MAX_BYTE_LENGTH || !gc_has_room(size)))
    rt_throw_error(ERROR_TYPE_RANGE, "Array buffer allocation failed");
  Storage *bytes = gc_allocate_zeroed(size);
  bytes->header.word = STORAGE_HEADER(words, KIND_BYTES);
  return buffer_wrap_storage(proto, (Value)bytes, byte_length, max_byte_length);
}

void rt_resize_buffer(Value buffer, int64_t byte_length) {
  int64_t old_length = unbox_int(as_buffer(buffer)->byte_length);
  if (byte_length > old_length) memset(buffer_data(buffer) + old_length, 0, byte_length - old_length);
  as_buffer(buffer)->byte_length = box_int(byte_length);
}

void rt_copy_bytes(Value target, int64_t to, Value source, int64_t from, int64_t count) {
  memmove(buffer_data(target) + to, buffer_data(source) + from, count);
}

Value rt_transfer_buffer(Value object, int64_t byte_length, int64_t max_byte_length) {
  ArrayBuffer *buffer = as_buffer(object);
  int64_t old_length = unbox_int(buffer->byte_length);
  bool keeps_storage = max_byte_length >= 0 || (byte_length == old_length && buffer->max_byte_length == UNDEFINED);
  Value moved;
  if (keeps_storage) {
    moved = buffer_wrap_storage(BUILTIN(ArrayBufferPrototype), buffer->bytes, old_length, max_byte_length);
    rt_resize_buffer(moved, byte_length);
  } else {
    moved = rt_new_array_buffer(BUILTIN(ArrayBufferPrototype), byte_length, -1);
    rt_copy_bytes(moved, 0, object, 0, byte_length < old_length ? byte_length : old_length);
  }
  buffer->bytes = UNDEFINED;
  buffer->byte_length = box_int32(0);
  buffer->irregular = TRUE_VALUE;
  return moved;
}

Value rt_new_view(int64_t kind, Value proto, Value buffer, int64_t byte_offset, int64_t length) {
  View *view = as_view(rt_create_with_slots(kind, proto, SLOT_COUNT(View)));
  view->buffer = buffer;
  view->bytes = as_buffer(buffer)->bytes;
  view->data = buffer_data(buffer) + byte_offset;
  view->length = length;
  view->byte_offset = byte_offset;
  return (Value)view;
}

Value rt_new_typed_array(int64_t kind, Value proto, int64_t length) {
  Value buffer = rt_new_array_buffer(BUILTIN(ArrayBufferPrototype), length << element_shift(kind), -1);
  return rt_new_view(kind, proto, buffer, 0, length);
}

int64_t rt_growable_byte_length(Value buffer) {
  return __atomic_load_n((int64_t *)buffer_data(buffer) - 1, __ATOMIC_SEQ_CST);
}

// Negative when the view starts past the end of its buffer.
static int64_t available_length(Value object) {
  const View *view = as_view(object);
  Value known = as_buffer(view->buffer)->byte_length;
  int64_t byte_length = known == UNDEFINED ? rt_growable_byte_length(view->buffer) : unbox_int(known);
  return (byte_length - view->byte_offset) >> element_shift(kind_of(object));
}

int64_t rt_irregular_view_length(Value view) {
  int64_t available = available_length(view), length = as_view(view)->length;
  return available < 0 || length > available ? 0 : length < 0 ? available : length;
}

bool rt_is_out_of_bounds(Value view) {
  const ArrayBuffer *buffer = as_buffer(as_view(view)->buffer);
  if (likely(!buffer->irregular)) return false;
  int64_t available = available_length(view);
  return buffer->bytes == UNDEFINED || available < 0 || as_view(view)->length > available;
}

bool rt_tracks_length(Value view) { return as_view(view)->length < 0; }

// A shared buffer only grows, so a view of a stated length keeps it.
bool view_has_fixed_length(Value view) {
  const ArrayBuffer *buffer = as_buffer(as_view(view)->buffer);
  return !rt_tracks_length(view) && (buffer->max_byte_length == UNDEFINED || buffer->byte_length == UNDEFINED);
}

int64_t rt_view_length(Value view) { return view_length(view); }
int64_t rt_view_byte_offset(Value view) { return as_view(view)->byte_offset; }
int64_t rt_element_size(int64_t kind) { return 1 << element_shift(kind); }
