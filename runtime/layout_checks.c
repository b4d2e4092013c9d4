// Proof that generated code knows the runtime's layouts. layout/machine.ts has what it knows.
#include "control/stats.h"
#include "object/cache.h"
#include "text/regexp/matcher.h"

#define CHECK_OFFSET(name, type, field) _Static_assert(OFFSET_##name == offsetof(type, field), #name)
#define CHECK_SAME(shared, own) _Static_assert((uint64_t)(shared) == (uint64_t)(own), #shared)

CHECK_OFFSET(KIND, Header, kind);
CHECK_OFFSET(FLAGS, Header, flags);
CHECK_OFFSET(FIRST_WORD, Object, fields);
CHECK_OFFSET(FIRST_WORD, Storage, items);
CHECK_OFFSET(SHAPE_PROTO, Shape, proto);
CHECK_OFFSET(SHAPE_OWNER, Shape, owner);
CHECK_OFFSET(SHAPE_FLAGS, Shape, flags);
CHECK_OFFSET(SHAPE_FAMILY, Shape, family);
CHECK_OFFSET(SHAPE_KNOWN_FIELDS, Shape, known_fields);
CHECK_OFFSET(CODE_CALL, Code, call);
CHECK_OFFSET(CODE_CONSTRUCT, Code, construct);
CHECK_OFFSET(FUNCTION_CODE, Function, code);
CHECK_OFFSET(FUNCTION_ENV, Function, env);
CHECK_OFFSET(ARRAY_ELEMENTS, Array, elements);
CHECK_OFFSET(ARRAY_LENGTH, Array, length);
CHECK_OFFSET(ARRAY_CAPACITY, Array, capacity);
CHECK_OFFSET(STRING_LENGTH, String, length);
CHECK_OFFSET(STRING_CHARS, String, chars);
CHECK_OFFSET(VIEW_BUFFER, View, buffer);
CHECK_OFFSET(VIEW_DATA, View, data);
CHECK_OFFSET(VIEW_LENGTH, View, length);
CHECK_OFFSET(BUFFER_IRREGULAR, ArrayBuffer, irregular);
CHECK_OFFSET(CACHE_INLINE_SHAPE, Cache, inline_shape);
CHECK_OFFSET(CACHE_SHAPE, Cache, first.shape);
CHECK_OFFSET(CACHE_ACCESS, Cache, first.access);
CHECK_OFFSET(CACHE_INDEX, Cache, first.index);
CHECK_OFFSET(CACHE_VALUE, Cache, first.value);
CHECK_OFFSET(BACKOFF_WAIT, Backoff, wait);
CHECK_OFFSET(NURSERY_LIMIT, Bump, limit);
CHECK_OFFSET(COROUTINE_CODE, Coroutine, code);
CHECK_OFFSET(COROUTINE_STATE, Coroutine, state);
CHECK_OFFSET(COROUTINE_DIRTY_SINCE, Coroutine, dirty_since);
CHECK_OFFSET(COROUTINE_FRAME, Coroutine, frame);
CHECK_OFFSET(RESUMABLE_HAS_HANDLERS, ResumableCode, has_handlers);
CHECK_OFFSET(HANDLER_OUTER, Handler, outer);
CHECK_OFFSET(ACTIVATION_OUTER, Activation, outer);
CHECK_OFFSET(ACTIVATION_ITERATORS, Activation, open_iterator_count);

CHECK_SAME(SIZE_CACHE, sizeof(Cache));
CHECK_SAME(SIZE_SHAPE, sizeof(Shape));
CHECK_SAME(SIZE_ARRAY, sizeof(Array));
CHECK_SAME(SIZE_BACKOFF, sizeof(Backoff));
CHECK_SAME(SIZE_HANDLER, sizeof(Handler));
CHECK_SAME(SIZE_ACTIVATION, sizeof(Activation));
CHECK_SAME(SIZE_SMALL_CELL, MAX_SMALL_BYTES);
CHECK_SAME(COUNT_KNOWN_FIELDS * sizeof(uint32_t), sizeof((Shape *)0)->known_fields);
CHECK_SAME(COUNT_NEAR_ITERATORS, NEAR_ITERATORS);
CHECK_SAME(COUNT_SINGLE_UNITS * sizeof(Value), sizeof single_units);
CHECK_SAME(HEAP_BLOCK_SHIFT, BLOCK_SHIFT);
CHECK_SAME(HEAP_BLOCK_COUNT, BLOCK_COUNT);
CHECK_SAME(WORD_NULL, NULL_VALUE);
CHECK_SAME(WORD_FALSE, FALSE_VALUE);
CHECK_SAME(WORD_TRUE, TRUE_VALUE);
CHECK_SAME(WORD_UNDEFINED, UNDEFINED);
CHECK_SAME(WORD_HOLE, HOLE);
CHECK_SAME(WORD_STEPS_TABLE, STEPS_TABLE);
CHECK_SAME(WORD_STEPS_SEQUENCE, STEPS_SEQUENCE);
CHECK_SAME(WORD_STEPS_GENERATOR, STEPS_GENERATOR);
CHECK_SAME(SLOT_HANDLER, FRAME_HANDLER);
CHECK_SAME(SLOT_NEXT_ENTRY, FRAME_NEXT_ENTRY);
CHECK_SAME(SLOT_SUSPENSION, FRAME_SUSPENSION);
CHECK_SAME(SLOT_SENT, FRAME_SENT);
CHECK_SAME(SLOT_RESUMPTION, FRAME_RESUMPTION);
CHECK_SAME(MARK_WIDE, TEXT_WIDE);
CHECK_SAME(MARK_ATOM, TEXT_ATOM);
CHECK_SAME(MARK_PRIVATE, TEXT_PRIVATE);
CHECK_SAME(MARK_OVERFLOW_ACCESS, OVERFLOW_BOXED);
CHECK_SAME(MARK_CONSTANT_ACCESS, CONSTANT);
CHECK_SAME(MARK_ADD_ACCESS, ADD);
CHECK_SAME(MARK_DICTIONARY_SHAPE, SHAPE_DICTIONARY);
CHECK_SAME(MARK_WATCHED_SHAPE, SHAPE_WATCHED);
CHECK_SAME(MARK_LAZY_SHAPE, SHAPE_LAZY);
CHECK_SAME(MARK_TYPED_SHAPE, SHAPE_TYPED);
CHECK_SAME(MARK_IRREGULAR_SHAPE, SHAPE_IRREGULAR);

// These are written field after field, by src/emit.
#define CHECK_LAST_FIELD(type, field, end)                                                                             \
  _Static_assert(offsetof(type, field) + sizeof((type *)0)->field == (end) && sizeof(type) == ((end) + 7) / 8 * 8,     \
                 #type)
CHECK_LAST_FIELD(Builtin, property_count, 32 + SIZE_SHAPE + 12);
CHECK_LAST_FIELD(BuiltinProperty, attrs, 28);
CHECK_LAST_FIELD(Code, field_count, 54);
CHECK_LAST_FIELD(CompiledLiteral, searches, 32);
CHECK_LAST_FIELD(ExitCounter, next, 40);
CHECK_LAST_FIELD(Frame, limit, 16);
CHECK_LAST_FIELD(Function, env, 32);
CHECK_LAST_FIELD(ResumableCode, has_handlers, 13);
CHECK_LAST_FIELD(SourceFile, column_offset, 40);
CHECK_LAST_FIELD(String, chars, 24);
CHECK_LAST_FIELD(Symbol, description, 24);
CHECK_SAME(offsetof(Shape, keys), 40);
CHECK_SAME(offsetof(Shape, count), 72);
