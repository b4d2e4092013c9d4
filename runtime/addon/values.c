// Primitives other than strings, dates and promises; conversions; and tests of type.
#include "addon/addon.h"
#include "generated/intrinsics/async.h"
#include "number/bigint_cell.h"

#define DEFINE_MAKER(name, Type, value)                                                                                \
  Status name(Env *env, Type given, Handle *result) {                                                                  \
    REQUIRE_GIVEN(result);                                                                                             \
    return give(env, result, value);                                                                                   \
  }
DEFINE_MAKER(napi_get_boolean, bool, box_bool(given))
DEFINE_MAKER(napi_create_double, double, box_number(purify(given)))
DEFINE_MAKER(napi_create_int32, int32_t, box_int32(given))
DEFINE_MAKER(napi_create_uint32, uint32_t, box_int(given))
DEFINE_MAKER(napi_create_int64, int64_t, box_number((double)given))
DEFINE_MAKER(napi_create_bigint_int64, int64_t, rt_bigint_from_int64(given))
DEFINE_MAKER(napi_create_bigint_uint64, uint64_t, rt_bigint_from_uint64(given))

#define DEFINE_SOURCE(name, value)                                                                                     \
  Status name(Env *env, Handle *result) {                                                                              \
    REQUIRE_GIVEN(result);                                                                                             \
    return give(env, result, value);                                                                                   \
  }
DEFINE_SOURCE(napi_get_undefined, UNDEFINED)
DEFINE_SOURCE(napi_get_null, NULL_VALUE)
DEFINE_SOURCE(napi_get_global, rt_coerce_this(UNDEFINED))
DEFINE_SOURCE(napi_create_object, rt_create_object(BUILTIN(ObjectPrototype)))
DEFINE_SOURCE(napi_create_array, new_empty_array(KIND_ARRAY_ANY))

static int64_t saturate(double number) {
  if (!__builtin_isfinite(number)) return 0;
  return number >= 0x1p63 ? INT64_MAX : number <= -0x1p63 ? INT64_MIN : (int64_t)number;
}

#define DEFINE_READER(name, Type, accepts, refusal, outcome)                                                           \
  Status name(Env *env, Handle handle, Type *result) {                                                                 \
    REQUIRE_GIVEN(handle && result);                                                                                   \
    Value value = value_of(handle);                                                                                    \
    REQUIRE(accepts, refusal);                                                                                         \
    *result = outcome;                                                                                                 \
    return report(env, OK);                                                                                            \
  }
#define DEFINE_NUMBER_READER(name, Type, convert)                                                                      \
  DEFINE_READER(name, Type, is_number(value), NUMBER_EXPECTED, convert(unbox_number(value)))
DEFINE_NUMBER_READER(napi_get_value_double, double, (double))
DEFINE_NUMBER_READER(napi_get_value_int32, int32_t, wrap_double)
DEFINE_NUMBER_READER(napi_get_value_uint32, uint32_t, wrap_double)
DEFINE_NUMBER_READER(napi_get_value_int64, int64_t, saturate)
DEFINE_READER(napi_get_value_bool, bool, is_boolean(value), BOOLEAN_EXPECTED, value == TRUE_VALUE)
DEFINE_READER(napi_get_array_length, uint32_t, is_array(value), ARRAY_EXPECTED, as_array(value)->length)

#define DEFINE_TEST(name, holds) DEFINE_READER(name, bool, true, OK, holds)
DEFINE_TEST(napi_is_array, is_array(value))
DEFINE_TEST(napi_is_error, has_kind(value, KIND_ERROR))
DEFINE_TEST(napi_is_date, has_kind(value, KIND_DATE))
DEFINE_TEST(napi_is_promise, has_kind(value, KIND_PROMISE))
DEFINE_TEST(napi_is_arraybuffer, has_kind(value, KIND_ARRAY_BUFFER))
DEFINE_TEST(node_api_is_sharedarraybuffer, has_kind(value, KIND_SHARED_ARRAY_BUFFER))
DEFINE_TEST(napi_is_detached_arraybuffer,
            has_kind(value, KIND_ARRAY_BUFFER) && ((ArrayBuffer *)value)->bytes == UNDEFINED)
DEFINE_TEST(napi_is_typedarray, is_typed_array(value))
DEFINE_TEST(napi_is_dataview, has_kind(value, KIND_DATA_VIEW))
DEFINE_TEST(napi_is_buffer, has_kind_between(value, KIND_INT8_ARRAY, KIND_DATA_VIEW))

typedef enum {
  IS_UNDEFINED,
  IS_NULL,
  IS_BOOLEAN,
  IS_NUMBER,
  IS_STRING,
  IS_SYMBOL,
  IS_OBJECT,
  IS_FUNCTION,
  IS_EXTERNAL,
  IS_BIGINT
} Type;

static Type type_of(Value value) {
  if (is_number(value)) return IS_NUMBER;
  if (!is_cell(value)) return value == UNDEFINED ? IS_UNDEFINED : value == NULL_VALUE ? IS_NULL : IS_BOOLEAN;
  if (!is_object(value)) return is_string(value) ? IS_STRING : is_symbol(value) ? IS_SYMBOL : IS_BIGINT;
  return is_callable(value) ? IS_FUNCTION : IS_OBJECT;
}

Status napi_typeof(Env *env, Handle handle, Type *result) {
  REQUIRE_GIVEN(handle && result);
  Value value = value_of(handle);
  *result = type_of(value);
  if (!has_kind(value, KIND_OBJECT) || rt_get_prototype(value) != NULL_VALUE) return report(env, OK);
  CATCH_THROWS();
  if (HOST(recordOfExternal, value) != UNDEFINED) *result = IS_EXTERNAL;
  return report(env, OK);
}

