// A stable, adaptive merge sort, after Tim Peters's: it finds the runs that are already in order, lengthens
// short ones by binary insertion, and gallops through a merge while one side keeps winning.
//
// A comparator may be inconsistent, so no index depends on its answers for staying in range. The comparisons
// are the ones that V8 makes, so that such a comparator gives the same order as under Node. The inner loops
// select by arithmetic, since the processor can predict only half of the answers.
#include "generated/intrinsics/array.h"
#include "text/text.h"
#include <string.h>

// How many wins in a row start a gallop, and how long a gallop must be to have paid off.
#define MIN_GALLOP 7
// Shorter input is sorted by insertion alone.
#define MIN_MERGE 64
// Shorter input is not even searched for a run.
#define MIN_RUN_SEARCH 8
// The waiting runs grow at least as fast as the Fibonacci numbers.
#define MAX_RUNS 64

typedef struct Sorting {
  Entry *entry;
  Value comparator;
  Value *spare;         // holds the shorter side of a merge
  int64_t gallop_after; // falls while galloping pays off, and rises when it does not
} Sorting;

static Value compare_as_strings(UNUSED Value callee, UNUSED Value self, UNUSED int argc, Value left, Value right,
                                UNUSED Value third) {
  if (!is_string(left)) left = rt_to_string(left);
  if (!is_string(right)) right = rt_to_string(right);
  return box_int(rt_compare_strings(left, right));
}

INLINE bool precedes(const Sorting *sorting, Value left, Value right) {
  Value order = sorting->entry(sorting->comparator, UNDEFINED, 2, left, right, UNDEFINED);
  if (is_int32(order)) return (int32_t)order < 0;
  return (likely(is_number(order)) ? unbox_double(order) : rt_to_number(order)) < 0;
}

// `first` if `takes_first`, with no branch.
INLINE Value choose(bool takes_first, Value first, Value second) {
  return second ^ ((first ^ second) & -(Value)takes_first);
}

static void move_items(Value *to, const Value *from, int64_t count) {
  memmove(to, from, count * sizeof(Value));
  gc_barrier_range(to, count);
}

// Returns the end of the run at `from`. A strictly descending one is reversed, which keeps the sort stable.
static Value *find_run(const Sorting *sorting, Value *from, Value *limit) {
  if (from + 1 == limit) return limit;
  bool descends = precedes(sorting, from[1], from[0]);
  Value *end = from + 2;
  while (end < limit && precedes(sorting, end[0], end[-1]) == descends) end++;
  for (Value *low = from, *high = end - 1; descends && low < high; low++, high--) {
    Value item = *low;
    gc_store(low, *high);
    gc_store(high, item);
  }
  return end;
}

static void extend_run(const Sorting *sorting, Value *run, int64_t sorted, int64_t count) {
  for (; sorted < count; sorted++) {
    Value item = run[sorted];
    int64_t low = 0;
    for (int64_t high = sorted; low < high;) {
      int64_t middle = (low + high) >> 1;
      bool is_lower = precedes(sorting, item, run[middle]);
      high = choose(is_lower, middle, high);
      low = choose(is_lower, low, middle + 1);
    }
    move_items(run + low + 1, run + low, sorted - low);
    gc_store(run + low, item);
  }
}

// Where a key goes among the items that equal it.
typedef enum { TIES_BEFORE, TIES_AFTER } Ties;

static bool goes_after(const Sorting *sorting, Value key, Value item, Ties ties) {
  return ties == TIES_AFTER ? !precedes(sorting, key, item) : precedes(sorting, item, key);
}

