// SharedArrayBuffer, and the operations of Atomics that do not wait.
#include "number/bigint.h"
#include "threads/threads.h"

#define BUFFER_SLOT_COUNT (sizeof(ArrayBuffer) / sizeof(Value) - 2)

SharedBytes *shared_bytes_of(Value buffer) { return (SharedBytes *)as_storage(as_buffer(buffer)->bytes)->items[0] - 1; }

void shared_bytes_release(SharedBytes *shared) {
  if (--shared->references == 0) region_free(shared, sizeof *shared + shared->size);
}

static Hold *create_hold(SharedBytes *shared) {
  Hold *hold = region_allocate_record(sizeof *hold);
  hold->shared = shared;
  shared->references++;
  link_append(&this_thread->holds, &hold->in_thread);
  return hold;
}

void hold_release(Hold *hold) {
  shared_bytes_release(hold->shared);
  link_remove(&hold->in_thread);
  region_free(hold, sizeof *hold);
}

static void release_collected(UNUSED void *bytes, void *hold) {
  region_lock();
  hold_release(hold);
  region_unlock();
}

static Value wrap_hold(Hold *hold, Value proto) {
  SharedBytes *shared = hold->shared;
  Value storage = as_buffer(buffer_wrap_external(shared->bytes, shared->size, release_collected, hold))->bytes;
  ArrayBuffer *buffer = as_buffer(rt_create_with_slots(KIND_SHARED_ARRAY_BUFFER, proto, BUFFER_SLOT_COUNT));
  bool can_grow = shared->max_byte_length >= 0;
  buffer->bytes = storage;
  buffer->byte_length = can_grow ? UNDEFINED : box_int(shared->byte_length);
  buffer->max_byte_length = can_grow ? box_int(shared->max_byte_length) : UNDEFINED;
  buffer->irregular = can_grow ? TRUE_VALUE : 0;
  return (Value)buffer;
}

Value shared_bytes_to_buffer(SharedBytes *shared, Value proto) {
  region_lock();
  Hold *hold = create_hold(shared);
  region_unlock();
  return wrap_hold(hold, proto);
}

Value rt_new_shared_buffer(Value proto, int64_t byte_length, int64_t max_byte_length) {
  size_t size = max_byte_length < 0 ? byte_length : max_byte_length;
  region_require();
  region_lock();
  SharedBytes *shared = region_allocate(sizeof *shared + size);
  if (shared) *shared = (SharedBytes){0, size, max_byte_length, byte_length};
  Hold *hold = shared ? create_hold(shared) : NULL;
  region_unlock();
  if (!hold) rt_throw_error(ERROR_TYPE_RANGE, "Array buffer allocation failed");
  return wrap_hold(hold, proto);
}

Value rt_alias_shared_buffer(Value buffer) {
  return shared_bytes_to_buffer(shared_bytes_of(buffer), rt_get_prototype(buffer));
}

bool rt_grow_shared_buffer(Value buffer, int64_t byte_length) {
  int64_t *length = &shared_bytes_of(buffer)->byte_length, old = __atomic_load_n(length, __ATOMIC_SEQ_CST);
  while (old <= byte_length) {
    if (__atomic_compare_exchange_n(length, &old, byte_length, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) return true;
  }
  return false;
}

bool rt_share_bytes(Value left, Value right) { return shared_bytes_of(left) == shared_bytes_of(right); }

// In the order of Operation, in stdlib/web/shared-memory/atomics.ts.
enum { LOAD, ADD, SUBTRACT, AND, OR, XOR, EXCHANGE, COMPARE_EXCHANGE };

#define DEFINE_OPERATIONS(Type)                                                                                        \
  static Type operate_on_##Type(Type *at, int64_t operation, Type operand, Type expected) {                            \
    if (operation == LOAD) return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                               \
    if (operation == ADD) return __atomic_fetch_add(at, operand, __ATOMIC_SEQ_CST);                                    \
    if (operation == SUBTRACT) return __atomic_fetch_sub(at, operand, __ATOMIC_SEQ_CST);                               \
    if (operation == AND) return __atomic_fetch_and(at, operand, __ATOMIC_SEQ_CST);                                    \
    if (operation == OR) return __atomic_fetch_or(at, operand, __ATOMIC_SEQ_CST);                                      \
    if (operation == XOR) return __atomic_fetch_xor(at, operand, __ATOMIC_SEQ_CST);                                    \
    if (operation == EXCHANGE) return __atomic_exchange_n(at, operand, __ATOMIC_SEQ_CST);                              \
    __atomic_compare_exchange_n(at, &expected, operand, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);                    \
    return expected;                                                                                                   \
  }
DEFINE_OPERATIONS(uint8_t)
DEFINE_OPERATIONS(uint16_t)
DEFINE_OPERATIONS(uint32_t)
DEFINE_OPERATIONS(uint64_t)

Value rt_operate_atomically(Value view, int64_t index, int64_t operation, Value operand, Value expected) {
  unsigned kind = kind_of(view), shift = element_shift(kind);
  uint64_t bits = operation == LOAD ? 0 : encode_element(kind, operand);
  uint64_t wanted = operation == COMPARE_EXCHANGE ? encode_element(kind, expected) : 0;
  void *at = as_view(view)->data + (index << shift);
  uint64_t old = shift == 0   ? operate_on_uint8_t(at, operation, bits, wanted)
                 : shift == 1 ? operate_on_uint16_t(at, operation, bits, wanted)
                 : shift == 2 ? operate_on_uint32_t(at, operation, bits, wanted)
                              : operate_on_uint64_t(at, operation, bits, wanted);
  if (!holds_bigints(kind)) return box_int((int64_t)decode_number(kind, old));
  return kind == KIND_BIG_INT64_ARRAY ? rt_bigint_from_int64((int64_t)old) : rt_bigint_from_uint64(old);
}
