// What the C compiler is told.
import type { Processor } from "../target/processors.ts";

/** What all code needs in order to be right. docs/architecture.md gives the reasons. */
const COMMON_FLAGS = [
  "-std=gnu11",
  "-pipe",
  "-fno-omit-frame-pointer",
  "-fno-optimize-sibling-calls",
  "-fno-strict-aliasing",
  "-ffp-contract=off",
  "-fno-math-errno",
  "-fno-stack-protector",
  "-fno-asynchronous-unwind-tables",
  "-U_FORTIFY_SOURCE",
  // Some processors mispredict every jump whose target varies, and none pays much for a few tests instead.
  "-fno-jump-tables",
];

/** With a section for each, the linker leaves out the functions that only Node's modules call. */
const SEPARATE_SECTIONS = ["-ffunction-sections", "-fdata-sections"];

/** Printed C reads variables that only some paths have set, wraps its sums, and declares what it calls for itself. */
const PRINTED_FLAGS = [...COMMON_FLAGS, "-fwrapv", "-fno-builtin", "-w"];

/** Padding before each target of a jump is some 3% of the runtime. Loops and functions stay aligned. */
const RUNTIME_EFFORT = ["-O2", "-falign-jumps=1"];

export const FLAGS = {
  runtime: [
    ...COMMON_FLAGS,
    ...SEPARATE_SECTIONS,
    ...RUNTIME_EFFORT,
    "-D_GNU_SOURCE",
    "-Werror=implicit-function-declaration",
  ],
  fast: [...PRINTED_FLAGS, "-O2"],
  compact: [...PRINTED_FLAGS, "-O1"],
  quick: [...PRINTED_FLAGS, "-O0"],
};

export const NATIVE_CPU = "-march=native";

/** What runs once, or spends its time in the kernel, is made small. */
const COLD_RUNTIME = /^(?:system\/(?!output|loop)|heap\/(?:verify|settings|history)\.c$)/;

/** The C that reads input from outside has canaries. In the hot parsers, only functions with arrays of bytes do. */
function canaryFlags(path: string): string[] {
  if (/^(?:buffer|foreign|io|system)\//.test(path)) return ["-fstack-protector-strong"];
  return /\/(?:parse|utf8|bigint_convert)\.c$/.test(path) ? ["-fstack-protector"] : [];
}

/** On arm64, atomic operations would call helpers that need a constructor. */
const PROCESSOR_FLAGS: Record<Processor, string[]> = { x64: [], arm64: ["-mno-outline-atomics"] };

export function runtimeFlags(path: string, processor: Processor): string[] {
  const effort = COLD_RUNTIME.test(path) ? ["-Os"] : [];
  return [...FLAGS.runtime, ...effort, ...canaryFlags(path), ...PROCESSOR_FLAGS[processor]];
}

/** The loader binds every symbol at the start, and then makes its tables read-only. */
export const LINK_FLAGS = ["-Wl,--gc-sections,--as-needed,-z,relro,-z,now", "-lm"];

/** The runtime finds roots and call positions only by the bounds of their sections. gold keeps those unasked. */
export const LINKERS = { gold: "-fuse-ld=gold", other: "-Wl,-z,nostart-stop-gc" };

/** Where the image lies. runtime/system/relocate.c reads the relocations of one that moves, so they are not packed. */
export const PLACEMENTS = {
  fixed: { compile: "-fno-pie", link: ["-no-pie"], linkStatic: ["-no-pie", "-static"] },
  moving: {
    compile: "-fPIE",
    link: ["-pie", "-Wl,-z,nopack-relative-relocs"],
    linkStatic: ["-static-pie", "-Wl,-z,nopack-relative-relocs"],
  },
};
