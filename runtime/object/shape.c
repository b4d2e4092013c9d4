#include "object/shape.h"
#include "code/loaded.h"
#include "heap/space.h"
#include "object/shape_pool.h"
#include <stdlib.h>

extern Builtin builtin_StringPrototype, builtin_SymbolPrototype, builtin_BigIntPrototype, builtin_NumberPrototype,
    builtin_BooleanPrototype, builtin_ArrayPrototype, builtin_FunctionPrototype, builtin_GeneratorFunctionPrototype,
    builtin_AsyncFunctionPrototype, builtin_AsyncGeneratorFunctionPrototype;

Shape string_shape = {.proto = (Value)&builtin_StringPrototype, .kind = KIND_STRING};
Shape symbol_shape = {.proto = (Value)&builtin_SymbolPrototype, .kind = KIND_SYMBOL};
Shape bigint_shape = {.proto = (Value)&builtin_BigIntPrototype, .kind = KIND_BIG_INT};
Shape number_shape = {.proto = (Value)&builtin_NumberPrototype};
Shape boolean_shape = {.proto = (Value)&builtin_BooleanPrototype};
Shape array_shape = {.proto = (Value)&builtin_ArrayPrototype, .kind = KIND_ARRAY_ANY, .words = 4};

#define FUNCTION_SHAPE(name) {.proto = (Value) & builtin_##name, .kind = KIND_FUNCTION, .words = 4, .flags = SHAPE_LAZY}
Shape function_shapes[4] = {FUNCTION_SHAPE(FunctionPrototype), FUNCTION_SHAPE(GeneratorFunctionPrototype),
                            FUNCTION_SHAPE(AsyncFunctionPrototype), FUNCTION_SHAPE(AsyncGeneratorFunctionPrototype)};

#define MIN_SHAPES_BETWEEN_COLLECTIONS (128 << 10)
static size_t shape_count_limit = MIN_SHAPES_BETWEEN_COLLECTIONS;
// More than are made between two chances to collect.
#define SPARE_SHAPES 1024

// Every transition and root, by parent and key. It holds them weakly. A root's parent here is the
// shape of its prototype, which that object keeps for life.
static Shape **transitions;
static size_t transition_count, transition_mask;

// Typed shapes that point into the heap or the pool.
static WordList typed_shapes;
Shape *shape_in_use;

// An object takes a shape with no barrier. So a shape that is handed out between the slices of a full collection
// survives it, as do those that caches held at its start.
static Shape *hand_out(Shape *shape) {
  if (shape && gc_is_marking) shape->mark = SHAPE_DYNAMIC;
  return shape;
}

static Shape *allocate_shape(Shape contents) {
  Shape *shape = shape_pool_take();
  *shape = contents;
  shape->flags |= SHAPE_DYNAMIC;
  gc_remember_outside(&shape->proto);
  return hand_out(shape);
}

static uint32_t root_hash(Value proto, unsigned kind, unsigned words) {
  return (proto == NULL_VALUE ? 0 : header_of(proto)->shape / 8) * 0x9e3779b1 + kind * 67 + words;
}

static uint32_t transition_hash(const Shape *parent, Key key) {
  return shape_id(parent) / 8 * 0x9e3779b1 + key_hash(key);
}

static void link_transition(Shape *shape) {
  uint32_t hash =
      shape->parent ? transition_hash(shape->parent, shape->key) : root_hash(shape->proto, shape->kind, shape->words);
  shape->next_in_table = transitions[hash & transition_mask];
  transitions[hash & transition_mask] = shape;
  transition_count++;
}

static void rebuild_transitions(size_t size) {
  free(transitions);
  transitions = calloc(size, sizeof *transitions);
  if (!transitions) system_out_of_memory();
  transition_mask = size - 1;
  transition_count = 0;
  for (size_t index = 0; index < shape_pool.used; index++) {
    Shape *shape = pooled_shape(index);
    if ((shape->flags & (SHAPE_DYNAMIC | SHAPE_WATCHED)) == SHAPE_DYNAMIC) link_transition(shape);
  }
}

static Shape *first_in_bucket(uint32_t hash) {
  if (transition_count >= transition_mask) rebuild_transitions(transitions ? (transition_mask + 1) * 2 : 256);
  return transitions[hash & transition_mask];
}

Shape *shape_root(Value proto, unsigned kind, unsigned words, unsigned flags) {
  if (kind == KIND_ARRAY_ANY && proto == array_shape.proto && flags == 0) return &array_shape;
  for (Shape *shape = first_in_bucket(root_hash(proto, kind, words)); shape; shape = shape->next_in_table) {
    bool same_layout = shape->kind == kind && shape->words == words && shape->flags == (flags | SHAPE_DYNAMIC);
    if (!shape->parent && shape->proto == proto && same_layout) return hand_out(shape);
  }
  unsigned capacity = kind == KIND_OBJECT && !(flags & SHAPE_DICTIONARY) ? words - 1 : 0;
  Shape *root =
      allocate_shape((Shape){.proto = proto, .kind = kind, .words = words, .capacity = capacity, .flags = flags});
  link_transition(root);
  return root;
}

