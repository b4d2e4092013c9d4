// INGOT_GC and INGOT_MAX_HEAP, and the lines that `trace` writes.
#include "heap/collector.h"
#include "system/system.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Settings gc_settings;

static bool skip(const char **text, const char *prefix) {
  if (strncmp(*text, prefix, strlen(prefix)) != 0) return false;
  *text += strlen(prefix);
  return true;
}

// 0 if there is no number. One that is absurdly large stops growing.
static size_t read_number(const char **text) {
  size_t number = 0;
  for (; **text >= '0' && **text <= '9'; ++*text) number = smaller(number * 10 + (**text - '0'), HEAP_RESERVED);
  return number;
}

static bool read_option(const char **text) {
  if (skip(text, "zeal=")) return (gc_settings.zeal = read_number(text)) > 0;
  if (skip(text, "trace")) return gc_settings.trace = gc_settings.prints_trace = true;
  if (skip(text, "protect")) return gc_settings.protect = true;
  if (skip(text, "verify")) return gc_settings.verify = true;
  return false;
}

static bool read_options(const char *text) {
  do {
    if (!read_option(&text)) return false;
  } while (skip(&text, ","));
  return *text == 0;
}

static bool read_max_heap(const char *text) {
  static const char units[] = "kmg";
  size_t number = read_number(&text);
  const char *unit = *text ? strchr(units, *text++ | 0x20) : NULL;
  gc_settings.max_heap = unit ? smaller(number, HEAP_RESERVED >> 10) << 10 * (unit - units + 1) : 0;
  return gc_settings.max_heap > 0 && *text == 0;
}

void settings_read(void) {
  const char *options = getenv("INGOT_GC"), *max_heap = getenv("INGOT_MAX_HEAP");
  if (options && *options && !read_options(options))
    system_fail("INGOT_GC must list some of trace, zeal=N, protect and verify, with commas between");
  if (max_heap && *max_heap && !read_max_heap(max_heap))
    system_fail("INGOT_MAX_HEAP must be a whole number and a unit (k, m or g), such as 256m");
}

void report_cycle(PauseKind pause, const char *method, double survival, double pause_ms) {
  note_pause(pause, pause_ms);
  if (!gc_settings.prints_trace) return;
  const char *kind = pause == PAUSE_MINOR ? "minor" : pause == PAUSE_MAJOR ? "major" : "slice";
  char line[512];
  int length = snprintf(line, sizeof line,
                        "{\"kind\":\"%s\",\"method\":\"%s\",\"pause_ms\":%.3f,\"survival\":%.3f,\"moved_objects\":%zu,"
                        "\"copied_bytes\":%zu,\"promoted_in_place_bytes\":%zu,\"pinned_bytes\":%zu,"
                        "\"large_bytes\":%zu,\"freed_bytes\":%zu,\"heap_bytes\":%zu}\n",
                        kind, method, pause_ms, survival, gc_cycle.moved_objects, gc_cycle.copied_bytes,
                        gc_cycle.promoted_in_place_bytes, gc_cycle.pinned_bytes, gc_cycle.large_bytes,
                        gc_cycle.freed_bytes, gc_heap_bytes);
  system_write(2, line, length);
}
