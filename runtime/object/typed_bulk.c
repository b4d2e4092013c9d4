// Copying, filling, searching and sorting the elements of typed arrays.
#include "object/typed_array.h"
#include "text/text.h"
#include <string.h>

// Up to this length, sorting by insertion beats sorting by radix.
#define MAX_INSERTION_SORTED 48

static unsigned shift_of(Value view) { return element_shift(kind_of(view)); }
static uint8_t *element_address(Value view, int64_t index) { return as_view(view)->data + (index << shift_of(view)); }
static bool holds_floats(unsigned kind) { return kind >= KIND_FLOAT16_ARRAY && kind <= KIND_FLOAT64_ARRAY; }

static bool converts_to_same_bits(unsigned from, unsigned to) {
  if (from == to) return true;
  if (element_shift(from) != element_shift(to) || holds_floats(from) || holds_floats(to)) return false;
  return !(from == KIND_INT8_ARRAY && to == KIND_UINT8_CLAMPED_ARRAY);
}

void rt_copy_typed_elements(Value target, int64_t to, Value source, int64_t from, int64_t count) {
  unsigned kind = kind_of(target), source_kind = kind_of(source), source_shift = shift_of(source);
  if (count == 0) return;
  if (converts_to_same_bits(source_kind, kind))
    return (void)memmove(element_address(target, to), element_address(source, from), count << source_shift);
  bool overlaps = as_view(target)->buffer == as_view(source)->buffer;
  void *copy = overlaps ? as_storage(rt_new_bytes(count << source_shift))->items : NULL;
  const void *data = element_address(source, from);
  if (overlaps) data = memcpy(copy, data, count << source_shift);
  uint8_t *out = element_address(target, to);
  unsigned shift = shift_of(target);
  for (int64_t i = 0; i < count; i++)
    store_bits(out, i, shift, encode_number(kind, decode_number(source_kind, load_bits(data, i, source_shift))));
}

bool rt_copy_numbers(Value target, int64_t to, Value source) {
  const Array *array = as_array(source);
  unsigned kind = kind_of(target), shift = shift_of(target), source_kind = kind_of(source);
  uint32_t count = array->length;
  for (uint32_t i = 0; source_kind == KIND_ARRAY_ANY && i < count; i++) {
    if (!is_number(array->elements[i])) return false;
  }
  uint8_t *out = element_address(target, to);
  if (source_kind == KIND_ARRAY_INT && !holds_floats(kind) && kind != KIND_UINT8_CLAMPED_ARRAY) {
    for (uint32_t i = 0; i < count; i++) store_bits(out, i, shift, array->elements[i]);
  } else {
    for (uint32_t i = 0; i < count; i++)
      store_bits(out, i, shift, encode_number(kind, unbox_number(dense_element(source, i))));
  }
  return true;
}

void rt_fill_typed(Value view, Value numeric, int64_t from, int64_t to) {
  if (from >= to) return;
  unsigned shift = shift_of(view);
  uint64_t pattern = encode_element(kind_of(view), numeric);
  for (unsigned width = 8 << shift; width < 64; width *= 2)
    pattern = (pattern & ((1ull << width) - 1)) | pattern << width;
  uint8_t *out = element_address(view, from);
  size_t size = (to - from) << shift;
  if (pattern >> 8 == (pattern << 8) >> 8) return (void)memset(out, (uint8_t)pattern, size);
  const uint64_t block[4] = {pattern, pattern, pattern, pattern};
  for (; size >= sizeof block; size -= sizeof block, out += sizeof block) memcpy(out, block, sizeof block);
  memcpy(out, block, size);
}

void rt_reverse_typed(Value view) {
  uint8_t *data = as_view(view)->data;
  unsigned shift = shift_of(view);
  for (int64_t low = 0, high = view_length(view) - 1; low < high; low++, high--) {
    uint64_t bits = load_bits(data, low, shift);
    store_bits(data, low, shift, load_bits(data, high, shift));
    store_bits(data, high, shift, bits);
  }
}

