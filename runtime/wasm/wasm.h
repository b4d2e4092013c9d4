// What WebAssembly's compiled code needs at run time. src/wasm/layout.ts describes its data, and has these numbers too.
#pragma once
#include "generated/intrinsics/wasm.h"
#include "object/typed_array.h"

enum { TRAP_STACK_OVERFLOW, TRAP_MEMORY_BOUNDS };
enum { FUNCTION_CODE, FUNCTION_CONTEXT, FUNCTION_SIGNATURE, FUNCTION_ENTRY };

// Holds one value, in its first word unless it is a vector.
typedef struct Slot {
  uint64_t word, rest;
} Slot;

// Calls code with the arguments in the slots, and leaves its results there.
typedef void WasmEntry(uintptr_t code, Value context, Slot *slots);

// calls.c
NORETURN void wasm_trap(int64_t trap);
void wasm_call_host(Value context, Slot *slots);
Value wasm_attempt(uintptr_t code, Value context, Slot *slots, WasmEntry *entry);
uint64_t wasm_serve(Value server, int64_t service, Value reference, uint32_t index, uint32_t second_index,
                    uint32_t first, uint32_t second, uint32_t third);

// memory.c
void wasm_copy_memory(char *target, const char *source, uint64_t to, uint64_t from, uint64_t count);
void wasm_fill_memory(char *base, uint64_t start, int byte, uint64_t count);

// Of a buffer whose bytes are outside the heap.
INLINE char *external_bytes(Value buffer) { return (char *)as_storage(as_buffer(buffer)->bytes)->items[0]; }
