// What Linux knows of this process.
#include "system/linux/linux.h"
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#include <nss.h>
#include <sys/auxv.h>
#endif

const char platform_name[] = "linux";

char *read_report(const char *path, char *text, size_t room) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  long count = fd < 0 ? 0 : read(fd, text, room - 1);
  if (fd >= 0) close(fd);
  text[count < 0 ? 0 : count] = 0;
  return text;
}

bool platform_executable_path(char *path) { return realpath("/proc/self/exe", path); }

size_t platform_resident_bytes(void) {
  char text[128];
  const char *second = strchr(read_report("/proc/self/statm", text, sizeof text), ' ');
  return second ? atol(second) * sysconf(_SC_PAGESIZE) : 0;
}

void platform_name_process(const char *title) { prctl(PR_SET_NAME, title); }

// Only a privileged process can drop its other groups, and only it needs to.
bool platform_become_user(int64_t user, int64_t group) {
  if (user != -1 || group != -1) syscall(SYS_setgroups, 0, NULL);
  return (group == -1 || syscall(SYS_setgid, (gid_t)group) == 0) &&
         (user == -1 || syscall(SYS_setuid, (uid_t)user) == 0);
}

// A static glibc would load the plug-ins that nsswitch.conf names, and crash in them. These sources are built in.
void platform_prepare_lookups(void) {
#ifdef __GLIBC__
  static bool is_done;
  bool has_loader = getauxval(AT_BASE) != 0;
  if (is_done || has_loader) return;
  is_done = true;
  const char *databases[] = {"passwd", "group", "initgroups", "services"};
  for (size_t i = 0; i < sizeof databases / sizeof *databases; i++) __nss_configure_lookup(databases[i], "files");
  __nss_configure_lookup("hosts", "files dns");
#endif
}

const char *platform_glibc_version(void) {
#ifdef __GLIBC__
  return gnu_get_libc_version();
#else
  return NULL;
#endif
}

typedef struct Listing {
  void (*report)(void *context, const char *path);
  void *context;
} Listing;

static int report_library(struct dl_phdr_info *library, UNUSED size_t size, void *listing) {
  if (*library->dlpi_name) ((Listing *)listing)->report(((Listing *)listing)->context, library->dlpi_name);
  return 0;
}

void platform_list_libraries(void (*report)(void *context, const char *path), void *context) {
  dl_iterate_phdr(report_library, &(Listing){report, context});
}
