// The compression functions of MD5 (RFC 1321), RIPEMD-160, SHA-1, SHA-2 (FIPS 180-4) and SHA-3 (FIPS 202).
// The library does the padding.
// A state is its words in the byte order of the digest, so that the last one is the digest.
#include "generated/intrinsics/buffer.h"
#include "object/typed_array.h"
#include <string.h>
#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#endif

// As Compression, in stdlib/node/crypto/block-hash.ts.
enum { MD5, RIPEMD160, SHA1, SHA256, SHA512, KECCAK };

#define ROTATE_RIGHT(word, count) ((word) >> (count) | (word) << (8 * sizeof(word) - (count)))
#define ROTATE_LEFT(word, count) ROTATE_RIGHT(word, 8 * sizeof(word) - (count))
#define CHOOSE(mask, left, right) ((right) ^ ((mask) & ((left) ^ (right))))
#define MAJORITY(a, b, c) (((a) & (b)) | ((c) & ((a) | (b))))

// The fractions of the cube roots of the primes. SHA-256 takes their upper halves.
static const uint64_t cube_roots[80] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
    0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
    0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
    0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
    0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
    0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
    0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
    0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
    0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
    0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
    0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
    0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
    0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};

// The fractions of the sines of 1 to 64.
static const uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};

static void md5(uint8_t *state, const uint8_t *block) {
  static const uint8_t shifts[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  static const uint8_t firsts[] = {0, 1, 5, 0}, steps[] = {1, 5, 3, 7};
  uint32_t h[4], w[16];
  memcpy(h, state, sizeof h);
  memcpy(w, block, sizeof w);
  uint32_t a = h[0], b = h[1], c = h[2], d = h[3];
#pragma GCC unroll 64
  for (int i = 0; i < 64; i++) {
    int round = i / 16;
    uint32_t mixed = round == 0   ? CHOOSE(b, c, d)
                     : round == 1 ? CHOOSE(d, b, c)
                     : round == 2 ? b ^ c ^ d
                                  : c ^ (b | ~d);
    uint32_t sum = a + sines[i] + w[(firsts[round] + steps[round] * i) % 16] + mixed;
    a = d, d = c, c = b, b += ROTATE_LEFT(sum, shifts[round][i % 4]);
  }
  memcpy(state, (uint32_t[]){h[0] + a, h[1] + b, h[2] + c, h[3] + d}, sizeof h);
}

INLINE uint32_t ripemd_mix(int round, uint32_t x, uint32_t y, uint32_t z) {
  if (round % 2) return round == 1 ? CHOOSE(x, y, z) : CHOOSE(z, x, y);
  return round == 0 ? x ^ y ^ z : round == 2 ? (x | ~y) ^ z : x ^ (y | ~z);
}

// One of the two lines that run side by side.
static void ripemd_line(uint32_t v[5], const uint32_t w[16], bool is_right) {
  static const uint8_t next_order[] = {7, 4, 13, 1, 10, 6, 15, 3, 12, 0, 9, 5, 2, 14, 11, 8};
  static const uint8_t shifts[5][16] = {{11, 14, 15, 12, 5, 8, 7, 9, 11, 13, 14, 15, 6, 7, 9, 8},
                                        {12, 13, 11, 15, 6, 9, 9, 7, 12, 15, 11, 13, 7, 8, 7, 7},
                                        {13, 15, 14, 11, 7, 7, 6, 8, 13, 14, 13, 12, 5, 5, 6, 9},
                                        {14, 11, 12, 14, 8, 6, 5, 5, 15, 12, 15, 14, 9, 9, 8, 6},
                                        {15, 12, 13, 13, 9, 5, 8, 6, 14, 11, 12, 11, 8, 6, 5, 5}};
  static const uint32_t constants[2][5] = {{0, 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xa953fd4e},
                                           {0x50a28be6, 0x5c4dd124, 0x6d703ef3, 0x7a6d76e9, 0}};
  uint8_t order[16];
  for (int i = 0; i < 16; i++) order[i] = is_right ? (9 * i + 5) % 16 : i;
  for (int round = 0; round < 5; round++) {
    for (int i = 0; i < 16; order[i] = next_order[order[i]], i++) {
      uint32_t sum =
          v[0] + ripemd_mix(is_right ? 4 - round : round, v[1], v[2], v[3]) + w[order[i]] + constants[is_right][round];
      sum = ROTATE_LEFT(sum, shifts[round][order[i]]) + v[4];
      v[0] = v[4], v[4] = v[3], v[3] = ROTATE_LEFT(v[2], 10), v[2] = v[1], v[1] = sum;
    }
  }
}

static void ripemd160(uint8_t *state, const uint8_t *block) {
  uint32_t h[5], left[5], right[5], w[16];
  memcpy(h, state, sizeof h);
  memcpy(w, block, sizeof w);
  ripemd_line(memcpy(left, h, sizeof h), w, false);
  ripemd_line(memcpy(right, h, sizeof h), w, true);
  for (int i = 0; i < 5; i++)
    memcpy(state + 4 * i, &(uint32_t){h[(i + 1) % 5] + left[(i + 2) % 5] + right[(i + 3) % 5]}, 4);
}

// Copies big-endian words from bytes, or to them.
#define COPY_SWAPPED(to, from, count, bits)                                                                            \
  for (int index = 0; index < (count); index++) {                                                                      \
    uint##bits##_t word;                                                                                               \
    memcpy(&word, (const uint8_t *)(from) + index * sizeof word, sizeof word);                                         \
    word = __builtin_bswap##bits(word);                                                                                \
    memcpy((uint8_t *)(to) + index * sizeof word, &word, sizeof word);                                                 \
  }

static void sha1(uint8_t *state, const uint8_t *block) {
  static const uint32_t constants[] = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
  uint32_t h[5], w[16];
  COPY_SWAPPED(h, state, 5, 32);
  COPY_SWAPPED(w, block, 16, 32);
  uint32_t a = h[0], b = h[1], c = h[2], d = h[3], e = h[4];
#pragma GCC unroll 80
  for (int i = 0; i < 80; i++) {
    if (i >= 16) {
      uint32_t earlier = w[(i - 3) % 16] ^ w[(i - 8) % 16] ^ w[(i - 14) % 16] ^ w[i % 16];
      w[i % 16] = ROTATE_LEFT(earlier, 1);
    }
    uint32_t mixed = i < 20 ? CHOOSE(b, c, d) : i / 20 == 2 ? MAJORITY(b, c, d) : b ^ c ^ d;
    uint32_t sum = e + constants[i / 20] + w[i % 16] + mixed + ROTATE_LEFT(a, 5);
    e = d, d = c, c = ROTATE_LEFT(b, 30), b = a, a = sum;
  }
  uint32_t sums[] = {h[0] + a, h[1] + b, h[2] + c, h[3] + d, h[4] + e};
  COPY_SWAPPED(state, sums, 5, 32);
}

#define SMALL_SIGMA(word, first, second, shift)                                                                        \
  (ROTATE_RIGHT(word, first) ^ ROTATE_RIGHT(word, second) ^ (word) >> (shift))
#define BIG_SIGMA(word, first, second, third)                                                                          \
  (ROTATE_RIGHT(word, first) ^ ROTATE_RIGHT(word, second) ^ ROTATE_RIGHT(word, third))

// The two differ in the width of a word, the count of rounds, and how far their four sigmas rotate.
#define DEFINE_SHA2(name, bits, rounds, ...)                                                                           \
  static void name(uint8_t *state, const uint8_t *block) {                                                             \
    static const uint8_t by[] = {__VA_ARGS__};                                                                         \
    uint##bits##_t old[8], w[16];                                                                                      \
    COPY_SWAPPED(old, state, 8, bits);                                                                                 \
    COPY_SWAPPED(w, block, 16, bits);                                                                                  \
    uint##bits##_t a = old[0], b = old[1], c = old[2], d = old[3], e = old[4], f = old[5], g = old[6], h = old[7];     \
    for (int done = 0; done < rounds; done += 16) {                                                                    \
      _Pragma("GCC unroll 16") for (int i = 0; i < 16; i++) {                                                          \
        if (done > 0)                                                                                                  \
          w[i] += SMALL_SIGMA(w[(i + 1) % 16], by[0], by[1], by[2]) + w[(i + 9) % 16] +                                \
                  SMALL_SIGMA(w[(i + 14) % 16], by[3], by[4], by[5]);                                                  \
        uint##bits##_t sum =                                                                                           \
            h + (cube_roots[done + i] >> (64 - bits)) + w[i] + CHOOSE(e, f, g) + BIG_SIGMA(e, by[9], by[10], by[11]);  \
        h = g, g = f, f = e, e = d + sum;                                                                              \
        sum += BIG_SIGMA(a, by[6], by[7], by[8]) + MAJORITY(a, b, c);                                                  \
        d = c, c = b, b = a, a = sum;                                                                                  \
      }                                                                                                                \
    }                                                                                                                  \
    old[0] += a, old[1] += b, old[2] += c, old[3] += d, old[4] += e, old[5] += f, old[6] += g, old[7] += h;            \
    COPY_SWAPPED(state, old, 8, bits);                                                                                 \
  }

DEFINE_SHA2(sha256, 32, 64, 7, 18, 3, 17, 19, 10, 2, 13, 22, 6, 11, 25)
DEFINE_SHA2(sha512, 64, 80, 1, 8, 7, 19, 61, 6, 28, 34, 39, 14, 18, 41)

#ifdef __x86_64__
static bool has_sha_instructions(void) {
  // Asking is slow on a virtual machine.
  static int answer = -1;
  unsigned unused, features;
  if (answer < 0) answer = __get_cpuid_count(7, 0, &unused, &features, &unused, &unused) && (features & bit_SHA);
  return answer;
}

// The instructions keep the state as the words ABEF and CDGH, and each does two rounds.
__attribute__((target("sha,sse4.1"))) static void sha256_by_processor(uint8_t *state, const uint8_t *at,
                                                                      const uint8_t *end) {
  const __m128i swap = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
  uint32_t h[8];
  COPY_SWAPPED(h, state, 8, 32);
  __m128i abef = _mm_set_epi32(h[0], h[1], h[4], h[5]), cdgh = _mm_set_epi32(h[2], h[3], h[6], h[7]);
  for (; at < end; at += 64) {
    __m128i old_abef = abef, old_cdgh = cdgh, w[4];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
      if (i < 4) {
        w[i] = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)at + i), swap);
      } else {
        __m128i early = _mm_sha256msg1_epu32(w[i % 4], w[(i + 1) % 4]);
        __m128i middle = _mm_alignr_epi8(w[(i + 3) % 4], w[(i + 2) % 4], 4);
        w[i % 4] = _mm_sha256msg2_epu32(_mm_add_epi32(early, middle), w[(i + 3) % 4]);
      }
      const uint64_t *k = cube_roots + 4 * i;
      __m128i sums = _mm_add_epi32(w[i % 4], _mm_set_epi32(k[3] >> 32, k[2] >> 32, k[1] >> 32, k[0] >> 32));
      cdgh = _mm_sha256rnds2_epu32(cdgh, abef, sums);
      abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(sums, sums));
    }
    abef = _mm_add_epi32(abef, old_abef);
    cdgh = _mm_add_epi32(cdgh, old_cdgh);
  }
  uint32_t x[4], y[4];
  _mm_storeu_si128((__m128i *)x, abef);
  _mm_storeu_si128((__m128i *)y, cdgh);
  uint32_t words[] = {x[3], x[2], y[3], y[2], x[1], x[0], y[1], y[0]};
  COPY_SWAPPED(state, words, 8, 32);
}
#endif

