// What a program built by `ingot profile` calls as it runs. No other program refers to this file.
//
// The record is a file that is mapped into memory, so it is complete however the process ends.
// src/profile/tally.ts reads it, and has the same layout.
//
// Values are told apart by their origin, which is a number: the address of a static cell or of a closure's
// code, that address plus 1 for an instance of the closure, the kind of a typed array, or a number that the
// compiler gave to the place that first saw the object. Objects move, so each carries its origin in its
// identity hash: the hashes are dealt out in chunks, and a chunk belongs to one origin.
#include "collection/hash.h"
#include "heap/space.h"
#include <stdlib.h>

#define RECORD_VARIABLE "INGOT_RECORD"
#define MAX_ORIGINS_SEEN 7
#define CHUNK_BITS 8
#define CHUNK_COUNT (1 << (64 - IDENTITY_SHIFT - CHUNK_BITS))
// Past this, an origin uses its hashes again.
#define MAX_CHUNKS_OF_ORIGIN 512
// Half of the chunks are for the first of each origin, so the table of origins is never full.
#define ORIGIN_SLOTS CHUNK_COUNT

// The bits of `Type` in src/ir/types.ts, and what else a probe can see.
enum {
  SAW_UNDEFINED = 1 << 0,
  SAW_NULL = 1 << 1,
  SAW_BOOLEAN = 1 << 2,
  SAW_INT = 1 << 3,
  SAW_FRACTION = 1 << 4,
  SAW_STRING = 1 << 5,
  SAW_SYMBOL = 1 << 6,
  SAW_BIGINT = 1 << 7,
  SAW_FUNCTION = 1 << 8,
  SAW_ARRAY = 1 << 9,
  SAW_TYPED_ARRAY = 1 << 10,
  SAW_OTHER_OBJECT = 1 << 11,
  SAW_HOLE = 1 << 12,
  SAW_MANY_ORIGINS = 1 << 16,
  SAW_UNUSUAL_ARRAY = 1 << 17,
  SAW_OUT_OF_BOUNDS = 1 << 18,
  SAW_TABLE = 1 << 19,
};

typedef union Probe {
  struct {
    uint32_t seen;
    uint32_t origins[MAX_ORIGINS_SEEN];
  };
  uint64_t counts[2];
} Probe;

typedef struct Origin {
  uint32_t number;
  uint32_t seen; // the objects' type; of arrays, their elements' too, with SAW_OTHER_OBJECT for any boxed value
  uint32_t next_hash;
  uint16_t chunk_count, most_keys;
  uint64_t sightings, key_total;
} Origin;

// What the compiler adds to a program that records.
extern const uint64_t program_probe_count __attribute__((weak)), program_cell_count __attribute__((weak));
extern const void *const program_cells[] __attribute__((weak));

static Origin *origins;
static Probe *probes;
static struct {
  uint16_t origin, next;
} chunks[CHUNK_COUNT];
// They go down, away from the hashes that collections give to objects that no probe has seen.
static unsigned lowest_chunk = CHUNK_COUNT;
static uint32_t constructing;

// A child process, or a run by hand, has no file and records into memory.
void rt_start_recording(void) {
  size_t bytes = ORIGIN_SLOTS * sizeof(Origin) + program_probe_count * sizeof(Probe) + program_cell_count * 4;
  origins = system_map_file(getenv(RECORD_VARIABLE), bytes);
  unsetenv(RECORD_VARIABLE);
  probes = (Probe *)(origins + ORIGIN_SLOTS);
  uint32_t *addresses = (uint32_t *)(probes + program_probe_count);
  for (uint32_t i = 0; i < program_cell_count; i++) addresses[i] = (uint32_t)(uintptr_t)program_cells[i];
}

static uint32_t new_chunk(Origin *origin, unsigned next) {
  chunks[--lowest_chunk].origin = origin - origins;
  chunks[lowest_chunk].next = next ? next : lowest_chunk;
  origin->chunk_count++;
  return lowest_chunk;
}

// NULL once there is no room for another.
static Origin *find_origin(uint32_t number) {
  uint32_t at = scramble(number) % ORIGIN_SLOTS;
  while (origins[at].number && origins[at].number != number) at = (at + 1) % ORIGIN_SLOTS;
  Origin *origin = &origins[at];
  if (origin->number) return origin;
  if (lowest_chunk == 1) return NULL;
  origin->number = number;
  origin->next_hash = new_chunk(origin, 0) << CHUNK_BITS;
  return origin;
}

