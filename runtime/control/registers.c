// The first step of a side exit from the code of ingot's own generator: from wherever the values are to their raw
// words.
//
// The exit's table has a count, then for each word its register's number or, from EXIT_PLACE_FIRST_SLOT on, how many
// words below the frame pointer it lies. The exit's program follows.
#include "control/exit.h"

__attribute__((used)) static void gather(const uint64_t *registers, const uint64_t *frame, const uint8_t *table) {
  uint64_t *word = rt_exit_words;
  for (uint32_t count = read_varint(&table); count > 0; count--) {
    uint32_t place = read_varint(&table);
    *word++ = place < EXIT_PLACE_FIRST_SLOT ? registers[place] : *(frame - (place - EXIT_PLACE_FIRST_SLOT));
  }
  rt_exit_program = table;
}

#if defined(__x86_64__)
// It takes the table in rax, and saves the registers that can hold a value.
__asm__(".pushsection .text.rt_gather_exit_words,\"ax\"\n"
        ".globl rt_gather_exit_words\n"
        ".type rt_gather_exit_words,@function\n"
        "rt_gather_exit_words:\n"
        "  sub $264, %rsp\n"
        "  mov %rdx, 16(%rsp)\n"
        "  mov %rbx, 24(%rsp)\n"
        "  mov %rsi, 48(%rsp)\n"
        "  mov %rdi, 56(%rsp)\n"
        "  .irp n,8,9,10,11,12,13,14,15\n"
        "  mov %r\\n, 8*\\n(%rsp)\n"
        "  .endr\n"
        "  .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13\n"
        "  movsd %xmm\\n, 128+8*\\n(%rsp)\n"
        "  .endr\n"
        "  mov %rsp, %rdi\n"
        "  mov %rbp, %rsi\n"
        "  mov %rax, %rdx\n"
        "  call gather\n"
        "  add $264, %rsp\n"
        "  ret\n"
        ".popsection");
#else
// It takes the table in x9, and saves the registers in the order of src/target/arm64/registers.ts.
__asm__(".pushsection .text.rt_gather_exit_words,\"ax\"\n"
        ".globl rt_gather_exit_words\n"
        ".type rt_gather_exit_words,@function\n"
        ".p2align 2\n"
        "rt_gather_exit_words:\n"
        "  sub sp, sp, #256\n"
        "  .irp n,0,1,2,3,4,5,6,7\n"
        "  str x\\n, [sp, #8*\\n]\n"
        "  str d\\n, [sp, #128+8*\\n]\n"
        "  .endr\n"
        "  .irp n,19,20,21,22,23,24,25,26\n"
        "  str x\\n, [sp, #8*(\\n-11)]\n"
        "  .endr\n"
        "  .irp n,16,17,18,19,20,21,22\n"
        "  str d\\n, [sp, #8*(\\n+8)]\n"
        "  .endr\n"
        "  str x30, [sp, #248]\n"
        "  mov x0, sp\n"
        "  mov x1, x29\n"
        "  mov x2, x9\n"
        "  bl gather\n"
        "  ldr x30, [sp, #248]\n"
        "  add sp, sp, #256\n"
        "  ret\n"
        ".popsection");
#endif
