// The collector's policy: when to collect, how, and how much memory to keep.
//
// It goes by bytes alone, never by the clock, so a program collects at the same points in every run.
#include "control/coroutine.h"
#include "generated/intrinsics/heap.h"
#include "heap/collector.h"
#include "system/platform.h"
#include "system/system.h"

#define MIN_NURSERY (1 * MB)
#define MAX_NURSERY (8 * MB)
// The nursery doubles when a collection has to read or copy more than this share of it.
#define BUSY_SHARE 64

// From this survival on, copying costs more than the space that it would win.
#define HIGH_SURVIVAL 0.85
// At most so many nurseries are promoted between two measurements, which bounds the dead among them.
#define MAX_UNMEASURED 4
// While promotion goes on, survival is measured on a nursery that is smaller by this factor.
#define SAMPLE_SHARE 4

// The heap may grow by `growth` times its live bytes before the next full collection. The factor rises while
// full collections free little, but goes past the usual limit only for as long as every nursery survives.
#define MIN_GROWTH_BYTES (8 * MB)
#define MAX_USUAL_GROWTH 2
#define MAX_GROWTH 7
// Up to here, a small heap grows by the usual limit whatever the last collection freed.
#define CHEAP_GROWTH_BYTES (24 * MB)
// A heap that does not grow is still collected, once this many times its size has been allocated.
#define IDLE_ALLOCATION 64
// From this size on, the heap is marked in slices. A slice reads a nursery's worth, and this many times what has just
// become old, which bounds how far the heap grows meanwhile.
#define MIN_SLICED_HEAP (128 * MB)
#define SLICE_PER_SURVIVOR 2
// The heap leaves this share of a container's memory to the rest of the process.
#define CONTAINER_MARGIN 8
// Under zeal, every so many collections is a full one.
#define ZEAL_PERIOD 16
// Every other one of those goes in slices, which each read this share of the heap.
#define ZEAL_SLICE_SHARE 32
// Past the least growth, a heap waits for one allocation for every so many of its bytes, or the time would be
// quadratic.
#define ZEAL_BYTES_PER_ALLOCATION 256

Cycle gc_cycle;
size_t gc_nursery_bytes = MIN_NURSERY;

static size_t nursery_capacity = MIN_NURSERY;
static double survival;
static unsigned high_survival_streak, promotions_left;

static size_t growth = 1, full_threshold = MIN_GROWTH_BYTES, usual_threshold = MIN_GROWTH_BYTES;
static size_t allocated_since_full;
static bool has_sparse_blocks;

// A container's limit is for the whole process, and passing it is a kill with no message.
static size_t default_limit(void) {
  size_t container = (size_t)platform_memory_limit(), machine = smaller(system_memory_bytes(), MAX_DEFAULT_HEAP);
  return container ? smaller(container - container / CONTAINER_MARGIN, machine) : machine;
}

static size_t heap_limit(void) {
  static size_t limit;
  if (!limit) limit = gc_settings.max_heap ? smaller(gc_settings.max_heap, HEAP_RESERVED) : default_limit();
  return limit;
}

// The nursery is rewritten all the time, so it should stay in the cache, along with what the program reads.
static size_t max_nursery(void) {
  return larger(MIN_NURSERY, smaller(smaller(MAX_NURSERY, system_cache_bytes() / 4), heap_limit() / 16));
}

static double begin_cycle(void) {
  close_nursery_blocks();
  if (gc_settings.verify) verify_heap();
  gc_cycle = (Cycle){0};
  return gc_settings.trace ? system_milliseconds() : 0;
}

static double cycle_survival(void) { return (double)gc_cycle.live_bytes / larger(gc_cycle.examined_bytes, 1); }

static void run_minor(MinorMethod method) {
  static const char *const names[] = {"copy", "mark", "promote"};
  coroutines_prepare_collection();
  allocated_since_full += gc_young.small_bytes + gc_young.large_bytes;
  double start = begin_cycle();
  collect_minor(method);
  if (method != MINOR_PROMOTE) survival = cycle_survival();
  if (gc_settings.trace) report_cycle(PAUSE_MINOR, names[method], survival, system_milliseconds() - start);
}

