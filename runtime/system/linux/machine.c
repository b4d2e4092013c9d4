// What Linux knows of the machine, and of the share of it that this process's control group may use.
#include "system/linux/linux.h"
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE_BYTES 1024

// What follows the colon, if the line starts with the name.
static const char *value_in(const char *line, const char *name) {
  const char *colon = strncmp(line, name, strlen(name)) == 0 ? strchr(line, ':') : NULL;
  return colon ? colon + 1 + strspn(colon + 1, " \t") : NULL;
}

static void describe_processors(Processor *processors, size_t count) {
  FILE *file = fopen("/proc/cpuinfo", "re");
  if (!file) return;
  size_t models = 0, speeds = 0;
  for (char line[LINE_BYTES]; fgets(line, sizeof line, file);) {
    const char *model = value_in(line, "model name"), *speed = value_in(line, "cpu MHz");
    if (model && models < count)
      snprintf(processors[models++].model, sizeof processors->model, "%.*s", (int)strcspn(model, "\n"), model);
    if (speed && speeds < count) processors[speeds++].megahertz = atoi(speed);
  }
  fclose(file);
}

Processor *platform_processors(size_t *count) {
  *count = 0;
  FILE *file = fopen("/proc/stat", "re");
  if (!file) return NULL;
  Processor *processors = NULL;
  double tick = 1000.0 / sysconf(_SC_CLK_TCK);
  for (char line[LINE_BYTES]; fgets(line, sizeof line, file) && strncmp(line, "cpu", 3) == 0;) {
    if (line[3] == ' ') continue; // the sum of them all
    double times[6];
    char *at = strchr(line, ' ');
    for (int i = 0; i < 6; i++) times[i] = strtod(at, &at) * tick;
    processors = system_reallocate(processors, ++*count * sizeof *processors);
    processors[*count - 1] = (Processor){"unknown", 0, times[0], times[1], times[2], times[3], times[5]};
  }
  fclose(file);
  describe_processors(processors, *count);
  return processors;
}

// A setting of this process's group, in the unified hierarchy.
static char *read_group_setting(const char *name, char text[LINE_BYTES]) {
  char groups[PATH_MAX], path[PATH_MAX + 64];
  const char *entry = strstr(read_report("/proc/self/cgroup", groups, sizeof groups), "0::/");
  const char *group = entry ? entry + 3 : "";
  snprintf(path, sizeof path, "/sys/fs/cgroup%.*s/%s", (int)strcspn(group, "\n"), group, name);
  return read_report(path, text, LINE_BYTES);
}

int platform_usable_processors(void) {
  cpu_set_t allowed;
  long count =
      sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  char text[LINE_BYTES], *rest;
  long quota = strtol(read_group_setting("cpu.max", text), &rest, 10), period = atol(rest);
  if (quota > 0 && period > 0 && quota / period < count) count = quota / period;
  return count < 1 ? 1 : (int)count;
}

double platform_uptime(void) {
  struct timespec time;
  clock_gettime(CLOCK_BOOTTIME, &time);
  return (double)(time.tv_sec * 100 + time.tv_nsec / 10000000) / 100;
}

double platform_free_memory(void) {
  char text[LINE_BYTES];
  const char *line = strstr(read_report("/proc/meminfo", text, sizeof text), "MemAvailable");
  return line ? atof(value_in(line, "MemAvailable")) * 1024 : (double)sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

// The least that this process's group, or one above it, has for the setting. `entry` starts its line in `groups`.
static double least_limit(const char *groups, const char *entry, const char *mount, const char *name) {
  const char *group = strstr(groups, entry);
  if (!group) return INFINITY;
  group += strlen(entry);
  double least = INFINITY;
  for (int length = (int)strcspn(group, "\n"); length >= 0; length--) {
    if (group[length] != '/' && group[length] != '\n') continue;
    char path[PATH_MAX + 64], text[LINE_BYTES];
    snprintf(path, sizeof path, "/sys/fs/cgroup%s%.*s/%s", mount, length, group, name);
    double limit = atof(read_report(path, text, sizeof text));
    // The older hierarchy has a number near 2^63 for none.
    if (limit > 0 && limit < 0x1p62) least = fmin(least, limit);
  }
  return least;
}

double platform_memory_limit(void) {
  char groups[PATH_MAX];
  read_report("/proc/self/cgroup", groups, sizeof groups);
  double least = fmin(least_limit(groups, "0::", "", "memory.max"), least_limit(groups, "0::", "", "memory.high"));
  least = fmin(least, least_limit(groups, ":memory:", "/memory", "memory.limit_in_bytes"));
  return isinf(least) ? 0 : least;
}

double platform_memory_charged(void) {
  char text[LINE_BYTES];
  return atof(read_group_setting("memory.current", text));
}