static Shape *find_transition(const Shape *parent, Key key, unsigned attrs) {
  Shape *shape = first_in_bucket(transition_hash(parent, key));
  while (shape && (shape->parent != parent || shape->key != key || shape->attrs != attrs)) shape = shape->next_in_table;
  return hand_out(shape);
}

Shape *shape_add(Shape *parent, Key key, unsigned attrs) {
  Shape *child = find_transition(parent, key, attrs);
  if (child) return child;
  child = allocate_shape(*parent);
  child->parent = parent;
  child->key = key;
  child->attrs = attrs;
  child->count++;
  child->family = 0;
  __builtin_memset(child->known_fields, 0, sizeof child->known_fields);
  if (attrs != ATTR_DEFAULT || is_symbol(key)) child->flags |= SHAPE_IRREGULAR;
  link_transition(child);
  return child;
}

// Objects that serve as maps would make shapes without end, each used once. So a new shape for a computed
// key costs credit, and a refusal earns a little: a layout that does recur gets its shapes before long.
#define SHAPE_PRICE 64
#define MAX_COMPUTED_PROPERTIES 64
static size_t credit = SHAPE_PRICE * 8192;

Shape *shape_try_add(Shape *parent, Key key, unsigned attrs, bool key_is_computed) {
  bool is_instance = parent->kind == KIND_OBJECT && parent->proto != NULL_VALUE && in_heap(parent->proto);
  bool is_field = is_instance && attrs == ATTR_DEFAULT;
  if (parent->count >= (is_field ? MAX_INSTANCE_PROPERTIES : MAX_SHAPED_PROPERTIES)) return NULL;
  if (!key_is_computed) return shape_add(parent, key, attrs);
  Shape *known = find_transition(parent, key, attrs);
  if (known || parent->count >= MAX_COMPUTED_PROPERTIES) return known;
  if (credit < SHAPE_PRICE) {
    credit++;
    return NULL;
  }
  credit -= SHAPE_PRICE;
  return shape_add(parent, key, attrs);
}

Shape *shape_unique(const Shape *like) {
  return allocate_shape(
      (Shape){.proto = like->proto, .kind = like->kind, .words = like->words, .flags = like->flags | SHAPE_WATCHED});
}

Shape *shape_rebuild(Shape *shape, Shape *root, int index, unsigned attrs) {
  if (shape->count == 0) return root;
  return shape_add(shape_rebuild(shape->parent, root, index, attrs), shape->key,
                   shape->count - 1 == index ? attrs : shape->attrs);
}

Shape *shape_restrict(Shape *shape, Shape *root, unsigned removed) {
  if (shape->count == 0) return root;
  return shape_add(shape_restrict(shape->parent, root, removed), shape->key,
                   key_is_private(shape->key) ? shape->attrs : shape->attrs & ~removed);
}

Shape *shape_boxed(Shape *shape) {
  if (!(shape->flags & SHAPE_TYPED)) return shape;
  if (shape->twin) return shape->twin;
  Shape *twin = shape_root(shape->proto, KIND_OBJECT, shape->words, 0);
  for (unsigned i = 0; i < shape->count; i++) twin = shape_add(twin, shape->keys[i], ATTR_DEFAULT);
  list_push(&typed_shapes, (uintptr_t)shape);
  return shape->twin = twin;
}

Shape *shape_find(Shape *shape, Key key) {
  for (shape = shape_boxed(shape); shape->count > 0; shape = shape->parent) {
    if (shape->key == key) return shape;
  }
  return NULL;
}

void shapes_collect_if_due(void) {
  if (likely(shape_pool.alive <= shape_count_limit && shape_pool_reserve(SPARE_SHAPES))) return;
  gc_collect(true);
  // A pool that stays nearly full would be collected again and again for next to nothing.
  if (!shape_pool_reserve(SHAPES_PER_CHUNK)) system_out_of_memory();
}

void rt_visit_static_shapes(void) {
  gc_mark_shape(shape_in_use);
  for (size_t i = 0; i < typed_shapes.count; i++) gc_rescan_shape((Shape *)typed_shapes.items[i]);
}

void shapes_drop_typed(AddressTest *is_dropped) {
  size_t kept = 0;
  for (size_t i = 0; i < typed_shapes.count; i++) {
    if (!is_dropped(typed_shapes.items[i])) typed_shapes.items[kept++] = typed_shapes.items[i];
  }
  typed_shapes.count = kept;
}

void rt_rescan_marked_shapes(void) {
  for (size_t index = 0; index < shape_pool.used; index++) {
    if (pooled_shape(index)->mark) gc_rescan_shape(pooled_shape(index));
  }
}

void rt_sweep_shapes(void) {
  shape_pool.free = NULL;
  shape_pool.alive = 0;
  for (size_t index = shape_pool.used; index-- > 0;) {
    Shape *shape = pooled_shape(index);
    if (!shape->mark) {
      shape->flags = 0;
      shape->next_in_table = shape_pool.free;
      shape_pool.free = shape;
    }
    shape_pool.alive += shape->mark != 0;
    shape->mark = 0;
  }
  shape_count_limit = 2 * shape_pool.alive + MIN_SHAPES_BETWEEN_COLLECTIONS;
  if (transitions) rebuild_transitions(transition_mask + 1);
}
