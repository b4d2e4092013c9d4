// Unpacks what the build has packed with DEFLATE (RFC 1951): source text, locale data and the library's modules. An
// executable may need nothing but the C library, so this cannot be zlib. It trusts its input, which is in the image.
#include "system/system.h"
#include "text/text.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_CODE_BITS = 15, END_OF_BLOCK = 256, LITERAL_CODES = 288, DISTANCE_CODES = 30, LENGTH_CODES = 19 };
enum { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };

// It reads up to two bytes ahead, and the build puts as many after the data.
typedef struct BitReader {
  const uint8_t *next;
  uint32_t bits, count;
} BitReader;

static inline void refill(BitReader *in) {
  for (; in->count < 16; in->count += 8) in->bits |= (uint32_t)*in->next++ << in->count;
}

static inline uint32_t take_bits(BitReader *in, uint32_t count) {
  refill(in);
  uint32_t value = in->bits & ((1u << count) - 1);
  in->bits >>= count;
  in->count -= count;
  return value;
}

// A canonical Huffman code: how many symbols have each length, and the symbols in the order of their codes.
typedef struct Huffman {
  uint16_t counts[MAX_CODE_BITS + 1], symbols[LITERAL_CODES];
} Huffman;

static void make_code(Huffman *code, const uint8_t *lengths, int symbol_count) {
  uint16_t starts[MAX_CODE_BITS + 1] = {0};
  memset(code->counts, 0, sizeof code->counts);
  for (int symbol = 0; symbol < symbol_count; symbol++) code->counts[lengths[symbol]]++;
  for (int length = 1; length < MAX_CODE_BITS; length++) starts[length + 1] = starts[length] + code->counts[length];
  for (int symbol = 0; symbol < symbol_count; symbol++) {
    if (lengths[symbol]) code->symbols[starts[lengths[symbol]]++] = symbol;
  }
}

// `rank` is the place of the bits so far among the codes of their length, and `shorter` counts the shorter codes.
static inline int take_symbol(BitReader *in, const Huffman *code) {
  refill(in);
  for (int length = 1, rank = 0, shorter = 0;; length++) {
    rank = 2 * rank + (in->bits & 1);
    in->bits >>= 1;
    in->count--;
    if (rank < code->counts[length]) return code->symbols[shorter + rank];
    rank -= code->counts[length];
    shorter += code->counts[length];
  }
}

// These give the lengths of the literals' codes, and after them those of the distances'. They return how many are the
// former.
static int fixed_lengths(uint8_t *lengths) {
  for (int symbol = 0; symbol < LITERAL_CODES; symbol++)
    lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < END_OF_BLOCK ? 9 : 7;
  memset(lengths + LITERAL_CODES, 5, DISTANCE_CODES);
  return LITERAL_CODES;
}

static int take_lengths(BitReader *in, uint8_t *lengths) {
  static const uint8_t order[LENGTH_CODES] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  int literal_count = 257 + take_bits(in, 5);
  int total = literal_count + 1 + take_bits(in, 5);
  uint8_t own_lengths[LENGTH_CODES] = {0};
  for (int i = 0, count = 4 + take_bits(in, 4); i < count; i++) own_lengths[order[i]] = take_bits(in, 3);
  Huffman code;
  make_code(&code, own_lengths, LENGTH_CODES);
  for (int i = 0; i < total;) {
    int symbol = take_symbol(in, &code);
    int length = symbol < 16 ? symbol : symbol == 16 ? lengths[i - 1] : 0;
    int repeats = symbol < 16 ? 1 : symbol == 18 ? 11 + take_bits(in, 7) : 3 + take_bits(in, symbol - 14);
    while (repeats-- > 0) lengths[i++] = length;
  }
  return literal_count;
}

// Lengths and distances are like floats: a symbol has an exponent and the top `precision` bits, and the rest follow it.
static inline uint32_t take_number(BitReader *in, uint32_t symbol, uint32_t precision) {
  uint32_t unit = 1u << precision;
  if (symbol < unit) return symbol;
  uint32_t extra_bits = symbol / unit - 1;
  return ((unit + symbol % unit) << extra_bits) + take_bits(in, extra_bits);
}

static uint8_t *inflate_block(BitReader *in, bool is_fixed, uint8_t *out) {
  uint8_t lengths[LITERAL_CODES + DISTANCE_CODES] = {0};
  int literal_count = is_fixed ? fixed_lengths(lengths) : take_lengths(in, lengths);
  Huffman literals, distances;
  make_code(&literals, lengths, literal_count);
  make_code(&distances, lengths + literal_count, DISTANCE_CODES);
  for (int symbol; (symbol = take_symbol(in, &literals)) != END_OF_BLOCK;) {
    if (symbol < END_OF_BLOCK) {
      *out++ = symbol;
      continue;
    }
    uint32_t length = symbol == 285 ? 258 : 3 + take_number(in, symbol - 257, 2);
    const uint8_t *from = out - 1 - take_number(in, take_symbol(in, &distances), 1);
    while (length-- > 0) *out++ = *from++;
  }
  return out;
}

static uint8_t *copy_block(BitReader *in, uint8_t *out) {
  const uint8_t *header = in->next - in->count / 8;
  size_t length = header[0] | header[1] << 8;
  memcpy(out, header + 4, length);
  *in = (BitReader){header + 4 + length, 0, 0};
  return out + length;
}

void inflate_bytes(const uint8_t *packed, uint8_t *out) {
  BitReader in = {packed, 0, 0};
  for (bool is_last = false; !is_last;) {
    is_last = take_bits(&in, 1);
    uint32_t type = take_bits(&in, 2);
    out = type == BLOCK_STORED ? copy_block(&in, out) : inflate_block(&in, type == BLOCK_FIXED, out);
  }
}

Value inflate_utf8(const uint8_t *packed, size_t size) {
  uint8_t *bytes = system_allocate(size + 1);
  inflate_bytes(packed, bytes);
  Value text = string_from_utf8(bytes, size);
  free(bytes);
  return text;
}