static void run_major(bool move_everything) {
  double start = begin_cycle();
  collect_major(move_everything);
  has_sparse_blocks = gc_cycle.wasted_bytes > 0;
  const char *method = gc_cycle.moved_objects ? "compact" : "mark";
  if (gc_settings.trace) report_cycle(PAUSE_MAJOR, method, cycle_survival(), system_milliseconds() - start);
}

// True if it ended the collection.
static bool run_slice(size_t bytes) {
  double start = begin_cycle();
  bool is_done = mark_slice(bytes);
  has_sparse_blocks = gc_cycle.wasted_bytes > 0;
  PauseKind kind = is_done ? PAUSE_MAJOR : PAUSE_SLICE;
  if (gc_settings.trace) report_cycle(kind, "mark", cycle_survival(), system_milliseconds() - start);
  return is_done;
}

// Survival has to be high twice running, in a nursery that has stopped growing, before anything is promoted
// unread. Such a nursery stops at half the usual size, which keeps the pause that measures it short.
static void adapt_to_survival(bool nursery_was_full) {
  bool can_grow =
      nursery_capacity * (survival < HIGH_SURVIVAL ? 2 : 4) <= max_nursery() && blocks_reserve(4 * nursery_capacity);
  if (survival < HIGH_SURVIVAL) {
    high_survival_streak = 0;
    full_threshold = usual_threshold;
  }
  if (!nursery_was_full) return;
  if (survival >= HIGH_SURVIVAL) high_survival_streak = can_grow ? 1 : high_survival_streak + 1;
  if (can_grow && gc_cycle.live_bytes + gc_cycle.root_bytes > nursery_capacity / BUSY_SHARE) nursery_capacity *= 2;
  if (high_survival_streak > 1) promotions_left = smaller(high_survival_streak - 1, MAX_UNMEASURED);
}

static void collect_young(void) {
  bool was_full = gc_young.small_bytes >= gc_nursery_bytes;
  if (promotions_left > 0) {
    promotions_left--;
    run_minor(MINOR_PROMOTE);
  } else {
    run_minor(high_survival_streak > 0 ? MINOR_MARK : MINOR_COPY);
    adapt_to_survival(was_full);
  }
  bool is_sample = high_survival_streak > 1 && promotions_left == 0;
  gc_nursery_bytes = is_sample ? nursery_capacity / SAMPLE_SHARE : nursery_capacity;
}

// Memory is kept for what the heap may grow to now, or could the last time: programs work in phases.
static void return_spare_memory(void) {
  static size_t last_threshold;
  blocks_trim(larger(full_threshold, last_threshold) + nursery_capacity);
  last_threshold = full_threshold;
}

static bool is_within_limit(size_t bytes) { return gc_heap_bytes + nursery_capacity + bytes <= heap_limit(); }

// A collection cannot do without a block, so address space for a whole nursery and its copy is mapped beforehand.
static bool can_map(size_t bytes) {
  return blocks_available(blocks_for(bytes)) && blocks_reserve(2 * nursery_capacity + bytes);
}

static bool fits(size_t bytes) { return is_within_limit(bytes) && can_map(bytes); }

static size_t allowance(size_t live, size_t factor) {
  size_t least = larger(MIN_GROWTH_BYTES, smaller(live * MAX_USUAL_GROWTH, CHEAP_GROWTH_BYTES));
  return larger(smaller(live * factor, heap_limit() / 8), larger(live, least));
}