// How many of a run's items go before the key. Found by steps that double away from `hint`, and then by halving.
static int64_t gallop(const Sorting *sorting, Value key, const Value *run, int64_t count, int64_t hint, Ties ties) {
  int64_t low = 0, high = count;
  if (goes_after(sorting, key, run[hint], ties)) {
    low = hint + 1;
    for (int64_t step = 1; hint + step < high; step += step + 1) {
      if (goes_after(sorting, key, run[hint + step], ties)) low = hint + step + 1;
      else high = hint + step;
    }
  } else {
    high = hint;
    for (int64_t step = 1; hint - step >= low; step += step + 1) {
      if (goes_after(sorting, key, run[hint - step], ties)) low = hint - step + 1;
      else high = hint - step;
    }
  }
  while (low < high) {
    int64_t middle = (low + high) >> 1;
    if (goes_after(sorting, key, run[middle], ties)) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Counts the wins in a row of one side: those of the first upwards, and those of the second downwards.
INLINE int64_t count_win(int64_t streak, bool first_won) {
  return choose(first_won == (streak > 0), streak, 0) + 2 * first_won - 1;
}

// Merges from the front. The right run's first item is known to come first, and the left run's last item last.
static void merge_forwards(Sorting *sorting, Value *to, Value *right, Value *end) {
  Value *left = sorting->spare, *last_left = left + (right - to) - 1;
  move_items(left, to, right - to);
  gc_store(to++, *right++);
  while (right < end && left < last_left) {
    for (int64_t streak = 0; __builtin_labs(streak) < sorting->gallop_after;) {
      bool right_wins = precedes(sorting, *right, *left);
      gc_store(to++, choose(right_wins, *right, *left));
      right += right_wins;
      left += !right_wins;
      if (right == end || left == last_left) goto done;
      streak = count_win(streak, right_wins);
    }
    sorting->gallop_after++;
    for (bool pays = true; pays;) {
      if (sorting->gallop_after > 1) sorting->gallop_after--;
      int64_t left_wins = gallop(sorting, *right, left, last_left + 1 - left, 0, TIES_AFTER);
      move_items(to, left, left_wins);
      to += left_wins;
      left += left_wins;
      if (left >= last_left) goto done;
      gc_store(to++, *right++);
      if (right == end) goto done;
      int64_t right_wins = gallop(sorting, *left, right, end - right, 0, TIES_BEFORE);
      move_items(to, right, right_wins);
      to += right_wins;
      right += right_wins;
      if (right == end) goto done;
      gc_store(to++, *left++);
      if (left == last_left) goto done;
      pays = left_wins >= MIN_GALLOP || right_wins >= MIN_GALLOP;
    }
    sorting->gallop_after++;
  }
done:
  move_items(to, right, end - right);
  move_items(to + (end - right), left, last_left + 1 - left);
}

// The mirror image. Here `left`, `right` and `to` each lie just past their next item.
static void merge_backwards(Sorting *sorting, Value *from, Value *left, Value *to) {
  Value *spare = sorting->spare, *right = spare + (to - left);
  move_items(spare, left, to - left);
  gc_store(--to, *--left);
  while (left > from && right > spare + 1) {
    for (int64_t streak = 0; __builtin_labs(streak) < sorting->gallop_after;) {
      bool left_wins = precedes(sorting, right[-1], left[-1]);
      gc_store(--to, choose(left_wins, left[-1], right[-1]));
      left -= left_wins;
      right -= !left_wins;
      if (left == from || right == spare + 1) goto done;
      streak = count_win(streak, left_wins);
    }
    sorting->gallop_after++;
    for (bool pays = true; pays;) {
      if (sorting->gallop_after > 1) sorting->gallop_after--;
      int64_t left_wins = left - from - gallop(sorting, right[-1], from, left - from, left - from - 1, TIES_AFTER);
      move_items(to -= left_wins, left -= left_wins, left_wins);
      if (left == from) goto done;
      gc_store(--to, *--right);
      if (right == spare + 1) goto done;
      int64_t right_wins =
          right - spare - gallop(sorting, left[-1], spare, right - spare, right - spare - 1, TIES_BEFORE);
      move_items(to -= right_wins, right -= right_wins, right_wins);
      if (right <= spare + 1) goto done;
      gc_store(--to, *--left);
      if (left == from) goto done;
      pays = left_wins >= MIN_GALLOP || right_wins >= MIN_GALLOP;
    }
    sorting->gallop_after++;
  }
done:
  move_items(from + (right - spare), from, left - from);
  move_items(from, spare, right - spare);
}

// Merges two neighbouring runs, leaving out the items at either end that are already in place.
static void merge_runs(Sorting *sorting, Value *first, Value *middle, Value *last) {
  Value *from = first + gallop(sorting, *middle, first, middle - first, 0, TIES_AFTER);
  if (from == middle) return;
  Value *end = middle + gallop(sorting, middle[-1], middle, last - middle, last - middle - 1, TIES_BEFORE);
  if (end == middle) return;
  if (middle - from <= end - middle) merge_forwards(sorting, from, middle, end);
  else merge_backwards(sorting, from, middle, end);
}

// The runs that wait to be merged. Run i lies between `bounds[i]` and `bounds[i + 1]`.
typedef struct Runs {
  int count;
  Value *bounds[MAX_RUNS + 1];
} Runs;

INLINE int64_t run_length(const Runs *runs, int run) { return runs->bounds[run + 1] - runs->bounds[run]; }

static bool is_longer_than_next_two(const Runs *runs, int run) {
  return run < 0 || run_length(runs, run) > run_length(runs, run + 1) + run_length(runs, run + 2);
}

// Merges until each waiting run is longer than the next two together, or until there is one run if `finishes`.
static void balance_runs(Sorting *sorting, Runs *runs, bool finishes) {
  while (runs->count > 1) {
    int last = runs->count - 1, later = last;
    if (finishes || !is_longer_than_next_two(runs, last - 2) || !is_longer_than_next_two(runs, last - 3))
      later -= last > 1 && run_length(runs, last - 2) < run_length(runs, last);
    else if (run_length(runs, last - 1) > run_length(runs, last)) return;
    merge_runs(sorting, runs->bounds[later - 1], runs->bounds[later], runs->bounds[later + 1]);
    for (; later < runs->count; later++) runs->bounds[later] = runs->bounds[later + 1];
    runs->count--;
  }
}

// A length under MIN_MERGE that divides `count` into a power of two of runs, or slightly fewer.
static int64_t min_run_length(int64_t count) {
  int64_t remainder = 0;
  for (; count >= MIN_MERGE; count >>= 1) remainder |= count & 1;
  return count + remainder;
}

// Returns the end of the run that it has made at `from`.
static Value *make_run(const Sorting *sorting, Value *from, Value *limit, int64_t min_length) {
  int64_t found = find_run(sorting, from, limit) - from, wanted = min_length < limit - from ? min_length : limit - from;
  extend_run(sorting, from, found, wanted);
  return from + (found < wanted ? wanted : found);
}

static void sort_by_runs(Sorting *sorting, Value *items, int64_t count) {
  int64_t min_length = min_run_length(count);
  Value *limit = items + count, *end = make_run(sorting, items, limit, min_length);
  if (end == limit) return;
  Value spare = rt_new_values(count / 2, UNDEFINED);
  sorting->spare = as_storage(spare)->items;
  Runs runs = {1, {items, end}};
  while (end < limit) {
    runs.bounds[++runs.count] = end = make_run(sorting, end, limit, min_length);
    balance_runs(sorting, &runs, false);
  }
  balance_runs(sorting, &runs, true);
  KEEP_ALIVE(spare);
}

void rt_merge_sort(Value storage, int64_t count, Value comparator) {
  Entry *entry = comparator == UNDEFINED ? compare_as_strings : as_function(comparator)->code->call;
  Sorting sorting = {entry, comparator, NULL, MIN_GALLOP};
  if (count < MIN_RUN_SEARCH) extend_run(&sorting, as_storage(storage)->items, 1, count);
  else sort_by_runs(&sorting, as_storage(storage)->items, count);
  KEEP_ALIVE(storage);
}
