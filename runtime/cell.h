// The layout of everything on the heap. Static cells, which the compiler emits, look the same.
#pragma once
#include "generated/layout.h"
#include "image.h"

// The first word of every cell. A cell is at least two words, so that it can hold a forwarding address.
typedef union Header {
  uint64_t word;
  struct {
    // The shape's offset in the image. A storage has its capacity here.
    uint32_t shape;
    uint8_t kind;
    // Strings and symbols keep flags here; objects their identity hash, once they have one.
    uint8_t flags;
    uint16_t extra;
  };
} Header;

#define STORAGE_HEADER(capacity, kind) ((uint64_t)(capacity) + ((uint64_t)(kind) << 32))
#define HEADER(shape, kind) STORAGE_HEADER(IMAGE_OFFSET(shape), kind)
#define HEADER_WITH_FLAGS(shape, kind, flags) (HEADER(shape, kind) + ((uint64_t)(flags) << 40))
// A constant, for a static cell. Where the image moves, system/relocate.c corrects it.
#define STATIC_HEADER(shape, kind, flags) (STORAGE_HEADER(shape, kind) + ((uint64_t)(flags) << 40))

INLINE size_t round_to_words(size_t bytes) { return (bytes + 7) & ~(size_t)7; }

// A run of words: KIND_VALUES or KIND_BYTES.
typedef struct Storage {
  Header header;
  Value items[];
} Storage;

enum TextFlag {
  TEXT_WIDE = 1,     // UTF-16 rather than Latin-1
  TEXT_ATOM = 2,     // the one interned string with this text; it never moves
  TEXT_SLICE = 4,    // `chars` points into `base`
  TEXT_INTERNED = 8, // a slice whose base is its atom
  TEXT_INLINE = 16,  // `chars` points just past the String
  TEXT_PRIVATE = 32, // a symbol that names a private member
  TEXT_OPEN = 64,    // a slice that starts its base, and alone may write to the rest of it
};

// A string is flat (inline or static characters), a slice of a flat string, or a rope.
typedef struct String {
  Header header;
  uint32_t length;
  uint32_t hash;     // 0 until it is needed
  const void *chars; // NULL in a rope
} String;

// A rope becomes a slice of its flattened text, so both have this size.
typedef struct Rope {
  String string;
  union {
    Value left;
    Value base;
  };
  Value right;
} Rope;

// Symbols never move. `hash` is where a string has it, so that any named key hashes alike.
typedef struct Symbol {
  Header header;
  uint32_t unused;
  uint32_t hash;
  Value description;
} Symbol;

// Sign and magnitude, least significant limb first, with no leading zero limb.
typedef struct BigInt {
  Header header;
  uint32_t capacity;
  int32_t signed_length;
  uint64_t limbs[];
} BigInt;

// A plain object keeps its first properties in `fields`. When they run out, field 0 moves to the front
// of an overflow storage and points at it. Every other kind of object has the overflow storage in field
// 0 from birth, and its internal slots after that. A dictionary's table is in field 0 too.
typedef struct Object {
  Header header;
  Value fields[];
} Object;

// The elements are unboxed integers, doubles or values, as the kind says; each takes one word. Only
// KIND_ARRAY_ANY can have holes. A sparse array has its elements in its dictionary; a frozen one has a copy here too.
// `elements[-1]` is the storage's header or, after `shift`, the boxed count of words that were dropped.
// That count is never 1, because a forwarding address takes the first word.
typedef struct Array {
  Header header;
  Value overflow;
  Value *elements; // NULL while the capacity is 0
  uint32_t length;
  uint32_t capacity;
} Array;

typedef struct ArrayBuffer {
  Header header;
  Value overflow;
  Value bytes;           // a KIND_BYTES storage that is never replaced, as long as the buffer is attached
  Value byte_length;     // undefined if it is shared and can grow: the length is then the word before the bytes
  Value max_byte_length; // undefined unless it is resizable
  Value irregular;       // nonzero when it is detached or resizable, so its views must work out their length
} ArrayBuffer;

