// The clock, and time zones as libc reads them from TZ and /etc/localtime.
#include "generated/intrinsics/date.h"
#include "system/system.h"
#include "text/text.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int64_t rt_current_time(void) { return system_nanoseconds_since_1970() / 1000000; }

static struct tm local_fields(int64_t time) {
  time_t seconds = time / 1000 - (time % 1000 < 0);
  struct tm fields = {.tm_zone = ""};
  localtime_r(&seconds, &fields);
  return fields;
}

static int32_t look_up_offset(int64_t time) { return local_fields(time).tm_gmtoff * 1000; }

// Time is cut into spans of about six days. No zone has changed its offset and back within one, so a span whose two
// ends agree has that offset throughout.
#define SPAN_SHIFT 29
#define CACHED_SPANS 4096

typedef struct Span {
  int32_t number, offset;
  bool is_known, is_uniform;
} Span;

static Span spans[CACHED_SPANS];

int64_t rt_local_offset(int64_t time) {
  int64_t number = time >> SPAN_SHIFT, length = (int64_t)1 << SPAN_SHIFT;
  Span *span = &spans[number & (CACHED_SPANS - 1)];
  if (unlikely(!span->is_known || span->number != number)) {
    int32_t offset = look_up_offset(number * length);
    *span = (Span){number, offset, true, offset == look_up_offset((number + 1) * length)};
  }
  return likely(span->is_uniform) ? span->offset : look_up_offset(time);
}

Value rt_local_zone_abbreviation(int64_t time) { return rt_string_from_c(local_fields(time).tm_zone); }

ROOT static Value local_identifier;

Value rt_local_zone_identifier(void) {
  if (local_identifier) return local_identifier;
  char target[PATH_MAX] = "";
  const char *name = getenv("TZ");
  if (!name) name = readlink("/etc/localtime", target, sizeof target - 1) > 0 ? target : "";
  const char *folder = strstr(name, "zoneinfo/");
  return local_identifier = rt_string_from_c(folder ? folder + strlen("zoneinfo/") : name + (*name == ':'));
}

void rt_forget_local_zone(void) {
  tzset();
  memset(spans, 0, sizeof spans);
  local_identifier = 0;
}

// libc takes a name that it does not know for UTC, so this looks for the zone's file.
bool rt_system_has_local_zone(void) {
  const char *name = getenv("TZ"), *folder = getenv("TZDIR");
  if (!name) return access("/etc/localtime", R_OK) == 0;
  name += *name == ':';
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", *name == '/' ? "" : folder && *folder ? folder : "/usr/share/zoneinfo", name);
  return access(path, R_OK) == 0;
}
