// The systems that ingot builds for.
import { existsSync } from "node:fs";
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { Target } from "../options.ts";
import type { Processor } from "../target/processors.ts";

export interface System {
  readonly processor: Processor;
  readonly triple: string;
  readonly loader: string;
  /** In the order of search. */
  readonly libraries: readonly string[];
}

/** Before glibc 2.34, the first two hold functions that a newer one has in the last. */
const GLIBC = ["libpthread.so.0", "libdl.so.2", "libm.so.6", "libc.so.6"];

export const SYSTEMS: Record<Target, System> = {
  "linux-x64": {
    processor: "x64",
    triple: "x86_64-linux-gnu",
    loader: "/lib64/ld-linux-x86-64.so.2",
    libraries: GLIBC,
  },
  "linux-arm64": {
    processor: "arm64",
    triple: "aarch64-linux-gnu",
    loader: "/lib/ld-linux-aarch64.so.1",
    // Here the stack's canary is a variable of the loader's.
    libraries: [...GLIBC, "ld-linux-aarch64.so.1"],
  },
  "linux-x64-musl": {
    processor: "x64",
    triple: "x86_64-linux-musl",
    loader: "/lib/ld-musl-x86_64.so.1",
    libraries: ["libc.so"],
  },
};

export const TARGETS = Object.keys(SYSTEMS) as Target[];

const OTHER_SYSTEMS: [RegExp, string][] = [
  [/^(?:darwin|mac)/i, "macOS"],
  [/^win/i, "Windows"],
];

export function unsupportedTarget(name: string): BuildError {
  const [, system] = OTHER_SYSTEMS.find(([pattern]) => pattern.test(name)) ?? [];
  const message = system ? `ingot cannot make executables for ${system} yet` : `Cannot build for ${name}`;
  return new BuildError("unsupported-target", message, { suggestion: `--target takes ${TARGETS.join(", ")}.` });
}

function findHost(): string {
  const name = `${process.platform}-${process.arch}`;
  return TARGETS.find((target) => target.startsWith(name) && existsSync(SYSTEMS[target].loader)) ?? name;
}

export const HOST = findHost();

export const usesMusl = ({ triple }: Pick<System, "triple">): boolean => triple.includes("musl");
