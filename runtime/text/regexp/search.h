// The backtracking matcher. A file defines Char and SEARCH, and includes this.
#include "text/regexp/matcher.h"
#include <string.h>

#define WIDE (sizeof(Char) > 1)

typedef struct Text {
  const Char *chars;
  int64_t length;
} Text;

INLINE bool splits_pair(Text text, int64_t position) {
  return WIDE && position > 0 && position < text.length && text.chars[position] >> 10 == 0x37 &&
         text.chars[position - 1] >> 10 == 0x36;
}

INLINE uint32_t character_at(Text text, int64_t position, bool as_code_point) {
  if (!as_code_point || !splits_pair(text, position + 1)) return text.chars[position];
  return ((text.chars[position] - 0xd7c0) << 10) + (text.chars[position + 1] & 0x3ff);
}

// How many units of the text the set takes at `position`, which is in range: 0 if it does not match.
INLINE int64_t width_in_set(const Matcher *matcher, const CharSet *set, Text text, int64_t position) {
  unsigned unit = text.chars[position];
  if (!WIDE || likely(unit < 256)) return set->latin1[unit];
  uint32_t point = character_at(text, position, set->by_code_point);
  return inversion_list_has(matcher, set, point) ? 1 + (point > 0xffff) : 0;
}

INLINE int64_t step_back(const CharSet *set, Text text, int64_t position) {
  return position - 1 - (WIDE && set->by_code_point && splits_pair(text, position - 1));
}

INLINE unsigned next_guard_bit(Text text, int64_t position) {
  return position < text.length ? guard_bit(text.chars[position]) : REG_EXP_GUARD_END;
}

// Takes from `min` to `max` characters of the set, and gives where they end; -1 if there are too few.
INLINE int64_t take_run(const Matcher *matcher, const CharSet *set, Text text, int64_t position, int64_t min,
                        int64_t max) {
  if (WIDE && set->by_code_point) {
    int64_t count = 0;
    for (int64_t width; count < max && position < text.length && (width = width_in_set(matcher, set, text, position));
         count++)
      position += width;
    return count < min ? -1 : position;
  }
  int64_t least = position + min, end = position + max < text.length ? position + max : text.length;
  while (position < end && width_in_set(matcher, set, text, position)) position++;
  return position < least ? -1 : position;
}

// Gives the position after the reference, or -1.
__attribute__((noinline)) static int64_t take_reference(const int32_t *op, const int32_t *registers, Text text,
                                                        int64_t position, bool unicode) {
  int64_t from = registers[2 * op[1]], to = registers[2 * op[1] + 1], count = to - from;
  bool ignores_case = op[2], backward = op[3];
  if (from < 0 || to < 0) return position;
  int64_t at = backward ? position - count : position, end = backward ? at : at + count;
  if (at < 0 || at + count > text.length || (unicode && splits_pair(text, end))) return -1;
  for (int64_t i = 0; i < count;) {
    uint32_t wanted = character_at(text, from + i, unicode), found = character_at(text, at + i, unicode);
    if (wanted != found && !(ignores_case && equal_ignoring_case(wanted, found, unicode))) return -1;
    i += 1 + (wanted > 0xffff);
  }
  return end;
}

// The first position in `from`…`last` where a match could start, or one past `last`.
INLINE int64_t find_start(const Matcher *matcher, Text text, int64_t from, int64_t last) {
  int64_t end = last < text.length ? last + 1 : text.length;
  int32_t first_unit = matcher->words[REG_EXP_HEADER_FIRST_UNIT];
  if (!WIDE && first_unit >= 0 && from < end) {
    const Char *found = memchr(text.chars + from, first_unit, end - from);
    return found ? found - text.chars : last + 1;
  }
  for (; from < end; from++) {
    unsigned unit = text.chars[from];
    if (matcher->starts[WIDE && unit > 255 ? 255 : unit] &&
        !(splits_pair(text, from) && matcher->words[REG_EXP_HEADER_UNICODE]))
      break;
  }
  return from;
}

enum { RUN_SET = 1, RUN_MIN, RUN_MAX, RUN_LEADS, RUN_GUARD, RUN_SIZE = RUN_GUARD + REG_EXP_GUARD_WORDS };
enum { FORK_TARGET = 1, FORK_GUARD, FORK_TARGET_GUARD = 7, FORK_SIZE = 12 };

