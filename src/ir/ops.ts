// Every op, with its effects and its form in C. The passes, the verifier and the emitter read this table
// and keep no list of their own.
import { FAST_OPS } from "./fast-ops.ts";
import { GENERIC_OPS } from "./generic-ops.ts";
import type { OpInfo } from "./op-info.ts";

export type Op = keyof typeof GENERIC_OPS | keyof typeof FAST_OPS;

export const OPS: Readonly<Record<Op, OpInfo>> = { ...GENERIC_OPS, ...FAST_OPS };