// Sets the pace after a full collection. `wanted` bytes are about to be allocated.
static void plan_next_full(size_t wanted) {
  size_t live = gc_cycle.live_bytes;
  bool freed_little = cycle_survival() > 0.75;
  // Survivors fill the free lines before the heap grows.
  size_t occupied = gc_heap_bytes - gc_cycle.reusable_bytes, least = gc_heap_bytes + MIN_GROWTH_BYTES;
  if (gc_cycle.wasted_bytes > live * 2 || (gc_cycle.wasted_bytes && !fits(wanted))) {
    run_major(false);
    occupied = least = gc_heap_bytes;
  }

  growth = freed_little ? smaller(growth * 2 + 1, MAX_GROWTH) : 1;
  full_threshold = wanted + larger(least, occupied + allowance(live, growth));
  usual_threshold = wanted + larger(least, occupied + allowance(live, smaller(growth, MAX_USUAL_GROWTH)));
  allocated_since_full = 0;
  if (!freed_little && high_survival_streak > 1) {
    // What was promoted may have died soon after, which a small sample does not show.
    high_survival_streak = 1;
    promotions_left = 0;
    gc_nursery_bytes = nursery_capacity;
  }
  return_spare_memory();
}

static bool full_collection_is_due(size_t wanted) {
  return gc_heap_bytes >= full_threshold || !fits(wanted) ||
         allocated_since_full / IDLE_ALLOCATION > larger(gc_heap_bytes, MIN_GROWTH_BYTES);
}

// Slices keep what died while they ran, so a collection that must free all it can starts afresh.
static void collect_old_at_once(bool move_everything) {
  if (gc_is_marking) run_slice(PTRDIFF_MAX);
  run_major(move_everything);
}

static bool suits_slices(void) { return gc_is_marking || (gc_heap_bytes >= MIN_SLICED_HEAP && !has_sparse_blocks); }

// A heap that is nearly full would be collected again and again for next to nothing.
static __attribute__((noinline)) bool collect(bool full, size_t wanted) {
  collect_young();
  if (!full && !gc_is_marking && !full_collection_is_due(wanted)) return true;
  if (!full && suits_slices() && fits(wanted)) {
    size_t promoted = gc_cycle.live_bytes + gc_cycle.large_bytes;
    if (run_slice(nursery_capacity + SLICE_PER_SURVIVOR * promoted)) plan_next_full(wanted);
    return true;
  }
  collect_old_at_once(false);
  plan_next_full(wanted);
  return is_within_limit(wanted + heap_limit() / 32) && can_map(wanted) &&
         blocks_reserve(2 * nursery_capacity + wanted + gc_heap_bytes / 32);
}

// The collector's own frames are scanned too, and their unset slots would bring dead cells back to life.
static __attribute__((noinline)) void clear_unused_stack(void) {
  char unused[1024] = {0};
  __asm__ volatile("" : : "r"(unused) : "memory");
}

void gc_collect(bool full) {
  clear_unused_stack();
  if (!collect(full, 0)) system_out_of_memory();
}

// Large cells have a budget of their own, so that one is not promoted just because it filled the nursery.
bool make_room_for_large(size_t bytes) {
  if (bytes > heap_limit()) return false;
  bool over_budget = gc_young.large_bytes >= max_nursery();
  if (!over_budget && fits(bytes)) return true;
  clear_unused_stack();
  return collect(false, bytes);
}

// Mostly copies, since that is what shows a missed root, but takes every other path too.
void collect_zealously(void) {
  static unsigned count;
  static size_t allocations; // since the last full collection here
  unsigned turn = ++count % ZEAL_PERIOD;
  run_minor(turn == 5 ? MINOR_MARK : turn == 10 ? MINOR_PROMOTE : MINOR_COPY);
  allocations += gc_settings.zeal;
  bool is_sliced_period = count / ZEAL_PERIOD % 2 == 0 && !has_sparse_blocks;
  if (gc_is_marking) {
    run_slice(gc_heap_bytes / ZEAL_SLICE_SHARE);
  } else if (turn == 0 && gc_heap_bytes <= MIN_GROWTH_BYTES + allocations * ZEAL_BYTES_PER_ALLOCATION) {
    if (is_sliced_period) run_slice(0);
    else run_major(true);
    allocations = 0;
  }
  if (full_collection_is_due(0)) gc_collect(true);
}

double rt_heap_limit(void) { return (double)heap_limit(); }

double rt_heap_used(void) { return (double)(gc_heap_bytes - (gc_nursery.limit - gc_nursery.top)); }

double rt_heap_allowed(void) { return (double)(larger(gc_heap_bytes, usual_threshold) + nursery_capacity); }