#define NEXT(size) goto *handlers[*(op += (size))]
#define JUMP(target) goto *handlers[*(op = words + (target))]
#define REQUIRE(condition)                                                                                             \
  if (!(condition)) goto fail

bool SEARCH(const Matcher *matcher, const Char *chars, int64_t length, int64_t from, int32_t *registers) {
  static const void *const handlers[] = {
      [REG_EXP_OP_MATCH] = &&match,
      [REG_EXP_OP_UNIT] = &&unit,
      [REG_EXP_OP_TEXT] = &&literal_text,
      [REG_EXP_OP_SET] = &&set_forward,
      [REG_EXP_OP_SET_BACKWARD] = &&set_backward,
      [REG_EXP_OP_PEEK] = &&peek,
      [REG_EXP_OP_RUN] = &&run,
      [REG_EXP_OP_RUN_POSSESSIVE] = &&run_possessive,
      [REG_EXP_OP_RUN_LAZY] = &&run_lazy,
      [REG_EXP_OP_FORK] = &&fork,
      [REG_EXP_OP_JUMP] = &&jump,
      [REG_EXP_OP_MARK] = &&mark,
      [REG_EXP_OP_SAVE] = &&save,
      [REG_EXP_OP_CLEAR] = &&clear,
      [REG_EXP_OP_COUNT] = &&count,
      [REG_EXP_OP_INCREMENT] = &&increment,
      [REG_EXP_OP_REQUIRE_PROGRESS] = &&require_progress,
      [REG_EXP_OP_TEXT_START] = &&text_start,
      [REG_EXP_OP_TEXT_END] = &&text_end,
      [REG_EXP_OP_LINE_START] = &&line_start,
      [REG_EXP_OP_LINE_END] = &&line_end,
      [REG_EXP_OP_WORD_BOUNDARY] = &&word_boundary,
      [REG_EXP_OP_BACK_REFERENCE] = &&back_reference,
      [REG_EXP_OP_LOOK_START] = &&look_start,
      [REG_EXP_OP_LOOK_ACCEPT] = &&look_accept,
      [REG_EXP_OP_LOOK_REJECT] = &&look_reject,
  };
  const Text text = {chars, length};
  const int32_t *const words = matcher->words, *op;
  const CharSet *const sets = sets_of(matcher);
  Frame *top = backtracking.frames;
  int64_t position, limit, last_start = length - words[REG_EXP_HEADER_MIN_LENGTH];
  if (splits_pair(text, from) && words[REG_EXP_HEADER_UNICODE]) from--;
  if (words[REG_EXP_HEADER_ANCHORED]) {
    if (from > last_start || !guard_allows(words + REG_EXP_HEADER_FIRST_GUARD, next_guard_bit(text, from)))
      return false;
    last_start = from;
  }
  for (int32_t i = 1; i < words[REG_EXP_HEADER_CAPTURE_COUNT]; i++) registers[2 * i] = registers[2 * i + 1] = -1;
  if (from == last_start) goto attempt;

next_start:
  from = find_start(matcher, text, from, last_start);
  if (from > last_start) return false;
attempt:
  registers[0] = position = from++;
  JUMP(REG_EXP_HEADER_SIZE);

fail:
  while (top != backtracking.frames) {
    const Frame *frame = --top;
    if (frame->kind == REG_EXP_FRAME_RESTORE) {
      registers[frame->at] = frame->position;
      continue;
    }
    op = words + frame->at;
    position = frame->position;
    if (frame->kind == REG_EXP_FRAME_RESUME) NEXT(0);
    limit = frame->limit;
    if (frame->kind == REG_EXP_FRAME_TAKE_MORE) goto take_more;
    position = step_back(&sets[op[RUN_SET]], text, position);
    goto give_back;
  }
  goto next_start;

match:
  registers[1] = position;
  return true;

unit:
  REQUIRE(position < length && chars[position] == op[1]);
  position++;
  NEXT(2);

literal_text:
  REQUIRE(position + op[1] <= length);
  for (int64_t i = 0; i < op[1]; i++) REQUIRE(chars[position + i] == op[2 + i]);
  position += op[1];
  NEXT(2 + op[1]);

set_forward: {
  REQUIRE(position < length);
  int64_t width = width_in_set(matcher, &sets[op[1]], text, position);
  REQUIRE(width);
  position += WIDE ? width : 1;
  NEXT(2);
}

set_backward:
  REQUIRE(position > 0);
  position = step_back(&sets[op[1]], text, position);
  REQUIRE(width_in_set(matcher, &sets[op[1]], text, position));
  NEXT(2);

peek:
  REQUIRE((position < length && width_in_set(matcher, &sets[op[1]], text, position)) == op[2]);
  NEXT(3);

run_possessive:
  position = take_run(matcher, &sets[op[RUN_SET]], text, position, op[RUN_MIN], op[RUN_MAX]);
  REQUIRE(position >= 0);
  if (op[RUN_LEADS]) from = position + 1;
  NEXT(RUN_SIZE);

run:
  limit = take_run(matcher, &sets[op[RUN_SET]], text, position, op[RUN_MIN], op[RUN_MIN]);
  REQUIRE(limit >= 0);
  position = take_run(matcher, &sets[op[RUN_SET]], text, limit, 0, op[RUN_MAX] - op[RUN_MIN]);
  if (op[RUN_LEADS]) from = position + 1;
give_back:
  while (!guard_allows(op + RUN_GUARD, next_guard_bit(text, position))) {
    REQUIRE(position > limit);
    position = step_back(&sets[op[RUN_SET]], text, position);
  }
  if (position > limit) PUSH(REG_EXP_FRAME_GIVE_BACK, op - words, position, limit);
  NEXT(RUN_SIZE);

run_lazy:
  position = take_run(matcher, &sets[op[RUN_SET]], text, position, op[RUN_MIN], op[RUN_MIN]);
  REQUIRE(position >= 0);
  limit = op[RUN_MAX] - op[RUN_MIN];
  while (!guard_allows(op + RUN_GUARD, next_guard_bit(text, position))) {
  take_more:;
    int64_t width = limit-- > 0 && position < length ? width_in_set(matcher, &sets[op[RUN_SET]], text, position) : 0;
    if (!width && op[RUN_LEADS]) from = position + 1;
    REQUIRE(width);
    position += WIDE ? width : 1;
  }
  PUSH(REG_EXP_FRAME_TAKE_MORE, op - words, position, limit);
  NEXT(RUN_SIZE);

fork: {
  unsigned bit = next_guard_bit(text, position);
  bool target_is_open = guard_allows(op + FORK_TARGET_GUARD, bit);
  if (!guard_allows(op + FORK_GUARD, bit)) {
    REQUIRE(target_is_open);
    JUMP(op[FORK_TARGET]);
  }
  if (target_is_open) PUSH(REG_EXP_FRAME_RESUME, op[FORK_TARGET], position, 0);
  NEXT(FORK_SIZE);
}

jump:
  JUMP(op[1]);

mark:
  registers[op[1]] = position;
  NEXT(2);

save:
  SET_UNDOABLY(op[1], position);
  NEXT(2);

clear:
  for (int32_t index = op[1]; index < op[2]; index++) {
    if (registers[index] != -1) SET_UNDOABLY(index, -1);
  }
  NEXT(3);

count:
  if (registers[op[1]] + 1 < op[2]) JUMP(op[4]);
  if (registers[op[1]] + 1 >= op[3]) JUMP(op[5]);
  NEXT(6);

increment:
  SET_UNDOABLY(op[1], registers[op[1]] + 1);
  NEXT(2);

require_progress:
  REQUIRE(position != registers[op[1]] || (op[2] >= 0 && registers[op[2]] < op[3]));
  NEXT(4);

text_start:
  REQUIRE(position == 0);
  NEXT(1);

text_end:
  REQUIRE(position == length);
  NEXT(1);

line_start:
  REQUIRE(position == 0 || is_line_terminator(chars[position - 1]));
  NEXT(1);

line_end:
  REQUIRE(position == length || is_line_terminator(chars[position]));
  NEXT(1);

word_boundary: {
  bool word_before = position > 0 && width_in_set(matcher, &sets[op[1]], text, position - 1);
  bool word_after = position < length && width_in_set(matcher, &sets[op[1]], text, position);
  REQUIRE((word_before != word_after) == op[2]);
  NEXT(3);
}

back_reference:
  position = take_reference(op, registers, text, position, words[REG_EXP_HEADER_UNICODE]);
  REQUIRE(position >= 0);
  NEXT(4);

look_start:
  registers[op[1]] = top - backtracking.frames;
  registers[op[1] + 1] = position;
  NEXT(2);

look_accept:
  top = rt_drop_choices(top, registers[op[1]]);
  position = registers[op[1] + 1];
  NEXT(2);

look_reject:
  top = rt_undo_frames(top, registers[op[1]], registers);
  goto fail;
}
