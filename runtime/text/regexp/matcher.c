// Loads matching programs, runs them, and keeps the last match.
#include "text/regexp/matcher.h"
#include "heap/space.h"
#include <stdlib.h>
#include <string.h>

#define FIRST_FRAME_COUNT 1024
#define MAX_FRAME_COUNT (32 << 20)
// A stack that has grown past this is given back after its search.
#define KEPT_FRAME_COUNT (64 << 10)

FrameStack backtracking;

typedef struct Registers {
  int32_t *items;
  int32_t capacity;
} Registers;

// A search works in the spare registers, and swaps them with those of the last match if it succeeds.
static Registers spare, last;
static int32_t last_capture_count;
ROOT static Value last_subject, assigned_input;

// While the last match is a hidden pattern's, the one before that is kept here.
static bool is_last_hidden;
static Registers aside;
static int32_t aside_capture_count;
ROOT static Value aside_subject, aside_input;

#define SWAP(a, b)                                                                                                     \
  do {                                                                                                                 \
    __typeof__(a) held = a;                                                                                            \
    a = b;                                                                                                             \
    b = held;                                                                                                          \
  } while (0)

__attribute__((noinline)) static void swap_last_match(void) {
  SWAP(last, aside);
  SWAP(last_capture_count, aside_capture_count);
  SWAP(last_subject, aside_subject);
  SWAP(assigned_input, aside_input);
  is_last_hidden = !is_last_hidden;
}

void rt_recall_visible_match(void) {
  if (is_last_hidden) swap_last_match();
}

Frame *grow_backtracking(void) {
  size_t count = backtracking.end - backtracking.frames, grown = count ? count * 2 : FIRST_FRAME_COUNT;
  Frame *frames = grown > MAX_FRAME_COUNT ? NULL : realloc(backtracking.frames, grown * sizeof(Frame));
  if (!frames) rt_throw_stack_overflow();
  backtracking = (FrameStack){frames, frames + grown};
  return frames + count;
}

Frame *rt_drop_choices(const Frame *top, int32_t depth) {
  Frame *kept = backtracking.frames + depth;
  for (const Frame *frame = kept; frame < top; frame++) {
    if (frame->kind == REG_EXP_FRAME_RESTORE) *kept++ = *frame;
  }
  return kept;
}

Frame *rt_undo_frames(Frame *top, int32_t depth, int32_t *registers) {
  while (top > backtracking.frames + depth) {
    if ((--top)->kind == REG_EXP_FRAME_RESTORE) registers[top->at] = top->position;
  }
  return top;
}

const void *rt_find_byte(const void *bytes, int wanted, size_t count) { return memchr(bytes, wanted, count); }

bool inversion_list_has(const Matcher *matcher, const CharSet *set, uint32_t point) {
  const int32_t *bounds = matcher->words + set->first_bound;
  uint32_t low = 0;
  for (uint32_t high = set->bound_count; low < high;) {
    uint32_t middle = (low + high) / 2;
    if ((uint32_t)bounds[middle] <= point) low = middle + 1;
    else high = middle;
  }
  return low & 1;
}

bool equal_ignoring_case(uint32_t a, uint32_t b, bool unicode) {
  if ((a | b) < 0x80) return (a ^ b) == 0x20 && (a | 0x20) - 'a' < 26;
  return rt_call2(HOOK(foldCase), UNDEFINED, box_int32(a), box_bool(unicode)) ==
         rt_call2(HOOK(foldCase), UNDEFINED, box_int32(b), box_bool(unicode));
}

// Returns the end of the copy.
static int32_t *copy_words(int32_t *to, Value list) {
  for (uint32_t i = 0; i < as_array(list)->length; i++) *to++ = unbox_int(dense_element(list, i));
  return to;
}

static void fill_set(CharSet *set, const int32_t *bounds, bool unicode) {
  for (const int32_t *range = bounds; range < bounds + set->bound_count; range += 2) {
    if (range[0] < 256) memset(set->latin1 + range[0], 1, (range[1] < 256 ? range[1] : 256) - range[0]);
    set->by_code_point |= unicode && (range[1] > 0x10000 || (range[1] > 0xd800 && range[0] < 0xe000));
  }
}

extern const CompiledLiteral program_literals[] __attribute__((weak)), borrowed_literals[] __attribute__((weak));