// Typed arrays and DataView.
typedef struct View {
  Header header;
  Value overflow;
  Value buffer;
  Value bytes;    // the buffer's storage
  uint8_t *data;  // inside `bytes`; the collector keeps it current
  int64_t length; // in elements; -1 when it tracks a resizable buffer
  int64_t byte_offset;
} View;

// The calling convention. The first three arguments are padded with undefined. When there are more,
// `rt_arguments` points at an array whose items from index 3 on are the rest; the callee reads them
// before it does anything else. A construct entry gets new.target in place of `self`.
typedef Value Entry(Value callee, Value self, int argc, Value a0, Value a1, Value a2);

// Where each line of a file starts.
typedef struct Lines {
  uint32_t count, starts[];
} Lines;

typedef struct SourceFile {
  const char *path;
  const String *text;                 // see source_text
  const uint8_t *packed;              // if there is any, the text's units are zero until it has been unpacked
  const Lines *lines;                 // only if the build left the text out, which is then empty
  int32_t line_offset, column_offset; // added to the places that a trace gives; the second only on the first line
} SourceFile;

Value source_text(const SourceFile *source);

typedef struct Shape Shape;

// What all closures of one function share.
typedef struct Code {
  Entry *call;
  Entry *construct; // NULL if it is no constructor
  const String *name;
  const SourceFile *source; // NULL in the library
  Shape *instance_shape;    // the typed shape that its instances should end in, if one was predicted
  uint32_t start, end;      // in the source
  uint16_t length;
  uint16_t flags;
  uint16_t field_count; // how many properties it is seen to give to `this`
} Code;

typedef struct Function {
  Header header;
  Value overflow;
  const Code *code;
  Value env;
} Function;

enum ShapeFlag {
  SHAPE_DICTIONARY = 1,
  SHAPE_NOT_EXTENSIBLE = 2,
  SHAPE_FIXED_LENGTH = 4, // an array whose length is not writable
  // Belongs to one dictionary object, a prototype or a built-in. Caches may hold its property values,
  // because a write to it empties the caches of that key.
  SHAPE_WATCHED = 8,
  SHAPE_LAZY = 16,    // the object's own properties are made on first use
  SHAPE_TYPED = 32,   // made by the compiler; it has `keys`, and is outside the transition tree
  SHAPE_DYNAMIC = 64, // made at run time, and can be collected
  // Some property has a symbol for its key, or other attributes than an assignment gives.
  SHAPE_IRREGULAR = 128,
};

// A shape is a node in a tree of transitions: its parent, plus one property. The root stands for a
// prototype, a kind and a size. A typed shape instead lists all its keys, may keep fields unboxed, and
// has a `twin` in the tree with the same properties, all boxed.
struct Shape {
  Value proto;
  Value key;
  Shape *parent;
  uint64_t int_fields, double_fields; // bit i: field i is unboxed
  const Value *keys;                  // if its objects may gain keys, those follow, and then a zero
  Shape *twin;                        // of a watched shape: the root that `new` last used with this prototype
  Value owner;                        // of a class's typed shape: the constructor that claimed it
  Shape *next_in_table;
  uint16_t count; // properties
  uint8_t words;  // size of the object
  uint8_t kind;   // KIND_ARRAY_ANY for every array
  union {
    uint8_t attrs;        // of `key`
    uint8_t added_fields; // of a watched shape: the room that instances get beyond what their constructor fills
  };
  uint8_t flags;
  uint8_t mark;
  uint8_t capacity;           // properties that fit inline
  uint16_t births, overflows; // of a watched shape: how many instances were made lately, and outgrew their fields
  uint32_t family;            // the typed shape that `rt_joins_family` has found it to extend, or 0
  uint32_t known_fields[6];   // what `has_field` has found at each of the first indices, or 0
};

