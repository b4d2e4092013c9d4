// What printed C names: the formats and operations of the low-level IR, as src/lir/lir.ts describes them.
// It says nothing of the runtime, whose functions and data the printed file declares for itself.
#pragma once
#include <stdbool.h>

typedef signed char I8;
typedef unsigned char U8;
typedef short I16;
typedef unsigned short U16;
typedef int I32;
typedef unsigned U32;
typedef long I64;
typedef unsigned long U64;
typedef float F32;
typedef double F64;
#define LANES(type) type __attribute__((vector_size(16)))
typedef LANES(I64) Vector;

#define likely(condition) __builtin_expect_with_probability(!!(condition), 1, 0.999)
#define unlikely(condition) __builtin_expect_with_probability(!!(condition), 0, 0.999)
#ifdef __clang__
#define COLD_LABEL
#else
#define COLD_LABEL __attribute__((cold))
#endif

#define DATA __attribute__((visibility("hidden"))) extern char
// A program's functions lie in one section, so that a stack trace can tell them from the library's.
#define PROGRAM_CODE __attribute__((section("ingot_code"), noinline))
#define HIDDEN_CODE __attribute__((noinline))

// Memory need not be aligned.
#define AT(type, address) (((struct __attribute__((packed)) { type value; } *)(address))->value)

static inline F64 as_double(U64 bits) { return AT(F64, &bits); }
static inline I64 as_word(F64 number) { return AT(I64, &number); }

// An argument that the callee does not read, and which so costs no instruction.
#define UNREAD                                                                                                         \
  ({                                                                                                                   \
    I64 unread;                                                                                                        \
    __asm__ volatile("" : "=r"(unread));                                                                               \
    unread;                                                                                                            \
  })

// Follows a call, and records its places in the source under the address that it returns to.
#define POSITION(code, offset) "1b-.," #code "-.," #offset
#define NO_FRAME "1b-.,0,0"
#define MARK_POSITION(rows) __asm__ volatile("1:.pushsection ingot_positions,\"a\"\n.long " rows "\n.popsection")

// If the store were not volatile, or were of a double's bits, the value would be kept ready for it in the hot loop.
extern U64 rt_exit_words[];
extern const void *rt_exit_program;
#define EXIT_WORD(type, index) (*(volatile type *)&rt_exit_words[index])

#define MultiplyHigh(format, a, b) ((I64)((unsigned __int128)(U64)(a) * (U64)(b) >> 64))
#define RotateLeft(format, a, b) ((format)((U32)(a) << ((b) & 31) | (U32)(a) >> (-(b) & 31)))
#define Minimum(format, a, b) ((format)(a) < (format)(b) ? (format)(a) : (format)(b))
#define Maximum(format, a, b) ((format)(a) > (format)(b) ? (format)(a) : (format)(b))
#define HighestBit(format, a) (63 - __builtin_clzl((format)(a)))
#define SwapBytes(format, a) (sizeof(format) == 8 ? (I64)__builtin_bswap64(a) : (format)__builtin_bswap32(a))
#define SquareRoot(format, a) __builtin_sqrt(a)
#define RoundToSingle(format, a) ((F64)(F32)(a))
#define WordToDouble(format, a) ((F64)(format)(a))
// Out of range, C leaves the conversion undefined, which lets its compiler drop the test that follows.
#define DoubleToWord(format, a)                                                                                        \
  ({                                                                                                                   \
    F64 number = (a);                                                                                                  \
    __asm__("" : "+" DOUBLE_REGISTER(number));                                                                         \
    (I64) number;                                                                                                      \
  })
#if defined(__x86_64__)
#define DOUBLE_REGISTER "x"
#else
#define DOUBLE_REGISTER "w"
#endif

#define VectorSplat(format, a)                                                                                         \
  ({                                                                                                                   \
    LANES(format) lanes;                                                                                               \
    for (int i = 0; i < 16 / sizeof(format); i++) lanes[i] = (a);                                                      \
    (Vector) lanes;                                                                                                    \
  })
#define VectorSquareRoot(format, a)                                                                                    \
  ({                                                                                                                   \
    LANES(F64) lanes = (LANES(F64))(a);                                                                                \
    (Vector)(LANES(F64)){__builtin_sqrt(lanes[0]), __builtin_sqrt(lanes[1])};                                          \
  })

// Neighbouring lanes are added into lanes of twice the width, three times over.
static inline Vector sum_bytes(Vector bytes) {
  LANES(U16) pairs = ((LANES(U16))bytes & 0xff) + ((LANES(U16))bytes >> 8);
  LANES(U32) fours = ((LANES(U32))pairs & 0xffff) + ((LANES(U32))pairs >> 16);
  return (Vector)(((LANES(U64))fours & 0xffffffff) + ((LANES(U64))fours >> 32));
}
#define VectorSumBytes(format, a) sum_bytes(a)
