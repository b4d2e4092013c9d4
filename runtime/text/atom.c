// Property keys: the table of interned strings, and symbols.
//
// Static atoms have a compact table of their own, built on the first lookup, so a program that computes no
// key never pays for it. Nothing is added to it, so it can go by the compiler's hashes, which are no secret. The main
// table holds the other atoms, weakly, and the static ones that have been looked up.
#include "heap/space.h"
#include "heap/trace.h"
#include "object/object.h"
#include "text/text.h"
#include <stdlib.h>

// The static atoms of one object lie side by side.
typedef struct Atoms {
  const String *first, *end;
} Atoms;
extern const Atoms library_atoms, program_atoms;
extern const Atoms borrowed_atoms __attribute__((weak)), compiler_atoms __attribute__((weak));

// Offsets in the image.
static uint32_t *static_table;
static size_t static_mask;

static Value *table;
static size_t count, mask;

static void insert(Value atom) {
  size_t at = as_string(atom)->hash & mask;
  while (table[at]) at = (at + 1) & mask;
  table[at] = atom;
  count++;
}

static void rebuild(size_t size, bool drop_dead) {
  Value *old = table;
  size_t old_size = old ? mask + 1 : 0;
  if (!(table = calloc(size, sizeof *table))) system_out_of_memory();
  mask = size - 1;
  count = 0;
  for (size_t i = 0; i < old_size; i++) {
    if (old[i] && (!drop_dead || gc_survived(old[i]))) insert(old[i]);
  }
  free(old);
}

static void add(Value atom) {
  if (count * 2 >= mask) rebuild(table ? (mask + 1) * 2 : 256, false);
  insert(atom);
}

void rt_sweep_atoms(void) {
  if (table) rebuild(mask + 1, true);
}

// FNV-1a over code units, as the compiler has it.
static uint32_t static_hash(Value flat) {
  uint32_t hash = 0x811c9dc5;
  for (uint32_t i = 0; i < string_length(flat); i++) hash = (hash ^ string_unit(flat, i)) * 0x01000193;
  return hash ? hash : 1;
}

static void insert_static(const Atoms *atoms) {
  for (const String *atom = atoms->first; atom < atoms->end; atom++) {
    size_t at = (string_has_hash((Value)atom) ? static_hash((Value)atom) : atom->hash) & static_mask;
    while (static_table[at]) at = (at + 1) & static_mask;
    static_table[at] = IMAGE_OFFSET(atom);
  }
}

COLD static void build_static_table(void) {
  const Atoms *lists[] = {&library_atoms, &program_atoms, &borrowed_atoms, &compiler_atoms};
  size_t size = 1024, total = 0, list_count = sizeof lists / sizeof *lists;
  for (size_t i = 0; i < list_count; i++) total += lists[i] ? lists[i]->end - lists[i]->first : 0;
  while (size < total + total / 2) size *= 2;
  if (!(static_table = calloc(size, sizeof *static_table))) system_out_of_memory();
  static_mask = size - 1;
  for (size_t i = 0; i < list_count; i++) {
    if (lists[i]) insert_static(lists[i]);
  }
}

// 0 if there is none.
static Value find_static_atom(Value text) {
  if (unlikely(!static_table)) build_static_table();
  for (size_t at = static_hash(text) & static_mask; static_table[at]; at = (at + 1) & static_mask) {
    Value atom = (Value)in_image(static_table[at]);
    if (flat_strings_equal(atom, text)) return atom;
  }
  return 0;
}

static Value new_atom(Value text) {
  bool wide = string_is_wide(text);
  uint32_t length = string_length(text);
  String *atom = gc_allocate_fixed(sizeof(String) + round_to_words((size_t)length << wide));
  *atom =
      (String){{HEADER_WITH_FLAGS(&string_shape, KIND_STRING, TEXT_ATOM | TEXT_INLINE | wide)}, length, 0, atom + 1};
  string_copy_chars(atom + 1, wide, text);
  return (Value)atom;
}

static Value intern(Value text) {
  uint32_t hash = string_hash(text);
  for (size_t at = hash & mask; table && table[at]; at = (at + 1) & mask) {
    if (as_string(table[at])->hash == hash && flat_strings_equal(table[at], text)) return table[at];
  }
  Value atom = find_static_atom(text);
  if (!atom) atom = new_atom(text);
  as_string(atom)->hash = hash;
  header_of(atom)->flags |= TEXT_HASHED;
  add(atom);
  return atom;
}

// -1 unless the text is the canonical form of an array index.
static int64_t index_in(Value text) {
  uint32_t length = as_string(text)->length;
  if (length == 0 || length > 10 || (length > 1 && string_unit(text, 0) == '0')) return -1;
  int64_t index = 0;
  for (uint32_t i = 0; i < length; i++) {
    unsigned digit = string_unit(text, i) - '0';
    if (digit > 9) return -1;
    index = index * 10 + digit;
  }
  return index <= MAX_ARRAY_INDEX ? index : -1;
}

// Invariant: no atom spells an array index.
Value string_to_key(Value text) {
  Rope *rope = (Rope *)text;
  uint8_t *flags = &rope->string.header.flags;
  if (*flags & TEXT_ATOM) return text;
  if (*flags & TEXT_INTERNED) return rope->base;
  flatten(text);
  int64_t index = index_in(text);
  if (index >= 0) return box_int(index);
  Value atom = intern(text);
  if (*flags & TEXT_SLICE && string_is_wide(atom) == string_is_wide(text)) {
    *flags = (*flags & ~TEXT_OPEN) | TEXT_INTERNED;
    gc_store(&rope->base, atom);
    rope->string.chars = as_string(atom)->chars;
  }
  return atom;
}

Value rt_new_symbol(Value description, bool is_private) {
  static uint32_t symbols_made;
  Symbol *symbol = gc_allocate_fixed(sizeof(Symbol));
  *symbol = (Symbol){{HEADER_WITH_FLAGS(&symbol_shape, KIND_SYMBOL, is_private ? TEXT_PRIVATE : 0)},
                     0,
                     ++symbols_made * 0x9e3779b1,
                     description};
  return (Value)symbol;
}

Value rt_symbol_description(Value symbol) { return ((Symbol *)symbol)->description; }
