// The size and the references of each kind of cell, and what the collector asks of tables outside the heap.
#pragma once
#include "heap/heap.h"

// May replace the value. It is given every word that could be a reference, and ignores the others.
typedef void Visitor(Value *slot);

INLINE size_t cell_size(Value cell) {
  Header header = *header_of(cell);
  if (likely(header.kind >= KIND_OBJECT)) return shape_of(cell)->words * sizeof(Value);
  switch (header.kind) {
  case KIND_STRING:
    if (!(header.flags & TEXT_INLINE)) return sizeof(Rope);
    return sizeof(String) + round_to_words((size_t)as_string(cell)->length << (header.flags & TEXT_WIDE));
  case KIND_SYMBOL:
    return sizeof(Symbol);
  case KIND_BIG_INT:
    return sizeof(BigInt) + ((BigInt *)cell)->capacity * sizeof(uint64_t);
  default:
    return ((size_t)header.shape + 1) * sizeof(Value);
  }
}

// Visits `base`, and moves a pointer into it by as much as it moved.
INLINE void visit_with_interior(Value *base, void *interior, Visitor *visit) {
  Value before = *base;
  visit(base);
  *(uintptr_t *)interior += *base - before;
}

// A storage whose items are all values. The weak kinds are strong to whatever does not look for them.
INLINE bool holds_values(unsigned kind) {
  return kind == KIND_VALUES || kind == KIND_WEAK_CELL || kind == KIND_EPHEMERONS;
}

// Bit i is set if field i of a plain object holds a value.
INLINE uint64_t boxed_fields(const Shape *shape) {
  return ~(shape->int_fields | shape->double_fields) & ~(uint64_t)0 >> (65 - shape->words);
}

INLINE void trace_cell(Value cell, Visitor *visit) {
  unsigned kind = kind_of(cell);
  if (likely(kind == KIND_OBJECT)) {
    for (uint64_t boxed = boxed_fields(shape_of(cell)); boxed; boxed &= boxed - 1)
      visit(&as_object(cell)->fields[__builtin_ctzll(boxed)]);
  } else if (holds_values(kind)) {
    for (uint32_t i = 0, count = storage_capacity(cell); i < count; i++) visit(&as_storage(cell)->items[i]);
  } else if (kind == KIND_STRING) {
    Rope *rope = (Rope *)cell;
    if (rope->string.header.flags & TEXT_SLICE) {
      visit_with_interior(&rope->base, &rope->string.chars, visit);
    } else if (!rope->string.chars) {
      visit(&rope->left);
      visit(&rope->right);
    }
  } else if (kind == KIND_SYMBOL) {
    visit(&((Symbol *)cell)->description);
  } else if (kind >= KIND_ARRAY_INT && kind <= KIND_ARRAY_SPARSE) {
    Array *array = as_array(cell);
    visit(&array->overflow);
    if (!array->elements) return;
    Value storage = (Value)storage_of_elements(array->elements);
    visit_with_interior(&storage, &array->elements, visit);
  } else if (kind >= KIND_INT8_ARRAY && kind <= KIND_DATA_VIEW) {
    visit(&as_view(cell)->overflow);
    visit(&as_view(cell)->buffer);
    visit_with_interior(&as_view(cell)->bytes, &as_view(cell)->data, visit);
  } else if (kind > KIND_OBJECT) {
    for (unsigned i = 0, count = shape_of(cell)->words - 1; i < count; i++) visit(&as_object(cell)->fields[i]);
  }
}

// What a full collection asks of the tables outside the heap.
void gc_mark_shape(Shape *shape);
// Marks only what it refers to: it is marked already but may have changed, or it is static.
void gc_rescan_shape(Shape *shape);
bool gc_survived(Value cell);
void rt_visit_caches(Visitor *visit);
void rt_visit_static_shapes(void);
void rt_rescan_marked_shapes(void);
void rt_sweep_shapes(void);
void rt_sweep_atoms(void);
void rt_sweep_external_buffers(void);
