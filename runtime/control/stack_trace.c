// Stack traces, from frame pointers and the table of call positions that the compiler lays down.
#include "code/loaded.h"
#include "control/promise.h"
#include "generated/intrinsics/trace.h"
#include "object/object.h"
#include "system/system.h"
#include "text/text.h"
#include <stdlib.h>

// A call's place in the source, under the address that it returns to. An inlined call has one of these for each
// function, innermost first. One with no code shows no frame.
struct Position {
  uint32_t address, code; // see linked_offset
  int32_t offset;         // in the source, from the start of the function
};

extern const Position __start_ingot_positions[] __attribute__((weak)), __stop_ingot_positions[] __attribute__((weak));
extern const char __start_ingot_code[] __attribute__((weak)), __stop_ingot_code[] __attribute__((weak));

// The frame of `main`, where a walk ends.
const void *rt_outermost_frame;

// A trace is an array of integers: these two, then return addresses as offsets in the image, negated for an `await`.
// Last comes the source of each piece of loaded code among them, which keeps that piece alive.
enum { TRACE_LIMIT, TRACE_SKIPPED_POSITIONS, TRACE_FIRST_ADDRESS };

static const LoadedCode *loaded_code_at(const void *address) {
  return in_code_space((uintptr_t)address) ? code_space.find((uintptr_t)address) : NULL;
}

static bool is_program_code(const char *address) {
  const LoadedCode *loaded = loaded_code_at(address);
  if (loaded) return address > loaded->program_start && address <= loaded->program_end;
  return address > __start_ingot_code && address <= __stop_ingot_code;
}

static uint32_t address_at(const Position *position) { return linked_offset(&position->address); }
static const Code *code_at(const Position *position) { return in_image(linked_offset(&position->code)); }

static bool continues_mark(const Position *position) {
  return position > __start_ingot_positions && position < __stop_ingot_positions &&
         address_at(position - 1) == address_at(position);
}

// For each mark, its address above the index of its first position. Sorted on first use.
static uint64_t *marks;
static size_t mark_count;

static int compare_marks(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

static void sort_marks(void) {
  size_t count = __stop_ingot_positions - __start_ingot_positions;
  marks = system_allocate(count * sizeof *marks);
  bool sorted = true;
  for (size_t i = 0; i < count; i++) {
    if (continues_mark(&__start_ingot_positions[i])) continue;
    marks[mark_count] = (uint64_t)address_at(&__start_ingot_positions[i]) << 32 | i;
    sorted &= mark_count == 0 || marks[mark_count - 1] < marks[mark_count];
    mark_count++;
  }
  if (!sorted) qsort(marks, mark_count, sizeof *marks, compare_marks);
}

// Its positions are in order, and nothing in it is inlined.
static const Position *position_in(const LoadedCode *loaded, uint64_t address) {
  const Position *low = loaded->positions, *high = loaded->positions_end;
  while (low < high) {
    const Position *middle = low + (high - low) / 2;
    if (address_at(middle) < address) low = middle + 1;
    else high = middle;
  }
  return low < loaded->positions_end ? low : NULL;
}

// The first mark at or after a return address belongs to its call. NULL if there is none.
static const Position *position_of(uint64_t address) {
  const LoadedCode *loaded = loaded_code_at(in_image(address));
  if (loaded) return position_in(loaded, address);
  if (!marks) sort_marks();
  size_t low = 0, high = mark_count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (marks[middle] >> 32 < address) low = middle + 1;
    else high = middle;
  }
  return low < mark_count ? &__start_ingot_positions[(uint32_t)marks[low]] : NULL;
}

static const Position *inlined_into(const Position *position) {
  return continues_mark(position + 1) ? position + 1 : NULL;
}

// How many positions at this address there are up to and including one in `code`; 0 if none is.
static int64_t depth_of_code(uint64_t address, const Code *code) {
  int64_t depth = 1;
  for (const Position *at = position_of(address); at; at = inlined_into(at), depth++) {
    if (code_at(at) == code) return depth;
  }
  return 0;
}

// The one reaction to the promise that a job will settle. NULL if there is none, or several.
static const Job *sole_waiter(const Job *job) {
  if (!has_kind(job->target, KIND_PROMISE)) return NULL;
  const Promise *promise = (const Promise *)job->target;
  if (promise->state != box_int32(PROMISE_STATE_PENDING) || promise->content == UNDEFINED) return NULL;
  return ((const Job *)promise->content)->next == UNDEFINED ? (const Job *)promise->content : NULL;
}

// Promises may wait for one another in a cycle.
#define MAX_FOLLOWED_PROMISES 1000

// Goes on with the async functions that wait for the running job.
static void append_awaits(Value trace, int64_t full_length) {
  Value running = rt_running_job();
  const Job *job = running && running != UNDEFINED ? sole_waiter((const Job *)running) : NULL;
  for (int i = 0; job && i < MAX_FOLLOWED_PROMISES && as_array(trace)->length < full_length; i++) {
    if (job->run == RUNS_ASYNC_FUNCTION && job->second != UNDEFINED) rt_append(trace, box_int(-unbox_int(job->second)));
    job = sole_waiter(job);
  }
}

static Value trace_item(Value trace, uint32_t index) {
  return index < as_array(trace)->length ? dense_element(trace, index) : UNDEFINED;
}

static void hold_loaded_code(Value trace) {
  for (uint32_t i = TRACE_FIRST_ADDRESS; is_int32(trace_item(trace, i)); i++) {
    const LoadedCode *loaded = loaded_code_at(in_image(llabs(unbox_int(trace_item(trace, i)))));
    if (loaded) rt_append(trace, (Value)loaded->entry->source->text);
  }
}

