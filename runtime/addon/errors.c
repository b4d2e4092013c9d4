// Statuses, errors and exceptions.
#include "addon/addon.h"
#include <stdio.h>

// By status. Add-ons pass these on to programs, so they are Node's.
static const char *const MESSAGES[] = {
    NULL,
    "Invalid argument",
    "An object was expected",
    "A string was expected",
    "A string or symbol was expected",
    "A function was expected",
    "A number was expected",
    "A boolean was expected",
    "An array was expected",
    "Unknown failure",
    "An exception is pending",
    "The async work item was cancelled",
    "napi_escape_handle already called on scope",
    "Invalid handle scope usage",
    "Invalid callback scope usage",
    "Thread-safe function queue is full",
    "Thread-safe function handle is closing",
    "A bigint was expected",
    "A date was expected",
    "An arraybuffer was expected",
    "A detachable arraybuffer was expected",
    "Main thread would deadlock",
    "External buffers are not allowed",
    "Cannot run JavaScript",
};

Status napi_get_last_error_info(Env *env, const ErrorInfo **result) {
  REQUIRE_GIVEN(result);
  env->last_error.message = MESSAGES[env->last_error.status];
  *result = &env->last_error;
  return OK;
}

static Value make_error(int type, Value code, Value message) {
  Value error = rt_call2(HOOK(makeError), UNDEFINED, box_int32(type), message);
  if (code != UNDEFINED) rt_set_element(error, rt_string_from_c("code"), code);
  return error;
}

static Status create_error(Env *env, int type, Handle code, Handle message, Handle *result) {
  REQUIRE_GIVEN(message && result);
  REQUIRE(is_string(value_of(message)) && (!code || is_string(value_of(code))), STRING_EXPECTED);
  CATCH_THROWS();
  return give(env, result, make_error(type, code ? value_of(code) : UNDEFINED, value_of(message)));
}

Status throw_coded(Env *env, int type, const char *code, const char *message) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(message);
  addon_exception = make_error(type, code ? rt_string_from_c(code) : UNDEFINED, rt_string_from_c(message));
  return report(env, OK);
}

#define DEFINE_ERROR_TYPE(prefix, name, type)                                                                          \
  Status prefix##_create_##name(Env *env, Handle code, Handle message, Handle *result) {                               \
    return create_error(env, type, code, message, result);                                                             \
  }                                                                                                                    \
  Status prefix##_throw_##name(Env *env, const char *code, const char *message) {                                      \
    return throw_coded(env, type, code, message);                                                                      \
  }
DEFINE_ERROR_TYPE(napi, error, ERROR_TYPE_PLAIN)
DEFINE_ERROR_TYPE(napi, type_error, ERROR_TYPE_TYPE)
DEFINE_ERROR_TYPE(napi, range_error, ERROR_TYPE_RANGE)
DEFINE_ERROR_TYPE(node_api, syntax_error, ERROR_TYPE_SYNTAX)

Status napi_throw(Env *env, Handle error) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(error);
  addon_exception = value_of(error);
  return report(env, OK);
}

Status napi_is_exception_pending(Env *env, bool *result) {
  REQUIRE_GIVEN(result);
  *result = addon_exception != 0;
  return report(env, OK);
}

Status napi_get_and_clear_last_exception(Env *env, Handle *result) {
  REQUIRE_GIVEN(result);
  Value exception = addon_exception ? addon_exception : UNDEFINED;
  addon_exception = 0;
  return give(env, result, exception);
}

Status napi_fatal_exception(Env *env, Handle error) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(error);
  HOST(reportUncaught, value_of(error));
  return report(env, OK);
}

static int length_of(const char *text, size_t length) { return (int)(length == AUTO_LENGTH ? strlen(text) : length); }

NORETURN void napi_fatal_error(const char *place, size_t place_length, const char *message, size_t length) {
  if (!place) place = "", place_length = 0;
  fprintf(stderr, "FATAL ERROR: %.*s %.*s\n", length_of(place, place_length), place, length_of(message, length),
          message);
  abort();
}