static void keccak(uint8_t *state, const uint8_t *block, size_t rate) {
  uint64_t lanes[25], row[5];
  for (size_t i = 0; i < rate; i++) state[i] ^= block[i];
  memcpy(lanes, state, sizeof lanes);
  // The rounds' constants are the output of this shift register.
  uint8_t feedback = 1;
  for (int round = 0; round < 24; round++) {
    for (int x = 0; x < 5; x++) row[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
#pragma GCC unroll 25
    for (int i = 0; i < 25; i++) lanes[i] ^= row[(i + 4) % 5] ^ ROTATE_LEFT(row[(i + 1) % 5], 1);
    uint64_t moving = lanes[1];
#pragma GCC unroll 24
    for (int step = 1, x = 1, y = 0; step <= 24; step++) {
      int next_y = (2 * x + 3 * y) % 5;
      x = y, y = next_y;
      uint64_t displaced = lanes[x + 5 * y];
      lanes[x + 5 * y] = ROTATE_LEFT(moving, step * (step + 1) / 2 % 64);
      moving = displaced;
    }
    for (int start = 0; start < 25; start += 5) {
      memcpy(row, lanes + start, sizeof row);
#pragma GCC unroll 5
      for (int x = 0; x < 5; x++) lanes[start + x] ^= ~row[(x + 1) % 5] & row[(x + 2) % 5];
    }
    for (int bit = 0; bit < 7; bit++, feedback = feedback << 1 ^ (feedback >> 7) * 0x71)
      lanes[0] ^= (uint64_t)(feedback & 1) << ((1 << bit) - 1);
  }
  memcpy(state, lanes, sizeof lanes);
}

void rt_hash_blocks(int64_t compression, int64_t block_bytes, Value state, Value view, int64_t from, int64_t to) {
  static void (*const functions[])(uint8_t *, const uint8_t *) = {md5, ripemd160, sha1, sha256, sha512};
#ifdef __x86_64__
  if (compression == SHA256 && has_sha_instructions())
    return sha256_by_processor(as_view(state)->data, as_view(view)->data + from, as_view(view)->data + to);
#endif
  for (int64_t at = from; at < to; at += block_bytes) {
    if (compression == KECCAK) keccak(as_view(state)->data, as_view(view)->data + at, block_bytes);
    else functions[compression](as_view(state)->data, as_view(view)->data + at);
  }
}

void rt_copy_between(Value target, int64_t to, Value source, int64_t from, int64_t count) {
  int64_t room = view_length(target) - to, available = view_length(source) - from;
  if (count > room) count = room;
  if (count > available) count = available;
  if (count > 0) memmove(as_view(target)->data + to, as_view(source)->data + from, count);
}
