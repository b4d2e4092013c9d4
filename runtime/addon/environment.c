// The life of an add-on: loading it, its own data, and clearing up when the program ends.
#include "addon/addon.h"
#include "generated/intrinsics/foreign.h"
#include "io/addon_files.h"
#include <stdio.h>

// For an add-on that does not say.
#define DEFAULT_VERSION 8
#define EXPERIMENTAL_VERSION INT32_MAX

typedef Handle Register(Env *env, Handle exports);

// An older add-on announces itself while it is first opened, and has no symbol to look for.
typedef struct Announcement {
  int version;
  unsigned flags;
  const char *file;
  Register *initialize;
} Announcement;

typedef struct Announced {
  struct Announced *next;
  int64_t library;
  Register *initialize;
} Announced;

static Announced *announced;
static Register *just_announced;

void napi_module_register(const Announcement *announcement) { just_announced = announcement->initialize; }

static void *find_symbol(int64_t library, const char *name) {
  return (void *)rt_find_symbol(library, rt_string_from_c(name));
}

static Register *find_initializer(int64_t library) {
  if (just_announced) announced = NEW_RECORD(Announced, announced, library, just_announced);
  just_announced = NULL;
  for (const Announced *each = announced; each; each = each->next) {
    if (each->library == library) return each->initialize;
  }
  return find_symbol(library, "napi_register_module_v1");
}

static void (*earlier_exit_report)(void);

// The runtime itself does not use C's streams, and so would end without them.
static void flush_streams(void) {
  fflush(NULL);
  if (earlier_exit_report) earlier_exit_report();
}

Value rt_load_addon(Value path, Value url, int64_t flags, Value exports) {
  if (system_exit_report != flush_streams) earlier_exit_report = system_exit_report;
  system_exit_report = flush_streams;
  const char *failure;
  int64_t library = (int64_t)addon_open(string_to_c(path), (int)flags, &failure);
  if (!library) rt_throw(HOST(loadingFailure, rt_string_from_c(failure)));
  Register *initialize = find_initializer(library);
  if (!initialize) rt_throw(HOST(notRegistered, path));
  int (*get_version)(void) = find_symbol(library, "node_api_module_get_api_version_v1");
  int version = get_version ? get_version() : DEFAULT_VERSION;
  if (version > NODE_API_VERSION && version != EXPERIMENTAL_VERSION)
    rt_throw_error(ERROR_TYPE_PLAIN, "%s requires Node-API version %v, which is too new", string_to_c(path),
                   box_int32(version));
  Env *env = NEW_RECORD(Env, .version = version, .url = strdup(string_to_c(url)));
  VISIT(env, {
    Handle own = initialize(env, handle_for(exports));
    if (own && !addon_exception) exports = value_of(own);
  });
  return exports;
}

Status napi_get_version(Env *env, uint32_t *result) {
  REQUIRE_GIVEN(result);
  *result = NODE_API_VERSION;
  return report(env, OK);
}

typedef struct NodeVersion {
  uint32_t major, minor, patch;
  const char *release;
} NodeVersion;

Status napi_get_node_version(Env *env, const NodeVersion **result) {
  static NodeVersion version = {.release = "node"};
  REQUIRE_GIVEN(result);
  CATCH_THROWS();
  sscanf(string_to_c(HOST(nodeVersion)), "%u.%u.%u", &version.major, &version.minor, &version.patch);
  *result = &version;
  return report(env, OK);
}

Status node_api_get_module_file_name(Env *env, const char **result) {
  REQUIRE_GIVEN(result);
  *result = env->url;
  return report(env, OK);
}

// There is no libuv.
Status napi_get_uv_event_loop(Env *env, void **result) {
  REQUIRE_GIVEN(result);
  return report(env, GENERIC_FAILURE);
}

// Data that is replaced is not finalized.
Status napi_set_instance_data(Env *env, void *data, Finalize *finalize, void *hint) {
  REQUIRE_GIVEN(true);
  if (env->instance_data) link_remove(&env->instance_data->link);
  else env->instance_data = system_allocate(sizeof(Finalizer));
  finalizer_begin(env->instance_data, env, finalize, data, hint);
  return report(env, OK);
}

Status napi_get_instance_data(Env *env, void **result) {
  REQUIRE_GIVEN(result);
  *result = env->instance_data ? env->instance_data->data : NULL;
  return report(env, OK);
}

typedef struct Hook {
  Link link;
  void (*run)(void *data);
  // This kind removes itself when it is done.
  void (*start)(struct Hook *hook, void *data);
  void *data;
} Hook;

static Link hooks = {&hooks, &hooks};

static Hook *add_hook(Hook *hook) {
  link_append(&hooks, &hook->link);
  return hook;
}

Status napi_add_env_cleanup_hook(Env *env, void (*run)(void *), void *data) {
  REQUIRE_GIVEN(run);
  add_hook(NEW_RECORD(Hook, .run = run, .data = data));
  return report(env, OK);
}

Status napi_add_async_cleanup_hook(Env *env, void (*start)(Hook *, void *), void *data, Hook **result) {
  REQUIRE_GIVEN(start);
  Hook *hook = add_hook(NEW_RECORD(Hook, .start = start, .data = data));
  if (result) *result = hook;
  return report(env, OK);
}

Status napi_remove_async_cleanup_hook(Hook *hook) {
  if (!hook) return INVALID_ARGUMENT;
  link_remove(&hook->link);
  free(hook);
  return OK;
}

Status napi_remove_env_cleanup_hook(Env *env, void (*run)(void *), void *data) {
  REQUIRE_GIVEN(run);
  FOR_EACH_LINK(each, &hooks) {
    if (((Hook *)each)->run == run && ((Hook *)each)->data == data) napi_remove_async_cleanup_hook((Hook *)each);
  }
  return report(env, OK);
}

void rt_end_addons(void) {
  addon_is_ending = true;
  while (!link_is_alone(&hooks)) {
    Hook *hook = (Hook *)hooks.previous;
    link_remove(&hook->link);
    if (hook->start) VISIT(NULL, hook->start(hook, hook->data));
    else VISIT(NULL, (hook->run(hook->data), free(hook)));
  }
  threadsafe_close_all();
  finalizers_run_all();
}
