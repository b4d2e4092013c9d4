// The counters of a program built with `--stats`, and their report: a table, then one line of JSON.
#include "control/stats.h"
#include "system/system.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t rt_stats[COUNTER_GENERIC_STEPS + 1];
static ExitCounter *exits;

// The bytes of the program's machine code, fast and generic. A C compiler does not tell the build, which leaves zeros.
extern const uint64_t program_code_sizes[2] __attribute__((weak));

extern const uint64_t program_failure_period __attribute__((weak));

// INGOT_FAIL_GUARDS replaces the period that the program was built with. With 0, no guard is made to fail.
bool guard_is_due_to_fail(void) {
  static uint64_t guards_seen, period;
  if (guards_seen++ == 0) {
    const char *setting = getenv("INGOT_FAIL_GUARDS");
    period = setting && *setting ? strtoull(setting, NULL, 10) : program_failure_period;
  }
  return period > 0 && guards_seen % period == 0;
}

void rt_count_exit(ExitCounter *counter) {
  if (counter->count++ > 0) return;
  counter->next = exits;
  exits = counter;
}

static void print_json_string(const char *text) {
  fputc('"', stderr);
  for (; *text; text++) {
    if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') fprintf(stderr, "\\u%04x", *text);
    else fputc(*text, stderr);
  }
  fputc('"', stderr);
}

static void sort_exits(void) {
  ExitCounter *sorted = NULL;
  for (ExitCounter *counter = exits, *next; counter; counter = next) {
    ExitCounter **link = &sorted;
    while (*link && (*link)->count > counter->count) link = &(*link)->next;
    next = counter->next;
    counter->next = *link;
    *link = counter;
  }
  exits = sorted;
}

static void report(void) {
  uint64_t side_exits = 0, steps = rt_stats[COUNTER_FAST_STEPS] + rt_stats[COUNTER_GENERIC_STEPS];
  sort_exits();
  for (const ExitCounter *counter = exits; counter; counter = counter->next) side_exits += counter->count;
  double fast_share = steps ? (double)rt_stats[COUNTER_FAST_STEPS] / steps : 0;
  const struct {
    const char *name;
    uint64_t value;
  } rows[] = {
      {"fast_entries", rt_stats[COUNTER_FAST_ENTRIES]},
      {"guards_run", rt_stats[COUNTER_GUARDS_RUN]},
      {"side_exits", side_exits},
      {"runtime_calls", rt_stats[COUNTER_RUNTIME_CALLS]},
      {"barriers_run", rt_stats[COUNTER_BARRIERS_RUN]},
      {"fast_code_bytes", program_code_sizes[0]},
      {"generic_code_bytes", program_code_sizes[1]},
  };
  const size_t row_count = sizeof rows / sizeof *rows;

  for (size_t i = 0; i < row_count; i++) fprintf(stderr, "%-20s %14" PRIu64 "\n", rows[i].name, rows[i].value);
  fprintf(stderr, "%-20s %13.1f%% of the instructions that the program's own code ran\n", "fast_share",
          fast_share * 100);
  for (const ExitCounter *counter = exits; counter; counter = counter->next) {
    fprintf(stderr, "%14" PRIu64 " exits at %s:%u: %s\n", counter->count, counter->path, counter->line,
            counter->reason);
  }

  fputc('{', stderr);
  for (size_t i = 0; i < row_count; i++) fprintf(stderr, "\"%s\":%" PRIu64 ",", rows[i].name, rows[i].value);
  fprintf(stderr, "\"fast_share\":%.4f,\"exits\":[", fast_share);
  for (const ExitCounter *counter = exits; counter; counter = counter->next) {
    fputs("{\"reason\":", stderr);
    print_json_string(counter->reason);
    fputs(",\"file\":", stderr);
    print_json_string(counter->path);
    fprintf(stderr, ",\"line\":%u,\"count\":%" PRIu64 "}%s", counter->line, counter->count, counter->next ? "," : "");
  }
  fputs("]}\n", stderr);
}

void rt_report_stats_at_exit(void) {
  if (program_code_sizes) system_exit_report = report;
}
