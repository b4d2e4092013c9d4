// What `--stats` counts.
#pragma once
#include "ingot.h"

typedef struct ExitCounter {
  const char *reason, *path;
  uint32_t line;
  uint64_t count;
  struct ExitCounter *next;
} ExitCounter;

void rt_count_exit(ExitCounter *counter);
// Does nothing unless the program was built with `--stats`.
void rt_report_stats_at_exit(void);
