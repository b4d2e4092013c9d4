// Users and groups, and which of them this process acts as.
#include "generated/intrinsics/machine.h"
#include "io/io.h"
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

Value rt_user_entry(int64_t user) {
  platform_prepare_lookups();
  const struct passwd *entry = getpwuid((uid_t)user);
  if (!entry) return UNDEFINED;
  const char *fields[] = {entry->pw_name, entry->pw_dir, entry->pw_shell};
  Value list = new_empty_array(KIND_ARRAY_ANY);
  for (int i = 0; i < 3; i++) rt_append(list, string_from_latin1(fields[i], strlen(fields[i])));
  return list;
}

int64_t rt_user_number(Value name) {
  platform_prepare_lookups();
  const struct passwd *entry = getpwnam(string_to_c(name));
  return entry ? (int64_t)entry->pw_uid : -1;
}

int64_t rt_group_number(Value name) {
  platform_prepare_lookups();
  const struct group *entry = getgrnam(string_to_c(name));
  return entry ? (int64_t)entry->gr_gid : -1;
}

Value rt_supplementary_groups(void) {
  int room = getgroups(0, NULL);
  gid_t *groups = system_allocate(room * sizeof *groups);
  Value list = new_empty_array(KIND_ARRAY_ANY);
  for (int i = 0, count = getgroups(room, groups); i < count; i++) rt_append(list, box_int(groups[i]));
  free(groups);
  return list;
}

static int64_t errno_of(int status) { return status == 0 ? 0 : errno; }

int64_t rt_set_user(int64_t user, bool only_effective) {
  return errno_of((only_effective ? seteuid : setuid)((uid_t)user));
}
int64_t rt_set_group(int64_t group, bool only_effective) {
  return errno_of((only_effective ? setegid : setgid)((gid_t)group));
}
int64_t rt_join_groups_of(Value user, int64_t group) {
  platform_prepare_lookups();
  return errno_of(initgroups(string_to_c(user), (gid_t)group));
}

int64_t rt_set_supplementary_groups(Value list) {
  uint32_t count = as_array(list)->length;
  gid_t *groups = system_allocate(count * sizeof *groups);
  for (uint32_t i = 0; i < count; i++) groups[i] = (gid_t)unbox_int(dense_element(list, i));
  int64_t failure = errno_of(setgroups(count, groups));
  free(groups);
  return failure;
}
