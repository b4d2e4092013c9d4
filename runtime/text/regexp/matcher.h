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

// A KIND_BYTES storage. The sets follow the words, which are the program and then the inversion lists.
typedef struct Matcher {
  Header header;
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

// What backtracking does when it comes to a frame.
typedef enum {
  FRAME_RESTORE,   // sets register `at` to `position`
  FRAME_RESUME,    // goes on at word `at`
  FRAME_GIVE_BACK, // shortens the run at word `at`, down to position `limit`
  FRAME_TAKE_MORE, // lengthens the lazy run at word `at`, by at most `limit` characters
} FrameKind;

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

bool inversion_list_has(const Matcher *matcher, const CharSet *set, uint32_t point);
bool equal_ignoring_case(uint32_t a, uint32_t b, bool unicode);