Value rt_capture_trace(double wanted, Value skipped) {
  int64_t limit = wanted > INT32_MAX ? INT32_MAX : wanted > 0 ? (int64_t)wanted : 0;
  const Code *awaited =
      has_kind(skipped, KIND_FUNCTION) && as_function(skipped)->code->source ? as_function(skipped)->code : NULL;
  // The address at which skipping ends may have no position left.
  int64_t full_length = TRACE_FIRST_ADDRESS + limit + (awaited != NULL);
  Value trace = array_allocate(KIND_ARRAY_INT, full_length < 16 ? full_length : 16);
  rt_append(trace, box_int(limit));
  rt_append(trace, box_int(0));
  for (void *const *frame = __builtin_frame_address(0);
       frame != rt_outermost_frame && as_array(trace)->length < full_length; frame = frame[0]) {
    if (!is_program_code(frame[1])) continue;
    if (awaited) {
      int64_t depth = depth_of_code(IMAGE_OFFSET(frame[1]), awaited);
      if (depth == 0) continue;
      as_array(trace)->elements[TRACE_SKIPPED_POSITIONS] = depth;
      awaited = NULL;
    }
    rt_append(trace, box_int(IMAGE_OFFSET(frame[1])));
  }
  if (!awaited) append_awaits(trace, full_length);
  if (code_space.bytes) hold_loaded_code(trace);
  return trace;
}

// A boxed position is its offset in the image, which is even, plus one for an `await`.
static Value box_position(const Position *position, bool is_async) {
  return box_int32(IMAGE_OFFSET(position) + is_async);
}
static const Position *unbox_position(Value position) { return in_image(unbox_int(position) & ~1); }
bool rt_position_is_async(Value position) { return unbox_int(position) % 2; }

Value rt_trace_positions(Value trace) {
  int64_t skipped = unbox_int(trace_item(trace, TRACE_SKIPPED_POSITIONS)),
          limit = unbox_int(trace_item(trace, TRACE_LIMIT));
  Value positions = array_allocate(KIND_ARRAY_INT, as_array(trace)->length);
  for (uint32_t i = TRACE_FIRST_ADDRESS; is_int32(trace_item(trace, i)); i++) {
    int64_t address = unbox_int(trace_item(trace, i));
    for (const Position *at = position_of(llabs(address)); at; at = inlined_into(at)) {
      if (skipped-- <= 0 && at->code && as_array(positions)->length < limit)
        rt_append(positions, box_position(at, address < 0));
    }
  }
  return positions;
}

Value position_of_call(const void *return_address) {
  const Position *position = is_program_code(return_address) ? position_of(IMAGE_OFFSET(return_address)) : NULL;
  return position && position->code ? box_position(position, false) : UNDEFINED;
}

static const Code *code_of(Value position) { return code_at(unbox_position(position)); }

Value rt_position_function_name(Value position) { return (Value)code_of(position)->name; }
int64_t rt_position_code_flags(Value position) { return code_of(position)->flags; }
Value rt_position_path(Value position) { return rt_string_from_c(code_of(position)->source->path); }
Value rt_position_source(Value position) { return source_text(code_of(position)->source); }
int64_t rt_position_offset(Value position) { return code_of(position)->start + unbox_position(position)->offset; }

// Made for a file when a trace first names it.
typedef struct LineTable {
  const SourceFile *source;
  struct LineTable *next;
  Lines *lines;
} LineTable;

static LineTable *tables;

void traces_drop_lines(AddressTest *is_dropped) {
  for (LineTable **link = &tables, *table = tables; table; table = *link) {
    if (is_dropped((uintptr_t)table->source)) {
      *link = table->next;
      free(table->lines);
      free(table);
    } else link = &table->next;
  }
}

static const Lines *lines_of(const SourceFile *source) {
  if (source->lines) return source->lines;
  for (const LineTable *table = tables; table; table = table->next) {
    if (table->source == source) return table->lines;
  }
  Value text = source_text(source);
  size_t count = 1;
  for (uint32_t i = 0; i < source->text->length; i++) count += string_unit(text, i) == '\n';
  Lines *lines = system_allocate(sizeof *lines + count * sizeof *lines->starts);
  lines->count = 1;
  lines->starts[0] = 0;
  for (uint32_t i = 0; i < source->text->length; i++) {
    if (string_unit(text, i) == '\n') lines->starts[lines->count++] = i + 1;
  }
  LineTable *table = system_allocate(sizeof *table);
  *table = (LineTable){source, tables, lines};
  tables = table;
  return lines;
}

static uint32_t offset_of(Value position, bool of_function) {
  return of_function ? code_of(position)->start : rt_position_offset(position);
}

// From 0.
static uint32_t line_of(const SourceFile *source, uint32_t offset) {
  const Lines *lines = lines_of(source);
  uint32_t low = 1, high = lines->count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (lines->starts[middle] <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

int64_t rt_position_line(Value position, bool of_function) {
  const SourceFile *source = code_of(position)->source;
  return (int64_t)line_of(source, offset_of(position, of_function)) + 1 + source->line_offset;
}

int64_t rt_position_column(Value position, bool of_function) {
  const SourceFile *source = code_of(position)->source;
  uint32_t offset = offset_of(position, of_function), line = line_of(source, offset);
  return (int64_t)offset - lines_of(source)->starts[line] + 1 + (line == 0 ? source->column_offset : 0);
}
