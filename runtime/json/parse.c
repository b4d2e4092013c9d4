// JSON text to values, without recursion. The members of open arrays and objects wait on a stack, so each
// container is made once, at its final size.
//
// The functions that take `wide` are inlined into one parser for Latin-1 and one for UTF-16.
#include "generated/intrinsics/json.h"
#include "number/decimal.h"
#include "text/text.h"
#include "json/build.h"
#include "json/chunk.h"

#define END_OF_TEXT 0x10000
#define MAX_EXACT_DIGITS 15

// Its pointers, in registers or on the C stack, keep the characters and the storage in place.
typedef struct Parser {
  Value text;
  const uint8_t *chars;
  size_t length, at;
  Value stack;
  Value *top, *limit;
  int64_t *shape_credit;
  bool as_sources;
} Parser;

// With no `problem`, the message names the character.
static NORETURN void fail(Value text, size_t at, const char *problem) {
  rt_call3(HOOK(throwJsonSyntaxError), UNDEFINED, text, box_int(at), problem ? rt_string_from_c(problem) : UNDEFINED);
  __builtin_unreachable();
}

INLINE unsigned unit_at(const Parser *p, size_t at, bool wide) {
  return wide ? ((const uint16_t *)p->chars)[at] : p->chars[at];
}

INLINE unsigned peek(const Parser *p, size_t at, bool wide) {
  return likely(at < p->length) ? unit_at(p, at, wide) : END_OF_TEXT;
}