static const CompiledLiteral *find_compiled(const CompiledLiteral *table, Value source, uint32_t flags) {
  for (const CompiledLiteral *literal = table; literal && literal->source; literal++) {
    if (literal->flags == flags && rt_strings_equal((Value)literal->source, source)) return literal;
  }
  return NULL;
}

Value rt_new_matcher(Value code, Value sets, Value source, int64_t flags, bool uses_last_index, bool is_hidden) {
  const CompiledLiteral *literal = find_compiled(program_literals, source, flags);
  if (!literal) literal = find_compiled(borrowed_literals, source, flags);
  uint32_t set_count = as_array(sets)->length, word_count = as_array(code)->length;
  for (uint32_t i = 0; i < set_count; i++) word_count += as_array(dense_element(sets, i))->length;
  Matcher *matcher =
      (Matcher *)rt_new_bytes(sizeof(Matcher) + word_count * sizeof(int32_t) + set_count * sizeof(CharSet));
  if (literal) memcpy(matcher->compiled, literal->searches, sizeof matcher->compiled);
  else matcher->compiled[0] = matcher->compiled[1] = NULL;
  matcher->uses_last_index = uses_last_index;
  matcher->is_hidden = is_hidden;
  matcher->word_count = word_count;
  int32_t *words = matcher->words, *bounds = copy_words(words, code);
  for (uint32_t i = 0; i < set_count; i++) {
    int32_t *end = copy_words(bounds, dense_element(sets, i));
    sets_of(matcher)[i] = (CharSet){.first_bound = bounds - words, .bound_count = end - bounds};
    fill_set(&sets_of(matcher)[i], bounds, words[REG_EXP_HEADER_UNICODE]);
    bounds = end;
  }
  for (unsigned unit = 0; unit < 256; unit++)
    matcher->starts[unit] = guard_allows(words + REG_EXP_HEADER_FIRST_GUARD, guard_bit(unit));
  return (Value)matcher;
}

COLD static void grow_spare(int32_t capacity) {
  free(spare.items);
  spare = (Registers){calloc(capacity, sizeof(int32_t)), capacity};
  if (!spare.items) system_out_of_memory();
}

int64_t rt_match(Value program, Value text, int64_t from) {
  flatten(text);
  const Matcher *matcher = (const Matcher *)program;
  const void *chars = as_string(text)->chars;
  int32_t register_count = matcher->words[REG_EXP_HEADER_REGISTER_COUNT];
  if (unlikely(spare.capacity < register_count)) grow_spare(register_count);
  CompiledSearch *compiled = matcher->compiled[string_is_wide(text)];
  bool found = compiled               ? compiled(chars, string_length(text), from, spare.items)
               : string_is_wide(text) ? search_utf16(matcher, chars, string_length(text), from, spare.items)
                                      : search_latin1(matcher, chars, string_length(text), from, spare.items);
  KEEP_ALIVE(chars);
  if (unlikely(backtracking.end - backtracking.frames > KEPT_FRAME_COUNT)) {
    free(backtracking.frames);
    backtracking = (FrameStack){0};
  }
  if (!found) return -1;
  if (unlikely(matcher->is_hidden != is_last_hidden)) swap_last_match();
  Registers filled = spare;
  spare = last;
  last = filled;
  last_capture_count = matcher->words[REG_EXP_HEADER_CAPTURE_COUNT];
  last_subject = text;
  assigned_input = 0;
  return filled.items[1];
}

Value rt_matched_subject(void) { return last_subject ? last_subject : string_from_latin1("", 0); }
void rt_assign_input(Value text) { assigned_input = text; }
Value rt_assigned_input(void) { return assigned_input ? assigned_input : UNDEFINED; }
int64_t rt_capture_count(void) { return last_subject ? last_capture_count : 1; }
int64_t rt_capture_start(int64_t index) { return last_subject ? last.items[2 * index] : 0; }
int64_t rt_capture_end(int64_t index) { return last_subject ? last.items[2 * index + 1] : 0; }

INLINE Value capture_text(int64_t index) {
  int64_t from = last.items[2 * index];
  return from < 0 ? UNDEFINED : flat_substring(last_subject, from, last.items[2 * index + 1]);
}

Value rt_capture_text(int64_t index) { return last_subject ? capture_text(index) : rt_matched_subject(); }

void store_captures(Value storage) {
  for (int32_t i = 0; i < last_capture_count; i++) rt_set_item(storage, i, capture_text(i));
}