// An origin's chunks form a ring, which grows while there are chunks to spare.
static void give_origin(Value object, uint32_t number) {
  Origin *origin = find_origin(number);
  if (!origin) return;
  uint32_t hash = origin->next_hash++, chunk = hash >> CHUNK_BITS;
  header_of(object)->word |= (uint64_t)hash << IDENTITY_SHIFT;
  if (origin->next_hash >> CHUNK_BITS == chunk) return;
  if (origin->chunk_count < MAX_CHUNKS_OF_ORIGIN && lowest_chunk > CHUNK_COUNT / 2)
    chunks[chunk].next = new_chunk(origin, chunks[chunk].next);
  origin->next_hash = chunks[chunk].next << CHUNK_BITS;
}

INLINE uint32_t type_of_object(Value object) {
  return is_callable(object)      ? SAW_FUNCTION
         : is_array(object)       ? SAW_ARRAY
         : is_typed_array(object) ? SAW_TYPED_ARRAY
                                  : SAW_OTHER_OBJECT;
}

INLINE uint32_t type_of_primitive(Value value) {
  if (is_number(value)) return is_int(value) ? SAW_INT : SAW_FRACTION;
  if (is_cell(value)) return is_string(value) ? SAW_STRING : is_symbol(value) ? SAW_SYMBOL : SAW_BIGINT;
  return is_boolean(value) ? SAW_BOOLEAN : value == UNDEFINED ? SAW_UNDEFINED : value == HOLE ? SAW_HOLE : SAW_NULL;
}

INLINE void describe(Origin *origin, Value object) {
  const Shape *shape = shape_of(object);
  unsigned kind = kind_of(object);
  origin->seen |= type_of_object(object);
  if (is_array(object)) {
    if (kind != KIND_ARRAY_INT && as_array(object)->length > 0)
      origin->seen |= kind == KIND_ARRAY_DOUBLE ? SAW_FRACTION : SAW_OTHER_OBJECT;
  } else if (shape->flags & (SHAPE_DICTIONARY | SHAPE_NOT_EXTENSIBLE)) {
    origin->seen |= SAW_TABLE;
  } else {
    if (shape->count > origin->most_keys) origin->most_keys = shape->count;
    origin->sightings++;
    origin->key_total += shape->count;
  }
}

INLINE uint32_t address_of_function(Value function) {
  return (uint32_t)(in_heap(function) ? (uintptr_t)as_function(function)->code : function);
}

// 0 if it has none.
INLINE uint32_t origin_of(Value object, uint32_t if_unseen) {
  if (!in_heap(object)) return (uint32_t)object;
  if (kind_of(object) == KIND_FUNCTION) return address_of_function(object);
  if (is_typed_array(object)) return kind_of(object);
  if (unlikely(!identity_of(object))) give_origin(object, if_unseen);
  unsigned chunk = identity_of(object) >> CHUNK_BITS;
  if (chunk < lowest_chunk) return 0;
  describe(&origins[chunks[chunk].origin], object);
  return origins[chunks[chunk].origin].number;
}

// `place` is the origin of an object that no probe has seen before.
void rt_observe(int64_t index, int64_t place, Value value) {
  Probe *probe = &probes[index];
  probe->seen |= is_object(value) ? type_of_object(value) : type_of_primitive(value);
  if (!is_object(value)) return;
  if (is_array(value) && (shape_of(value) != &array_shape || !is_dense_array(value))) probe->seen |= SAW_UNUSUAL_ARRAY;
  uint32_t origin = origin_of(value, place);
  for (unsigned i = 0; origin && i < MAX_ORIGINS_SEEN; i++) {
    if (!probe->origins[i]) probe->origins[i] = origin;
    if (probe->origins[i] == origin) return;
  }
  probe->seen |= SAW_MANY_ORIGINS;
}

// Comes before a `new`.
void rt_observe_new_target(Value target) {
  bool is_programs = has_kind(target, KIND_FUNCTION) && !(as_function(target)->code->flags & CODE_FLAG_LIBRARY);
  constructing = is_programs ? address_of_function(target) + 1 : 0;
}

// For the values that may be the first sight of what a `new` has made.
void rt_observe_instance(int64_t index, int64_t place, Value value) {
  bool is_new = constructing && is_object(value) && !is_callable(value) && !identity_of(value);
  rt_observe(index, is_new ? constructing : place, value);
  if (is_new) constructing = 0;
}

void rt_observe_index(int64_t index, Value container, Value key) {
  bool is_dense = is_dense_array(container);
  if (!is_int32(key) || !(is_dense || is_string(container) || is_typed_array(container))) return;
  uint64_t length = is_dense               ? as_array(container)->length
                    : is_string(container) ? as_string(container)->length
                                           : view_length(container);
  if ((uint64_t)(int32_t)key >= length) probes[index].seen |= SAW_OUT_OF_BOUNDS;
  else if (is_dense && dense_element(container, (int32_t)key) == HOLE) probes[index].seen |= SAW_HOLE;
}

void rt_observe_branch(int64_t index, bool holds) { probes[index].counts[!holds]++; }
