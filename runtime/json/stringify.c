// Values to JSON text (ECMA-262, 25.5.2). Plain data is read straight from its shapes and elements. Whatever
// may run a program's code goes through stdlib/es/json/stringify.ts.
#include "generated/intrinsics/json.h"
#include "generated/intrinsics/object.h"
#include "object/shape.h"
#include "text/text.h"
#include "json/output.h"

#define PLAIN_SHAPE_COUNT 16
// Past this depth, only every such level looks for a cycle. That still finds it, a few turns later.
#define CYCLE_CHECK_INTERVAL 256

// An array or object that is being written, and its key in the one around it.
typedef struct Level {
  Value container;
  Key key;
  const struct Level *outer;
  size_t depth;
} Level;

typedef struct Writer {
  Output out;
  Value replacer, allowed_keys;
  Value gap; // 0 for none
  bool gap_is_spaces;
  // Counts the times that a program's code may have run, and so changed any object.
  uint64_t interruptions;
  // Shapes that were found to have no toJSON since the last interruption.
  uint32_t plain_shapes[PLAIN_SHAPE_COUNT];
} Writer;

static void note_interruption(Writer *w) {
  w->interruptions++;
  __builtin_memset(w->plain_shapes, 0, sizeof w->plain_shapes);
}

static Value get_member(Writer *w, Value holder, Key key) {
  note_interruption(w);
  return object_get(holder, key, holder);
}

static bool lacks_to_json(Value object) {
  for (Place place; object != NULL_VALUE; object = shape_of(object)->proto) {
    if (is_scripted(object) || own_find(object, ATOM(toJSON), &place)) return false;
  }
  return true;
}

// Whether the value is written as it is, when there is no replacer.
INLINE bool is_plain(Writer *w, Value value) {
  if (!is_cell(value) || kind_of(value) == KIND_STRING) return true;
  if (kind_of(value) != KIND_OBJECT && !is_array(value)) return false;
  uint32_t shape = header_of(value)->shape,
           *known = &w->plain_shapes[shape * 0x9e3779b1 / (UINT32_MAX / PLAIN_SHAPE_COUNT + 1)];
  if (likely(*known == shape)) return true;
  if (!lacks_to_json(value)) return false;
  if (!(shape_of(value)->flags & SHAPE_DICTIONARY)) *known = header_of(value)->shape;
  return true;
}

static Value call_preparation(Writer *w, Value holder, Key key, Value value) {
  note_interruption(w);
  return rt_call3(HOOK(prepareForJson), holder, key, value, w->replacer);
}

// What to write for a member: undefined for nothing, and never a function, a symbol or a BigInt.
INLINE Value prepare(Writer *w, Value holder, Key key, Value value) {
  return likely(w->replacer == UNDEFINED && is_plain(w, value)) ? value : call_preparation(w, holder, key, value);
}

static void write_container(Writer *w, Value container, Key key, const Level *outer);

INLINE void write_value(Writer *w, Value value, Key key, const Level *outer) {
  if (is_cell(value)) {
    if (kind_of(value) == KIND_STRING) output_quoted(&w->out, value);
    else write_container(w, value, key, outer);
  } else if (is_int32(value)) output_int(&w->out, (int32_t)value);
  else if (is_number(value)) output_double(&w->out, unbox_double(value));
  else if (value == FALSE_VALUE) output_ascii(&w->out, "false", 5);
  else output_ascii(&w->out, value == TRUE_VALUE ? "true" : "null", 4);
}

static void write_line_break(Writer *w, size_t depth) {
  output_char(&w->out, '\n');
  if (!w->gap_is_spaces) {
    while (depth-- > 0) output_verbatim(&w->out, w->gap);
    return;
  }
  size_t width = depth * as_string(w->gap)->length;
  output_reserve(&w->out, width);
  __builtin_memset(w->out.at, ' ', width);
  w->out.at += width;
}

// Every member is followed by a comma, and `write_closing` takes back the last.
INLINE void write_property(Writer *w, const Level *level, Key key, Value value) {
  value = prepare(w, level->container, key, value);
  if (value == UNDEFINED) return;
  if (w->gap) write_line_break(w, level->depth);
  output_quoted(&w->out, key_is_index(key) ? rt_int_to_string(key_index(key)) : key);
  output_char(&w->out, ':');
  if (w->gap) output_char(&w->out, ' ');
  write_value(w, value, key, level);
  output_char(&w->out, ',');
}

INLINE void write_closing(Writer *w, const Level *level, char bracket) {
  if (w->out.at[-1] == ',') {
    w->out.at--;
    if (w->gap) write_line_break(w, level->depth - 1);
  }
  output_char(&w->out, bracket);
}

