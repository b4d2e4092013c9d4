// The types of dist/dynamic.js, which is made of src/dynamic.
import type { Compiler, Machine } from "../../layout/dynamic.ts";

export function createCompiler<Record>(machine: Machine<Record>): Compiler<Record>;
