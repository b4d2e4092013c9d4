// What assembled code (src/emit/x64) needs beyond the generic ops, and proof that it knows the layouts.
#include "object/cache.h"

#define CHECK_OFFSET(name, type, field) _Static_assert(OFFSET_##name == offsetof(type, field), #name)
#define CHECK_SAME(shared, own) _Static_assert((uint64_t)(shared) == (uint64_t)(own), #shared)

CHECK_OFFSET(KIND, Header, kind);
CHECK_OFFSET(FLAGS, Header, flags);
CHECK_OFFSET(FIRST_WORD, Object, fields);
CHECK_OFFSET(FIRST_WORD, Storage, items);
CHECK_OFFSET(SHAPE_PROTO, Shape, proto);
CHECK_OFFSET(FUNCTION_CODE, Function, code);
CHECK_OFFSET(FUNCTION_ENV, Function, env);
CHECK_OFFSET(ARRAY_ELEMENTS, Array, elements);
CHECK_OFFSET(ARRAY_LENGTH, Array, length);
CHECK_OFFSET(STRING_LENGTH, String, length);
CHECK_OFFSET(CACHE_SHAPE, Cache, first.shape);
CHECK_OFFSET(CACHE_ACCESS, Cache, first.access);
CHECK_OFFSET(CACHE_VALUE, Cache, first.value);
CHECK_OFFSET(BACKOFF_WAIT, Backoff, wait);
CHECK_OFFSET(SHAPE_FIELD_KEYS, Shape, field_keys);
CHECK_OFFSET(CODE_CALL, Code, call);
CHECK_OFFSET(CODE_CONSTRUCT, Code, construct);
CHECK_SAME(SIZE_CACHE, sizeof(Cache));
CHECK_SAME(SIZE_SHAPE, sizeof(Shape));
CHECK_SAME(WORD_NULL, NULL_VALUE);
CHECK_SAME(WORD_FALSE, FALSE_VALUE);
CHECK_SAME(WORD_TRUE, TRUE_VALUE);
CHECK_SAME(WORD_UNDEFINED, UNDEFINED);
CHECK_SAME(WORD_HOLE, HOLE);
CHECK_SAME(SLOT_HANDLER, FRAME_HANDLER);
CHECK_SAME(SLOT_NEXT_ENTRY, FRAME_NEXT_ENTRY);
CHECK_SAME(SLOT_SUSPENSION, FRAME_SUSPENSION);
CHECK_SAME(SLOT_SENT, FRAME_SENT);
CHECK_SAME(SLOT_RESUMPTION, FRAME_RESUMPTION);
CHECK_SAME(MARK_WIDE, TEXT_WIDE);
CHECK_SAME(MARK_ATOM, TEXT_ATOM);
CHECK_SAME(MARK_PRIVATE, TEXT_PRIVATE);
CHECK_SAME(MARK_CONSTANT_ACCESS, CONSTANT);

// These are written field after field, by src/emit/x64/data.ts.
#define CHECK_LAST_FIELD(type, field, end)                                                                             \
  _Static_assert(offsetof(type, field) + sizeof((type *)0)->field == (end) && sizeof(type) == ((end) + 7) / 8 * 8,     \
                 #type)
CHECK_LAST_FIELD(Code, field_count, 54);
CHECK_LAST_FIELD(Function, env, 32);
CHECK_LAST_FIELD(ResumableCode, has_handlers, 13);
CHECK_LAST_FIELD(SourceFile, text, 16);
CHECK_LAST_FIELD(String, chars, 24);
CHECK_LAST_FIELD(Symbol, description, 24);

void rt_barrier(const Value *slot, Value value) { gc_barrier(slot, value); }

// The boxed int32 that is strictly equal to the value, or undefined if none is.
Value rt_equal_int32(Value value) {
  if (!is_number(value)) return UNDEFINED;
  double number = unbox_number(value);
  return number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number ? box_int32((int32_t)number)
                                                                                 : UNDEFINED;
}
