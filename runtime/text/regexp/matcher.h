// A matching program (layout/regexp.ts) in the form that runs, and the state of a search.
#pragma once
#include "generated/intrinsics/regexp.h"
#include "text/text.h"

typedef struct CharSet {
  uint8_t latin1[256];
  // Its inversion list, among the matcher's words.
  uint32_t first_bound, bound_count;
  // It has surrogates or astral characters, and the text is read as code points.
  bool by_code_point;
} CharSet;

// A search that the build has made from a literal's program.
typedef bool CompiledSearch(const void *chars, int64_t length, int64_t from, int32_t *registers);

typedef struct CompiledLiteral {
  const String *source; // NULL at the end of the list
  uint32_t flags;
  CompiledSearch *searches[2]; // of Latin-1 text, and of UTF-16 text or else NULL
} CompiledLiteral;

// A KIND_BYTES storage. The sets follow the words, which are the program and then the inversion lists.
typedef struct Matcher {
  Header header;
  CompiledSearch *compiled[2]; // the same; either may be NULL
  bool uses_last_index, is_hidden;
  uint32_t word_count;
  // The Latin-1 characters that a match can start with.
  uint8_t starts[256];
  int32_t words[];
} Matcher;

INLINE CharSet *sets_of(const Matcher *matcher) { return (CharSet *)(matcher->words + matcher->word_count); }

INLINE bool guard_allows(const int32_t *guard, unsigned bit) { return (uint32_t)guard[bit / 32] >> bit % 32 & 1; }
INLINE unsigned guard_bit(unsigned unit) { return unit < REG_EXP_GUARD_NON_ASCII ? unit : REG_EXP_GUARD_NON_ASCII; }

// Whether there is a match from `from` on. If so, its captures are in `registers`.
bool search_latin1(const Matcher *matcher, const uint8_t *chars, int64_t length, int64_t from, int32_t *registers);
bool search_utf16(const Matcher *matcher, const uint16_t *chars, int64_t length, int64_t from, int32_t *registers);

// `kind` is a `RegExpFrame`.
typedef struct Frame {
  int32_t kind, at, position, limit;
} Frame;

// No search starts while another is under way, so all share one stack.
typedef struct FrameStack {
  Frame *frames, *end;
} FrameStack;
extern FrameStack backtracking;

// Moves the full stack to a larger one, and returns its top there. Past a limit it throws a RangeError.
COLD Frame *grow_backtracking(void);

// A search keeps the top of the stack in `top`.
#define PUSH(...)                                                                                                      \
  do {                                                                                                                 \
    if (unlikely(top == backtracking.end)) top = grow_backtracking();                                                  \
    *top++ = (Frame){__VA_ARGS__};                                                                                     \
  } while (0)
#define SET_UNDOABLY(index, value)                                                                                     \
  do {                                                                                                                 \
    PUSH(REG_EXP_FRAME_RESTORE, index, registers[index], 0);                                                           \
    registers[index] = (value);                                                                                        \
  } while (0)

// Keeps only the frames above `depth` that restore a register. Returns the new top.
Frame *rt_drop_choices(const Frame *top, int32_t depth);
// Pops the frames above `depth`, and takes none of their choices.
Frame *rt_undo_frames(Frame *top, int32_t depth, int32_t *registers);

INLINE bool is_line_terminator(unsigned unit) { return unit == '\n' || unit == '\r' || (unit | 1) == 0x2029; }

// Puts the last match's captures in a storage that has room for them.
void store_captures(Value storage);

bool inversion_list_has(const Matcher *matcher, const CharSet *set, uint32_t point);
bool equal_ignoring_case(uint32_t a, uint32_t b, bool unicode);
