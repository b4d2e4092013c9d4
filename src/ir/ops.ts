// Every op, with its effects and its form in C. The passes, the verifier and the emitter read this table
// and keep no list of their own.
import { GENERIC_OPS } from "./generic-ops.ts";
import type { OpInfo } from "./op-info.ts";

export type Op = keyof typeof GENERIC_OPS;

export const OPS: Readonly<Record<Op, OpInfo>> = GENERIC_OPS;