INLINE Header *header_of(Value v) { return (Header *)v; }
INLINE unsigned kind_of(Value cell) { return header_of(cell)->kind; }
INLINE Shape *shape_of(Value cell) { return in_image(header_of(cell)->shape); }
INLINE uint32_t shape_id(const Shape *shape) { return IMAGE_OFFSET(shape); }
INLINE bool has_kind(Value v, unsigned kind) { return is_cell(v) && kind_of(v) == kind; }
INLINE bool has_kind_between(Value v, unsigned first, unsigned last) {
  return is_cell(v) && kind_of(v) - first <= last - first;
}
INLINE bool has_shape(Value v, const Shape *shape) { return likely(is_cell(v)) && shape_of(v) == shape; }

INLINE bool is_string(Value v) { return has_kind(v, KIND_STRING); }
INLINE bool is_symbol(Value v) { return has_kind(v, KIND_SYMBOL); }
INLINE bool is_bigint(Value v) { return has_kind(v, KIND_BIG_INT); }
INLINE bool is_object(Value v) { return is_cell(v) && kind_of(v) >= KIND_OBJECT; }
INLINE bool is_callable(Value v) { return has_kind_between(v, KIND_FUNCTION, KIND_CALLABLE_PROXY); }
INLINE bool is_array(Value v) { return has_kind_between(v, KIND_ARRAY_INT, KIND_ARRAY_SPARSE); }
INLINE bool is_dense_array(Value v) { return has_kind_between(v, KIND_ARRAY_INT, KIND_ARRAY_ANY); }
INLINE bool is_typed_array(Value v) { return has_kind_between(v, KIND_INT8_ARRAY, KIND_BIG_UINT64_ARRAY); }

INLINE Storage *as_storage(Value v) { return (Storage *)v; }
INLINE String *as_string(Value v) { return (String *)v; }
INLINE Object *as_object(Value v) { return (Object *)v; }
INLINE Array *as_array(Value v) { return (Array *)v; }
INLINE View *as_view(Value v) { return (View *)v; }
INLINE Function *as_function(Value v) { return (Function *)v; }
INLINE uint32_t storage_capacity(Value storage) { return header_of(storage)->shape; }

INLINE Storage *storage_of_elements(Value *elements) {
  Value before = elements[-1];
  return (Storage *)(elements - 1 - (is_int32(before) ? (uint32_t)before : 0));
}

// Static cells by name. The build finds these uses and has the library define them.
#define ATOM(name)                                                                                                     \
  ({                                                                                                                   \
    extern String atom_##name;                                                                                         \
    (Value) & atom_##name;                                                                                             \
  })
#define SYMBOL(name)                                                                                                   \
  ({                                                                                                                   \
    extern Symbol symbol_##name;                                                                                       \
    (Value) & symbol_##name;                                                                                           \
  })
#define HOOK(name)                                                                                                     \
  ({                                                                                                                   \
    extern const Value hook_##name;                                                                                    \
    hook_##name;                                                                                                       \
  })

// An object that the library declares. Its first word after the header is the overflow storage.
typedef struct BuiltinProperty {
  Value key, value, setter;
  uint32_t attrs;
} BuiltinProperty;

typedef struct Builtin {
  Value words[4];
  Shape shape;
  const BuiltinProperty *properties;
  uint32_t property_count;
} Builtin;

#define BUILTIN(name)                                                                                                  \
  ({                                                                                                                   \
    extern Builtin builtin_##name;                                                                                     \
    (Value) & builtin_##name;                                                                                          \
  })

extern Shape string_shape, symbol_shape, bigint_shape, number_shape, boolean_shape, array_shape;
// Indexed by (CODE_FLAG_GENERATOR | CODE_FLAG_ASYNC) / CODE_FLAG_GENERATOR.
extern Shape function_shapes[4];