int64_t rt_find_typed(Value view, double wanted, int64_t from, int64_t to) {
  unsigned kind = kind_of(view), shift = shift_of(view);
  const uint8_t *data = as_view(view)->data;
  uint64_t mask = ~0ull >> (64 - (8 << shift)), bits = encode_number(kind, wanted) & mask;
  if (from >= to || decode_number(kind, bits) != wanted) return -1;
  if (shift == 0) {
    const uint8_t *found = memchr(data + from, bits, to - from);
    return found ? found - data : -1;
  }
  // Either zero matches, whatever its sign.
  if (wanted == 0 && holds_floats(kind)) mask >>= 1;
  for (int64_t i = from; i < to; i++) {
    if (((load_bits(data, i, shift) ^ bits) & mask) == 0) return i;
  }
  return -1;
}

Value rt_bytes_to_text(Value view) {
  size_t count;
  view_bytes(view, &count);
  String *text = string_allocate(count, false);
  memcpy((void *)text->chars, as_view(view)->data, count);
  return (Value)text;
}

static void insertion_sort(void *keys, size_t count, unsigned shift) {
  for (size_t next = 1; next < count; next++) {
    uint64_t key = load_bits(keys, next, shift);
    size_t at = next;
    for (; at > 0 && load_bits(keys, at - 1, shift) > key; at--)
      store_bits(keys, at, shift, load_bits(keys, at - 1, shift));
    store_bits(keys, at, shift, key);
  }
}

// A byte at a time, from the least significant. A byte that is the same in every key costs no pass.
INLINE void radix_sort(void *keys, void *spare, size_t count, unsigned shift) {
  void *from = keys, *to = spare;
  for (unsigned bit = 0; bit < 8u << shift; bit += 8) {
    size_t starts[256] = {0};
    for (size_t i = 0; i < count; i++) starts[load_bits(from, i, shift) >> bit & 255]++;
    if (starts[load_bits(from, 0, shift) >> bit & 255] == count) continue;
    for (size_t digit = 256, end = count; digit-- > 0;) starts[digit] = end -= starts[digit];
    for (size_t i = 0; i < count; i++) {
      uint64_t key = load_bits(from, i, shift);
      store_bits(to, starts[key >> bit & 255]++, shift, key);
    }
    void *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != keys) memcpy(keys, from, count << shift);
}

// The elements become unsigned keys that order as they do, and then turn back.
void rt_sort_typed(Value view) {
  size_t count = view_length(view);
  unsigned kind = kind_of(view), shift = shift_of(view);
  void *spare = count > MAX_INSERTION_SORTED ? as_storage(rt_new_bytes(count << shift))->items : NULL;
  uint8_t *data = as_view(view)->data;
  bool floats = holds_floats(kind);
  bool is_signed = floats || kind == KIND_INT8_ARRAY || kind == KIND_INT16_ARRAY || kind == KIND_INT32_ARRAY ||
                   kind == KIND_BIG_INT64_ARRAY;
  uint64_t sign = (uint64_t)is_signed << ((8 << shift) - 1), infinity = encode_number(kind, __builtin_inf());
  for (size_t i = 0; is_signed && i < count; i++) {
    uint64_t bits = load_bits(data, i, shift);
    bool negative = floats && bits & sign && (bits ^ sign) <= infinity;
    store_bits(data, i, shift, negative ? ~bits : floats ? bits | sign : bits ^ sign);
  }
  if (!spare) insertion_sort(data, count, shift);
  else if (shift == 3) radix_sort(data, spare, count, 3);
  else if (shift == 2) radix_sort(data, spare, count, 2);
  else radix_sort(data, spare, count, shift);
  for (size_t i = 0; is_signed && i < count; i++) {
    uint64_t key = load_bits(data, i, shift);
    store_bits(data, i, shift, floats && !(key & sign) ? ~key : key ^ sign);
  }
}
