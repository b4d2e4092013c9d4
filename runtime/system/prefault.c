#include "system/prefault.h"
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23 // an older kernel refuses it, which does no harm
#endif
#define PIECE_BYTES ((size_t)2 << 20)

typedef struct Range {
  char *start, *end;
} Range;

static void *populate(void *given) {
  Range range = *(Range *)given;
  free(given);
  for (; (size_t)(range.end - range.start) >= PIECE_BYTES; range.end -= PIECE_BYTES) {
    if (madvise(range.end - PIECE_BYTES, PIECE_BYTES, MADV_POPULATE_WRITE) != 0) break;
  }
  return NULL;
}

void system_prefault(void *address, size_t bytes) {
  Range *range = malloc(sizeof *range);
  if (!range) return;
  *range = (Range){address, (char *)address + bytes};
  pthread_t thread;
  if (pthread_create(&thread, NULL, populate, range) == 0) pthread_detach(thread);
  else free(range);
}
