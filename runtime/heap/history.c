// The collector's pauses, kept for as long as the program observes them and until it has read them.
#include "generated/intrinsics/heap.h"
#include "generated/intrinsics/loop.h"
#include "heap/collector.h"

#define NANOSECONDS_PER_MILLISECOND 1e6

static bool is_kept;
static WordList figures;
static size_t read_count;

void rt_keep_pauses(bool keeps) {
  is_kept = keeps;
  figures.count = read_count = 0;
  gc_settings.trace = keeps || gc_settings.prints_trace;
}

void note_pause(PauseKind kind, double pause_ms) {
  if (!is_kept) return;
  list_push(&figures, kind);
  list_push(&figures, (uintptr_t)rt_elapsed_nanoseconds());
  list_push(&figures, (uintptr_t)(pause_ms * NANOSECONDS_PER_MILLISECOND));
}

double rt_next_pause_figure(void) {
  if (read_count < figures.count) return (double)figures.items[read_count++];
  figures.count = read_count = 0;
  return 0;
}
