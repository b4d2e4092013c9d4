// Opening a handler, and the jump back to it: a setjmp and longjmp that keep only what a call preserves.
#include "ingot.h"

__attribute__((used)) static int link_handler(Handler *handler, const Value *frame) {
  handler->outer = innermost_handler;
  handler->frame = frame;
  handler->open_iterator_count = open_iterator_count;
  innermost_handler = handler;
  return 0;
}

int64_t rt_enter_catch(const Value *frame) {
  finish_unwinding();
  return (int)frame[FRAME_HANDLER];
}

#define PROCEDURE(name, body)                                                                                          \
  __asm__(".pushsection .text." #name ",\"ax\"\n.globl " #name "\n.type " #name ",@function\n.p2align 4\n" #name       \
          ":\n" body ".popsection")

#if defined(__x86_64__)
PROCEDURE(rt_open_handler, "  mov (%rsp), %rax\n"
                           "  lea 8(%rsp), %rcx\n"
                           "  mov %rax, 0(%rdi)\n"
                           "  mov %rcx, 8(%rdi)\n"
                           "  mov %rbp, 16(%rdi)\n"
                           "  mov %rbx, 24(%rdi)\n"
                           "  .irp n,12,13,14,15\n"
                           "  mov %r\\n, 8*(\\n-8)(%rdi)\n"
                           "  .endr\n"
                           "  jmp link_handler\n");
PROCEDURE(jump_to_handler, "  mov 16(%rdi), %rbp\n"
                           "  mov 24(%rdi), %rbx\n"
                           "  .irp n,12,13,14,15\n"
                           "  mov 8*(\\n-8)(%rdi), %r\\n\n"
                           "  .endr\n"
                           "  mov 8(%rdi), %rsp\n"
                           "  mov $1, %eax\n"
                           "  jmp *0(%rdi)\n");
#else
PROCEDURE(rt_open_handler, "  .irp n,19,20,21,22,23,24,25,26,27,28,29,30\n"
                           "  str x\\n, [x0, #8*(\\n-19)]\n"
                           "  .endr\n"
                           "  .irp n,8,9,10,11,12,13,14,15\n"
                           "  str d\\n, [x0, #8*(\\n+4)]\n"
                           "  .endr\n"
                           "  mov x2, sp\n"
                           "  str x2, [x0, #160]\n"
                           "  b link_handler\n");
PROCEDURE(jump_to_handler, "  .irp n,19,20,21,22,23,24,25,26,27,28,29,30\n"
                           "  ldr x\\n, [x0, #8*(\\n-19)]\n"
                           "  .endr\n"
                           "  .irp n,8,9,10,11,12,13,14,15\n"
                           "  ldr d\\n, [x0, #8*(\\n+4)]\n"
                           "  .endr\n"
                           "  ldr x2, [x0, #160]\n"
                           "  mov sp, x2\n"
                           "  mov w0, #1\n"
                           "  ret\n");
#endif
