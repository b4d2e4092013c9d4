// Where an executable that ingot has linked starts. A C compiler's linker has its own code for this, and drops it.
//
// The system leaves the count of arguments on the stack, followed by the arguments. The C library gets these with
// `main`, no constructors or destructors, the loader's function for the end, and the top of the stack.
__asm__(".pushsection .text.rt_start,\"ax\"\n"
        ".globl rt_start\n"
        ".type rt_start,@function\n"
#if defined(__x86_64__)
        "rt_start:\n"
        "  xor %ebp, %ebp\n"
        "  mov %rdx, %r9\n"
        "  pop %rsi\n"
        "  mov %rsp, %rdx\n"
        "  and $-16, %rsp\n"
        "  push %rax\n"
        "  push %rsp\n"
        "  xor %ecx, %ecx\n"
        "  xor %r8d, %r8d\n"
        "  lea main(%rip), %rdi\n"
        "  call __libc_start_main@PLT\n"
        "  hlt\n"
#else
        ".p2align 2\n"
        "rt_start:\n"
        "  mov x29, #0\n"
        "  mov x5, x0\n"
        "  ldr x1, [sp]\n"
        "  add x2, sp, #8\n"
        "  mov x3, #0\n"
        "  mov x4, #0\n"
        "  mov x6, sp\n"
        "  adrp x0, main\n"
        "  add x0, x0, :lo12:main\n"
        "  bl __libc_start_main\n"
        "  brk #0\n"
#endif
        ".popsection");
