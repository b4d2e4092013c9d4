// The parts of node:crypto that take long to build, if the program names them.
import { findPart, linkedFunctions } from "../internal/parts.ts";
import type { argon2Functions } from "./argon2.ts";
import type { scryptFunctions } from "./scrypt.ts";

export const { scrypt, scryptSync } = linkedFunctions<typeof scryptFunctions>("crypto", "scrypt", "scryptSync");
export const { argon2, argon2Sync } = linkedFunctions<typeof argon2Functions>("crypto", "argon2", "argon2Sync");
export const subtle = findPart<object>("subtle");
