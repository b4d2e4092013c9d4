// Calls between JavaScript and WebAssembly. Slots are on the stack, where the collector sees the references in them.
#include "number/bigint.h"
#include "wasm/wasm.h"

// As ValueType, in src/wasm/module.ts.
enum { TYPE_EXTERN_REF = 0x6f, TYPE_F64 = 0x7c, TYPE_F32, TYPE_I64, TYPE_I32 };
// The functions that stdlib/web/wasm/host.ts provides.
enum { HOST_TRAP, HOST_CATCH, HOST_TO_REFERENCE, HOST_FROM_REFERENCE, HOST_LIST_RESULTS };
// The context of a function that JavaScript provides.
enum { IMPORT_CALLEE, IMPORT_SIGNATURE };

ROOT static Value host;

void rt_set_wasm_host(Value functions) { host = functions; }

static Value call_host(int function, Value first, Value second) {
  return rt_call2(dense_element(host, function), UNDEFINED, first, second);
}

// A signature is a storage of two byte arrays, with the types of the parameters and of the results.
enum { PARAMS, RESULTS };
INLINE int count_of(Value signature, int part) { return (int)as_view(rt_item(signature, part))->length; }
INLINE int type_at(Value signature, int part, int index) { return as_view(rt_item(signature, part))->data[index]; }

INLINE uint64_t to_word(int type, Value value) {
  if (type == TYPE_I32) return (uint32_t)(is_int32(value) ? (int32_t)value : wrap_double(rt_to_number(value)));
  if (type == TYPE_I64) return rt_to_bigint64(value);
  if (type == TYPE_F64) return bits_of_double(rt_to_number(value));
  if (type == TYPE_F32) return (Float32){.number = (float)rt_to_number(value)}.bits;
  return type == TYPE_EXTERN_REF ? value : call_host(HOST_TO_REFERENCE, box_int32(type), value);
}

INLINE Value from_word(int type, uint64_t word) {
  if (type == TYPE_I32) return box_int32((int32_t)word);
  if (type == TYPE_I64) return rt_bigint_from_int64((int64_t)word);
  if (type == TYPE_F64) return box_number(purify(double_of_bits(word)));
  if (type == TYPE_F32) return box_number(purify((Float32){.bits = (uint32_t)word}.number));
  if (type == TYPE_EXTERN_REF) return word;
  return call_host(HOST_FROM_REFERENCE, box_int32(type), type < TYPE_F64 - 1 ? word : NULL_VALUE);
}

static void fill_slots(Slot *slots, Value signature, int part, Value list) {
  for (int i = 0; i < count_of(signature, part); i++) {
    Value value = i < (int)as_array(list)->length ? dense_element(list, i) : UNDEFINED;
    slots[i].word = to_word(type_at(signature, part, i), value);
  }
}

Value rt_call_wasm(Value function, Value args) {
  Value signature = rt_item(function, FUNCTION_SIGNATURE);
  int param_count = count_of(signature, PARAMS), result_count = count_of(signature, RESULTS);
  Slot slots[1 + (param_count > result_count ? param_count : result_count)];
  fill_slots(slots, signature, PARAMS, args);
  ((WasmEntry *)rt_item(function, FUNCTION_ENTRY))(rt_item(function, FUNCTION_CODE),
                                                   rt_item(function, FUNCTION_CONTEXT), slots);
  if (result_count <= 1) return result_count ? from_word(type_at(signature, RESULTS, 0), slots[0].word) : UNDEFINED;
  Value results = new_empty_array(KIND_ARRAY_ANY);
  for (int i = 0; i < result_count; i++) rt_append(results, from_word(type_at(signature, RESULTS, i), slots[i].word));
  return results;
}

void wasm_call_host(Value context, Slot *slots) {
  CHECK_STACK();
  Value signature = rt_item(context, IMPORT_SIGNATURE);
  int param_count = count_of(signature, PARAMS), result_count = count_of(signature, RESULTS);
  Value args[1 + param_count];
  for (int i = 0; i < param_count; i++) args[i] = from_word(type_at(signature, PARAMS, i), slots[i].word);
  Value result = rt_call(rt_item(context, IMPORT_CALLEE), UNDEFINED, param_count, args);
  if (result_count == 1) slots[0].word = to_word(type_at(signature, RESULTS, 0), result);
  if (result_count > 1)
    fill_slots(slots, signature, RESULTS, call_host(HOST_LIST_RESULTS, result, box_int32(result_count)));
}

void wasm_trap(int64_t trap) {
  if (trap == TRAP_STACK_OVERFLOW) rt_throw_stack_overflow();
  rt_throw(call_host(HOST_TRAP, box_int(trap), UNDEFINED));
}

// Gives 0, or what was thrown as an exception of WebAssembly's. The host throws a trap on.
Value wasm_attempt(uintptr_t code, Value context, Slot *slots, WasmEntry *entry) {
  bool threw = GUARDED(&always_catches, (entry(code, context, slots), false), true);
  return threw ? call_host(HOST_CATCH, rt_exception, UNDEFINED) : 0;
}

uint64_t wasm_serve(Value server, int64_t service, Value reference, uint32_t index, uint32_t second_index,
                    uint32_t first, uint32_t second, uint32_t third) {
  Value args[] = {box_int(service), reference,       box_int(index), box_int(second_index),
                  box_int(first),   box_int(second), box_int(third)};
  Value result = rt_call(server, UNDEFINED, sizeof args / sizeof *args, args);
  return is_number(result) ? (uint32_t)unbox_int(result) : result;
}