// False, with nothing written, unless the object has a shape and only such properties as an assignment makes.
INLINE bool write_shaped_properties(Writer *w, const Level *level) {
  Value object = level->container;
  const Shape *shape = shape_of(object);
  if (kind_of(object) != KIND_OBJECT || shape->flags & (SHAPE_DICTIONARY | SHAPE_LAZY | SHAPE_IRREGULAR)) return false;
  unsigned count = shape->count;
  Key keys[count + 1];
  for (const Shape *node = shape->flags & SHAPE_TYPED ? shape_boxed(shape_of(object)) : shape; node->count > 0;
       node = node->parent) {
    keys[node->count - 1] = node->key;
  }
  uint64_t interruptions = w->interruptions;
  for (unsigned i = 0; i < count; i++) {
    Value value =
        likely(w->interruptions == interruptions) ? shaped_value(object, shape, i) : get_member(w, object, keys[i]);
    write_property(w, level, keys[i], value);
  }
  return true;
}

static __attribute__((noinline)) void write_listed_properties(Writer *w, const Level *level) {
  Value keys = w->allowed_keys;
  if (keys == UNDEFINED) {
    note_interruption(w);
    keys = rt_enumerable_own_keys(level->container);
  }
  for (uint32_t i = 0; i < as_array(keys)->length; i++) {
    Key key = string_to_key(dense_element(keys, i));
    write_property(w, level, key, get_member(w, level->container, key));
  }
}

INLINE void write_elements(Writer *w, const Level *level, int64_t length) {
  Value array = level->container;
  for (int64_t i = 0; i < length; i++) {
    Value value = is_dense_array(array) && i < as_array(array)->length ? dense_element(array, i) : HOLE;
    if (unlikely(value == HOLE)) value = get_member(w, array, rt_to_key(box_int(i)));
    value = prepare(w, array, box_int(i), value);
    if (w->gap) write_line_break(w, level->depth);
    write_value(w, value, box_int(i), level);
    output_char(&w->out, ',');
  }
}

static NORETURN void throw_circular(const Level *last, const Level *first) {
  Value path = new_empty_array(KIND_ARRAY_ANY);
  for (const Level *level = last; level != first->outer; level = level->outer) {
    rt_append(path, level->container);
    rt_append(path, level->key);
  }
  rt_call1(HOOK(throwCircularJson), UNDEFINED, path);
  __builtin_unreachable();
}

// -1 for what is not an array.
INLINE int64_t array_length(Writer *w, Value container) {
  if (is_array(container)) return as_array(container)->length;
  if (likely(kind_of(container) != KIND_PROXY)) return -1;
  note_interruption(w);
  return unbox_int(rt_call1(HOOK(proxiedArrayLength), UNDEFINED, container));
}

static void write_container(Writer *w, Value container, Key key, const Level *outer) {
  CHECK_STACK();
  if (unlikely(kind_of(container) == KIND_RAW_JSON))
    return output_verbatim(&w->out, object_get(container, ATOM(rawJSON), container));
  Level level = {container, key, outer, outer ? outer->depth + 1 : 1};
  if (level.depth < CYCLE_CHECK_INTERVAL || level.depth % CYCLE_CHECK_INTERVAL == 0) {
    for (; outer; outer = outer->outer) {
      if (outer->container == container) throw_circular(&level, outer);
    }
  }
  int64_t length = array_length(w, container);
  if (length > MAX_STRING_LENGTH / 2) throw_string_too_long();
  output_char(&w->out, length >= 0 ? '[' : '{');
  if (length >= 0) write_elements(w, &level, length);
  else if (w->allowed_keys != UNDEFINED || !write_shaped_properties(w, &level)) write_listed_properties(w, &level);
  write_closing(w, &level, length >= 0 ? ']' : '}');
}

Value rt_stringify_json(Value value, Value replacer, Value allowed_keys, Value gap) {
  uint32_t gap_length = as_string(gap)->length;
  Writer w = {.replacer = replacer, .allowed_keys = allowed_keys, .gap = gap_length ? gap : 0, .gap_is_spaces = true};
  for (uint32_t i = 0; i < gap_length; i++) w.gap_is_spaces &= rt_string_unit(gap, i) == ' ';
  if (replacer != UNDEFINED || !is_plain(&w, value))
    value = rt_call2(HOOK(prepareJsonRoot), UNDEFINED, value, replacer);
  if (value == UNDEFINED) return UNDEFINED;
  w.out = output_open();
  write_value(&w, value, UNDEFINED, NULL);
  return output_finish(&w.out);
}