Status napi_strict_equals(Env *env, Handle left, Handle right, bool *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(left && right && result);
  *result = rt_strict_equal(value_of(left), value_of(right));
  return report(env, OK);
}

// Where the conversion throws, the status names the type that was wanted.
#define DEFINE_CONVERSION(name, refusal, converted)                                                                    \
  static Status try_##name(Env *env, Handle handle, Handle *result) {                                                  \
    RUNS_JAVASCRIPT();                                                                                                 \
    REQUIRE_GIVEN(handle && result);                                                                                   \
    Value value = value_of(handle);                                                                                    \
    return give(env, result, converted);                                                                               \
  }                                                                                                                    \
  Status name(Env *env, Handle handle, Handle *result) {                                                               \
    bool was_pending = addon_exception;                                                                                \
    Status status = try_##name(env, handle, result);                                                                   \
    return addon_exception && !was_pending ? report(env, refusal) : status;                                            \
  }
DEFINE_CONVERSION(napi_coerce_to_bool, BOOLEAN_EXPECTED, box_bool(rt_to_boolean(value)))
DEFINE_CONVERSION(napi_coerce_to_number, NUMBER_EXPECTED, box_number(rt_to_number(value)))
DEFINE_CONVERSION(napi_coerce_to_string, STRING_EXPECTED, rt_to_string(value))
DEFINE_CONVERSION(napi_coerce_to_object, OBJECT_EXPECTED, HOST(toObject, value))

Status napi_create_array_with_length(Env *env, size_t length, Handle *result) {
  REQUIRE_GIVEN(result);
  CATCH_THROWS();
  return give(env, result, HOST(createArray, box_int((int32_t)length < 0 ? 0 : (int32_t)length)));
}

Status napi_create_symbol(Env *env, Handle description, Handle *result) {
  REQUIRE_GIVEN(result);
  REQUIRE(!description || is_string(value_of(description)), STRING_EXPECTED);
  CATCH_THROWS();
  return give(env, result, HOST(createSymbol, description ? value_of(description) : UNDEFINED));
}

Status node_api_symbol_for(Env *env, const char *description, size_t length, Handle *result) {
  REQUIRE_GIVEN(result && (description || length == 0));
  CATCH_THROWS();
  return give(env, result, HOST(symbolFor, text_from_utf8(description, length)));
}

Status napi_create_bigint_words(Env *env, int is_negative, size_t count, const uint64_t *words, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(words && result && count <= INT32_MAX);
  BigInt *cell = allocate_bigint(count);
  memcpy(cell->limbs, words, count * sizeof *words);
  return give(env, result, finish_bigint(cell, is_negative % 2));
}

Status napi_get_value_bigint_words(Env *env, Handle handle, int *sign, size_t *count, uint64_t *words) {
  REQUIRE_GIVEN(handle && count);
  Value value = value_of(handle);
  REQUIRE(is_bigint(value), BIGINT_EXPECTED);
  REQUIRE_GIVEN(!sign == !words);
  if (sign) *sign = is_negative(value);
  for (size_t i = 0; words && i < *count && i < limb_count(value); i++) words[i] = limbs_of(value)[i];
  *count = limb_count(value);
  return report(env, OK);
}

static Status read_bigint(Env *env, Handle handle, bool is_signed, uint64_t *result, bool *is_exact) {
  REQUIRE_GIVEN(handle && result && is_exact);
  Value value = value_of(handle);
  REQUIRE(is_bigint(value), BIGINT_EXPECTED);
  *result = rt_to_bigint64(value);
  *is_exact = limb_count(value) <= 1 && is_negative(value) == (is_signed && (int64_t)*result < 0);
  return report(env, OK);
}

Status napi_get_value_bigint_int64(Env *env, Handle handle, uint64_t *result, bool *is_exact) {
  return read_bigint(env, handle, true, result, is_exact);
}

Status napi_get_value_bigint_uint64(Env *env, Handle handle, uint64_t *result, bool *is_exact) {
  return read_bigint(env, handle, false, result, is_exact);
}

Status napi_create_date(Env *env, double time, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(result);
  return give(env, result, HOST(createDate, box_number(purify(time))));
}

Status napi_get_date_value(Env *env, Handle date, double *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(date && result);
  REQUIRE(has_kind(value_of(date), KIND_DATE), DATE_EXPECTED);
  *result = unbox_number(HOST(timeOf, value_of(date)));
  return report(env, OK);
}

// What settles a promise is the slot that holds it.
Status napi_create_promise(Env *env, uintptr_t *deferred, Handle *promise) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(deferred && promise);
  *deferred = slot_take(rt_new_promise());
  return give(env, promise, slot_value(*deferred));
}

static Status settle(Env *env, uintptr_t deferred, Handle outcome, bool rejects) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(deferred && outcome);
  Value promise = slot_value(deferred);
  slot_release(deferred);
  if (rejects) rt_settle_promise(promise, value_of(outcome), true);
  else rt_resolve_promise(promise, value_of(outcome));
  return report(env, OK);
}

Status napi_resolve_deferred(Env *env, uintptr_t deferred, Handle value) { return settle(env, deferred, value, false); }
Status napi_reject_deferred(Env *env, uintptr_t deferred, Handle reason) { return settle(env, deferred, reason, true); }

Status napi_run_script(Env *env, Handle script, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(script && result);
  REQUIRE(is_string(value_of(script)), STRING_EXPECTED);
  return give(env, result, HOST(runScript, value_of(script)));
}
