// Code that was compiled at run time, as the collector and stack traces see it.
//
// A piece of it is alive while any word that the collector reads points into it: a closure's code, a return address, a
// coroutine's body, a static string, or the shape of a literal.
#pragma once
#include "heap/trace.h"

typedef struct Position Position;

// It starts the piece's data. src/dynamic/load.ts writes all up to `code`.
typedef struct LoadedCode {
  const Code *entry;
  const Position *positions, *positions_end;
  const char *program_start, *program_end; // the code whose frames a stack trace shows
  Value *roots, *roots_end;
  Value *atoms, *atoms_end; // on the heap, where they never move
  uintptr_t is_permanent;   // as a module is, whose closures are static
  char *code;
  size_t code_bytes, data_bytes;
  uintptr_t is_reached;
} LoadedCode;

// The functions come through pointers, so that a program without the compiler links none of them.
typedef struct CodeSpace {
  uintptr_t start, bytes; // 0 until something is loaded
  LoadedCode *(*find)(uintptr_t address);
  void (*visit_roots)(Visitor *visit);
  void (*visit_atoms)(Visitor *visit);
  // Around the marking of a full collection that runs at once. Slices free no code, since no barrier watches for it.
  void (*start_marking)(void);
  void (*sweep)(void);
} CodeSpace;
extern CodeSpace code_space;

INLINE bool in_code_space(uintptr_t word) { return word - code_space.start < code_space.bytes; }

// For a word in the space.
void gc_reach_code(uintptr_t word);

typedef bool AddressTest(uintptr_t address);
// These take what lies at such addresses off the lists that others keep.
void caches_drop_sites(AddressTest *is_dropped);
void shapes_drop_typed(AddressTest *is_dropped);
void traces_drop_lines(AddressTest *is_dropped);