// Skips white space, and gives the character after it.
INLINE unsigned next_token(Parser *p, bool wide) {
  unsigned unit = peek(p, p->at, wide);
  while (unlikely(unit <= ' ') && (unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t'))
    unit = peek(p, ++p->at, wide);
  return unit;
}

INLINE Value *stack_bottom(const Parser *p) { return as_storage(p->stack)->items; }

INLINE void push(Parser *p, Value value) {
  if (unlikely(p->top == p->limit)) {
    size_t used = p->top - stack_bottom(p);
    p->stack = rt_copy_values(p->stack, 2 * used);
    p->top = stack_bottom(p) + used;
    p->limit = p->top + used;
  }
  gc_store(p->top++, value);
}

// The position of the first special character from `at` on, or of the end.
INLINE size_t skip_plain(const Parser *p, size_t at, bool wide) {
  while (!wide) {
    size_t run = first_special(load_chunk(p->chars + at, p->length - at));
    if (unlikely((at += run) >= p->length)) return p->length;
    if (run < CHUNK_SIZE) return at;
  }
  while (at < p->length && !is_special(unit_at(p, at, wide))) at++;
  return at;
}

// Reads the escape whose backslash is at `*at`, and moves past it.
INLINE unsigned read_escape(const Parser *p, size_t *at, bool wide) {
  static const uint8_t meanings[128] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                        ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
  unsigned letter = peek(p, *at + 1, wide), unit = 0;
  *at += 2;
  if (letter < 128 && meanings[letter]) return meanings[letter];
  if (letter != 'u') fail(p->text, *at - 1, letter > 0xff ? NULL : "Bad escaped character in JSON");
  for (size_t end = *at + 4; *at < end; ++*at) {
    unsigned digit = peek(p, *at, wide), as_letter = (digit | 0x20) - 'a';
    if (digit - '0' > 9 && as_letter > 5) fail(p->text, *at, "Bad Unicode escape in JSON");
    unit = unit * 16 + (digit <= '9' ? digit - '0' : as_letter + 10);
  }
  return unit;
}

// Any string, from just past its opening quote: one pass to check and measure it, and one to copy it.
static Value decode_string(Parser *p, bool wide) {
  size_t at = p->at, length = 0;
  unsigned all_bits = 0;
  for (unsigned unit; (unit = peek(p, at, wide)) != '"'; length++) {
    if (unit == END_OF_TEXT) fail(p->text, at, "Unterminated string in JSON");
    if (unit < ' ') fail(p->text, at, "Bad control character in string literal in JSON");
    if (unit == '\\') unit = read_escape(p, &at, wide);
    else at++;
    all_bits |= unit;
  }
  String *string = string_allocate(length, all_bits > 0xff);
  at = p->at;
  for (size_t i = 0; i < length; i++) {
    unsigned unit = unit_at(p, at, wide);
    if (unit == '\\') unit = read_escape(p, &at, wide);
    else at++;
    if (all_bits > 0xff) ((uint16_t *)(string + 1))[i] = unit;
    else ((uint8_t *)(string + 1))[i] = unit;
  }
  p->at = at + 1;
  return (Value)string;
}

// A short string is given a whole chunk, and the nursery takes back the words that it does not need.
INLINE Value copy_latin1(const uint8_t *chars, size_t length) {
  char *cell = gc_nursery.top;
  if (length > CHUNK_SIZE || unlikely(cell + sizeof(String) + CHUNK_SIZE > gc_nursery.limit))
    return string_from_latin1(chars, length);
  String *string = (String *)cell;
  *string = (String){{HEADER_WITH_FLAGS(&string_shape, KIND_STRING, TEXT_INLINE)}, length, 0, string + 1};
  store_chunk(string + 1, load_chunk(chars, length));
  gc_nursery.top = cell + sizeof(String) + round_to_words(length);
  return (Value)string;
}

// 0 unless the key is short and Latin-1. It stands apart so that the parser itself needs no canary for the buffer.
__attribute__((noinline)) static Value narrowed_key(const uint16_t *units, size_t length) {
  uint8_t narrowed[64];
  size_t count = 0;
  for (; count < length && count < sizeof narrowed && units[count] <= 0xff; count++) narrowed[count] = units[count];
  return count == length ? json_key(narrowed, length) : 0;
}

// Starts at the opening quote.
INLINE Value read_string(Parser *p, bool as_key, bool wide) {
  size_t start = ++p->at, end = skip_plain(p, start, wide), length = end - start;
  if (likely(peek(p, end, wide) == '"')) {
    if (!wide) {
      p->at = end + 1;
      return as_key ? json_key(p->chars + start, length) : copy_latin1(p->chars + start, length);
    }
    Value key = as_key ? narrowed_key((const uint16_t *)p->chars + start, length) : 0;
    if (key) {
      p->at = end + 1;
      return key;
    }
  }
  // A copy, so that the parser's address is never taken and its fields can live in registers.
  Parser copy = {.text = p->text, .chars = p->chars, .length = p->length, .at = start};
  Value string = decode_string(&copy, wide);
  p->at = copy.at;
  return as_key ? string_to_key(string) : string;
}

// Reads one digit or more onto the end of `digits`, which may wrap.
INLINE size_t read_digits(Parser *p, uint64_t *digits, const char *when_none, bool wide) {
  size_t start = p->at, at = start;
  for (unsigned digit; (digit = peek(p, at, wide) - '0') <= 9; at++) *digits = *digits * 10 + digit;
  if (at == start) fail(p->text, at, when_none);
  p->at = at;
  return at - start;
}

INLINE Value read_number(Parser *p, bool wide) {
  size_t start = p->at, decimals = 0;
  bool negative = unit_at(p, start, wide) == '-';
  p->at += negative;
  uint64_t digits = 0;
  size_t count = read_digits(p, &digits, "No number after minus sign in JSON", wide);
  if (unit_at(p, start + negative, wide) == '0' && count > 1) fail(p->text, start + negative + 1, NULL);
  if (peek(p, p->at, wide) == '.') {
    p->at++;
    decimals = read_digits(p, &digits, "Unterminated fractional number in JSON", wide);
  }
  if (unlikely((peek(p, p->at, wide) | 0x20) == 'e')) {
    unsigned sign = peek(p, ++p->at, wide);
    p->at += sign == '+' || sign == '-';
    read_digits(p, &digits, "Exponent part is missing a number in JSON", wide);
  } else if (likely(count + decimals <= MAX_EXACT_DIGITS)) {
    if (decimals == 0 && !negative) return box_int(digits);
    // Both operands are exact, so the quotient is correctly rounded.
    double magnitude = (double)(int64_t)digits / exact_powers[decimals];
    return box_number(negative ? -magnitude : magnitude);
  }
  if (wide) return box_number(rt_string_to_number(rt_substring(p->text, start, p->at)));
  double number;
  parse_decimal(p->chars + start, p->at - start, &number);
  return box_number(number);
}

INLINE Value read_keyword(Parser *p, const char *word, Value value, bool wide) {
  size_t at = p->at;
  for (; *word; word++, at++) {
    if (peek(p, at, wide) != (unsigned)*word) fail(p->text, at, NULL);
  }
  p->at = at;
  return value;
}

INLINE Value read_primitive(Parser *p, unsigned first, bool wide) {
  if (first == '"') return read_string(p, false, wide);
  if (first - '0' <= 9 || first == '-') return read_number(p, wide);
  if (first == 't') return read_keyword(p, "true", TRUE_VALUE, wide);
  if (first == 'f') return read_keyword(p, "false", FALSE_VALUE, wide);
  return read_keyword(p, "null", NULL_VALUE, wide);
}

// Pushes a key, and moves past its colon.
INLINE void read_member_name(Parser *p, bool is_first, bool wide) {
  if (next_token(p, wide) != '"')
    fail(p->text, p->at,
         is_first ? "Expected property name or '}' in JSON" : "Expected double-quoted property name in JSON");
  push(p, read_string(p, true, wide));
  if (next_token(p, wide) != ':') fail(p->text, p->at, "Expected ':' after property name in JSON");
  p->at++;
}

// The innermost open container: twice the stack index of its first member, plus 1 for an object. The
// word below that member holds the same for the container around it, so 0 can mean the top level.
typedef int64_t Container;

INLINE Value close_container(Parser *p, Container *open) {
  Value *members = stack_bottom(p) + (*open >> 1);
  size_t count = p->top - members;
  Value value =
      *open & 1 ? json_object(members, count / 2, p->shape_credit) : rt_new_array(KIND_ARRAY_INT, count, members);
  p->top = members - 1;
  *open = unbox_int(*p->top);
  p->at++;
  return value;
}

INLINE Value parse(Parser *p, bool wide) {
  for (Container open = 0;;) {
    if (open & 1) read_member_name(p, p->top == stack_bottom(p) + (open >> 1), wide);
    Value value;
    unsigned first = next_token(p, wide);
    if (first == '[' || first == '{') {
      p->at++;
      push(p, box_int(open));
      open = 2 * (p->top - stack_bottom(p)) + (first == '{');
      if (next_token(p, wide) != (first == '{' ? '}' : ']')) continue;
      value = close_container(p, &open);
    } else {
      size_t start = p->at;
      value = read_primitive(p, first, wide);
      if (unlikely(p->as_sources)) value = rt_substring(p->text, start, p->at);
    }
    for (;; value = close_container(p, &open)) {
      unsigned next = next_token(p, wide);
      if (!open) {
        if (next != END_OF_TEXT) fail(p->text, p->at, "Unexpected non-whitespace character after JSON");
        return value;
      }
      push(p, value);
      if (next == ',') break;
      if (open & 1 && next != '}') fail(p->text, p->at, "Expected ',' or '}' after property value in JSON");
      if (!(open & 1) && next != ']') fail(p->text, p->at, "Expected ',' or ']' after array element in JSON");
    }
    p->at++;
  }
}

Value rt_parse_json(Value text, bool as_sources) {
  Value stack = rt_new_values(32, 0), *bottom = as_storage(stack)->items;
  flatten(text);
  Parser parser = {.text = text,
                   .chars = as_string(text)->chars,
                   .length = as_string(text)->length,
                   .stack = stack,
                   .top = bottom,
                   .limit = bottom + storage_capacity(stack),
                   .shape_credit = &(int64_t){JSON_SHAPE_CREDIT},
                   .as_sources = as_sources};
  Value value = string_is_wide(text) ? parse(&parser, true) : parse(&parser, false);
  KEEP_ALIVE(parser.chars);
  KEEP_ALIVE(parser.stack);
  return value;
}
