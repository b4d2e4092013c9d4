// Loading a module's block of code.
#include "system/guarded.h"
#include "system/system.h"
#include "wasm/wasm.h"
#include <string.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#define MAX_RESULTS 1000

// The modules that the build compiled. src/driver/wasm.ts writes these.
typedef struct CompiledModule {
  const void *bytes; // NULL ends the table
  size_t size;
  const void *code;
  size_t code_size;
} CompiledModule;

extern const CompiledModule program_wasm_modules[] __attribute__((weak));

void rt_store(Value *slot, Value value);

bool rt_can_run_wasm(void) {
#ifdef __x86_64__
  // `__builtin_cpu_supports` would add a constructor to every program, and asking is slow on a virtual machine.
  static unsigned features;
  unsigned unused;
  if (!features) __get_cpuid(1, &unused, &unused, &features, &unused);
  return features & bit_SSE4_2 && features & bit_POPCNT;
#else
  return true;
#endif
}

static void release_code(void *pages, void *size) { system_unmap(pages, (size_t)size); }

// A return address on the stack keeps the code, as any other pointer into an external buffer does.
static Value load(const void *code, size_t size) {
  static Slot result_area[MAX_RESULTS];
  // In the order of Helper, in src/wasm/layout.ts.
  const void *helpers[] = {(void *)rt_stack_limit, result_area, wasm_trap,      rt_store,    wasm_copy_memory,
                           wasm_fill_memory,       wasm_serve,  wasm_call_host, wasm_attempt};
  void *pages = code_map(code, size, helpers, sizeof helpers);
  if (!pages) rt_throw_error(ERROR_TYPE_RANGE, "The system refuses memory for WebAssembly's code");
  return buffer_wrap_external(pages, size, release_code, (void *)size);
}

Value rt_load_wasm_code(Value code) { return load(as_view(code)->data, as_view(code)->length); }

Value rt_find_wasm_code(Value bytes) {
  for (const CompiledModule *module = program_wasm_modules; module && module->bytes; module++) {
    if (module->size == (size_t)as_view(bytes)->length &&
        memcmp(module->bytes, as_view(bytes)->data, module->size) == 0)
      return load(module->code, module->code_size);
  }
  return UNDEFINED;
}

void rt_set_address(Value storage, int64_t index, Value buffer, int64_t offset) {
  as_storage(storage)->items[index] = (Value)(external_bytes(buffer) + offset);
}
