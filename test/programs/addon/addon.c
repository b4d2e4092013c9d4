// An add-on that tries each part of Node-API. main.cjs drives it.
#define NAPI_VERSION 10
#include <node_api.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int triple(int number);

#define FUNCTION(name)                                                                                                 \
  static napi_value name##_body(napi_env env, napi_value self, napi_value *args, napi_value result);                   \
  static napi_value name(napi_env env, napi_callback_info info) {                                                      \
    size_t count = 3;                                                                                                  \
    napi_value self, args[3];                                                                                          \
    napi_get_cb_info(env, info, &count, args, &self, NULL);                                                            \
    return name##_body(env, self, args, NULL);                                                                         \
  }                                                                                                                    \
  static napi_value name##_body(napi_env env, napi_value self, napi_value *args, napi_value result)

static napi_value integer(napi_env env, int value) {
  napi_value result;
  napi_create_int32(env, value, &result);
  return result;
}

static napi_value text(napi_env env, const char *value) {
  napi_value result;
  napi_create_string_utf8(env, value, NAPI_AUTO_LENGTH, &result);
  return result;
}

FUNCTION(tripled) {
  int32_t number;
  if (napi_get_value_int32(env, args[0], &number) == napi_ok) return integer(env, triple(number));
  const napi_extended_error_info *error;
  napi_get_last_error_info(env, &error);
  napi_throw_type_error(env, "NOT_A_NUMBER", error->error_message);
  return NULL;
}

FUNCTION(typeOf) {
  napi_valuetype type;
  napi_typeof(env, args[0], &type);
  return integer(env, type);
}

FUNCTION(clip) {
  char bytes[6];
  napi_get_value_string_utf8(env, args[0], bytes, sizeof bytes, NULL);
  return text(env, bytes);
}

FUNCTION(negate) {
  uint64_t words[4];
  size_t count = 4;
  int sign;
  napi_get_value_bigint_words(env, args[0], &sign, &count, words);
  napi_create_bigint_words(env, !sign, count, words, &result);
  return result;
}

FUNCTION(keys) {
  napi_get_property_names(env, args[0], &result);
  return result;
}

// Gives what the function returns or, if it throws, the status and the exception.
FUNCTION(attempt) {
  napi_status status = napi_call_function(env, self, args[0], 1, args + 1, &result);
  if (status == napi_ok) return result;
  napi_value exception;
  napi_get_and_clear_last_exception(env, &exception);
  napi_create_array(env, &result);
  napi_set_element(env, result, 0, integer(env, status));
  napi_set_element(env, result, 1, exception);
  return result;
}

FUNCTION(escaped) {
  napi_escapable_handle_scope scope;
  napi_value inner;
  napi_open_escapable_handle_scope(env, &scope);
  for (int i = 0; i < 1000; i++) napi_create_object(env, &inner);
  napi_set_named_property(env, inner, "last", text(env, "yes"));
  napi_escape_handle(env, scope, inner, &result);
  napi_close_escapable_handle_scope(env, scope);
  return result;
}

static int finalized_count;

static void free_counted(node_api_basic_env env, void *data, void *hint) {
  finalized_count++;
  free(data);
}

FUNCTION(finalized) { return integer(env, finalized_count); }

FUNCTION(Counter) {
  napi_wrap(env, self, calloc(1, sizeof(int)), free_counted, NULL, NULL);
  return self;
}

FUNCTION(next) {
  int *count;
  napi_unwrap(env, self, (void **)&count);
  return integer(env, ++*count);
}

FUNCTION(external) {
  napi_create_external(env, NULL, NULL, NULL, &result);
  return result;
}

FUNCTION(foreignBuffer) {
  napi_create_external_buffer(env, 7, strdup("foreign"), free_counted, NULL, &result);
  return result;
}

static napi_ref weak;

FUNCTION(remember) { return napi_create_reference(env, args[0], 0, &weak), NULL; }
FUNCTION(recall) { return napi_get_reference_value(env, weak, &result), result; }

// Fills a buffer on another thread, once it is let go on, through the address that it had at the start.
typedef struct Fill {
  napi_async_work work;
  napi_deferred deferred;
  napi_ref buffer;
  void *bytes;
  size_t length;
} Fill;

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;

static void run_fill(napi_env env, void *data) {
  Fill *fill = data;
  pthread_mutex_lock(&gate);
  memset(fill->bytes, 7, fill->length);
  pthread_mutex_unlock(&gate);
}

static void finish_fill(napi_env env, napi_status status, void *data) {
  Fill *fill = data;
  napi_value buffer;
  napi_get_reference_value(env, fill->buffer, &buffer);
  napi_resolve_deferred(env, fill->deferred, buffer);
  napi_delete_reference(env, fill->buffer);
  napi_delete_async_work(env, fill->work);
  free(fill);
}

FUNCTION(startFill) {
  Fill *fill = malloc(sizeof *fill);
  pthread_mutex_lock(&gate);
  napi_get_buffer_info(env, args[0], &fill->bytes, &fill->length);
  napi_create_reference(env, args[0], 1, &fill->buffer);
  napi_create_promise(env, &fill->deferred, &result);
  napi_create_async_work(env, NULL, text(env, "fill"), run_fill, finish_fill, fill, &fill->work);
  napi_queue_async_work(env, fill->work);
  return result;
}

FUNCTION(openGate) { return pthread_mutex_unlock(&gate), NULL; }

static void *produce(void *function) {
  for (intptr_t i = 1; i <= 100; i++) napi_call_threadsafe_function(function, (void *)i, napi_tsfn_blocking);
  napi_release_threadsafe_function(function, napi_tsfn_release);
  return NULL;
}

static void deliver(napi_env env, napi_value function, void *context, void *data) {
  napi_value number = integer(env, (int)(intptr_t)data);
  napi_call_function(env, function, function, 1, &number, NULL);
}

static void finish_stream(napi_env env, void *deferred, void *context) {
  napi_value error;
  napi_create_range_error(env, NULL, text(env, "no more"), &error);
  napi_reject_deferred(env, deferred, error);
}

FUNCTION(stream) {
  napi_deferred deferred;
  napi_threadsafe_function function;
  napi_create_promise(env, &deferred, &result);
  napi_create_threadsafe_function(env, args[0], NULL, text(env, "stream"), 2, 2, deferred, finish_stream, NULL, deliver, &function);
  for (pthread_t threads[2], *each = threads; each < threads + 2; each++) pthread_create(each, NULL, produce, function);
  return result;
}

static void say(void *line) { puts(line); }
static void say_finally(napi_env env, void *line, void *hint) { puts(line); }

#define METHOD(name) {#name, NULL, name, NULL, NULL, NULL, napi_default_jsproperty, NULL}

NAPI_MODULE_INIT() {
  napi_property_descriptor members[] = {METHOD(next), {"upcoming", NULL, NULL, next}};
  napi_property_descriptor functions[] = {METHOD(tripled), METHOD(typeOf), METHOD(clip), METHOD(negate), METHOD(keys), METHOD(attempt), METHOD(escaped), METHOD(finalized), METHOD(external), METHOD(foreignBuffer), METHOD(remember), METHOD(recall), METHOD(startFill), METHOD(openGate), METHOD(stream)};
  napi_value class;
  napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions);
  napi_define_class(env, "Counter", NAPI_AUTO_LENGTH, Counter, NULL, 2, members, &class);
  napi_set_named_property(env, exports, "Counter", class);
  napi_set_instance_data(env, "instance data", say_finally, NULL);
  napi_add_env_cleanup_hook(env, say, "cleanup hook");
  return NULL;
}
