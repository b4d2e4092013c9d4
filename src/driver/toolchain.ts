// The C compiler.
import { spawn } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, resolve } from "node:path";
import { BuildError } from "../diagnostics/diagnostic.ts";

/** What all code needs in order to be right. docs/architecture.md gives the reasons. */
const COMMON_FLAGS = [
  "-std=gnu11",
  "-pipe",
  "-fno-pie",
  "-fno-omit-frame-pointer",
  "-fno-optimize-sibling-calls",
  "-fno-strict-aliasing",
  "-ffp-contract=off",
  "-fno-math-errno",
  "-fno-stack-protector",
  "-fno-asynchronous-unwind-tables",
  "-U_FORTIFY_SOURCE",
];

export const FLAGS = {
  runtime: [...COMMON_FLAGS, "-O2", "-D_GNU_SOURCE", "-Wall", "-Wextra", "-Werror"],
  fast: [...COMMON_FLAGS, "-O3", "-w"],
  compact: [...COMMON_FLAGS, "-O1", "-w"],
  quick: [...COMMON_FLAGS, "-O0", "-w"],
};

export const LINK_FLAGS = ["-no-pie", "-Wl,--as-needed", "-lm"];

function findProgram(name: string): string | undefined {
  const folders = name.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter);
  return folders
    .map((folder) => resolve(folder, name))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

export class Toolchain {
  /** Changes when the compiler does. */
  readonly identity: string;
  private readonly command: string[];
  private idleCores = availableParallelism();
  private readonly waiting: (() => void)[] = [];

  constructor() {
    this.command = (process.env.CC?.trim() || "cc").split(/\s+/);
    const path = findProgram(this.command[0]);
    if (!path) {
      throw new BuildError("no-c-compiler", `Cannot find the C compiler "${this.command[0]}"`, {
        suggestion: "Install gcc or clang, or name one in the CC environment variable.",
      });
    }
    const { size, mtimeMs } = statSync(path);
    this.identity = [...this.command, realpathSync(path), size, mtimeMs].join(" ");
  }

  /** Runs the compiler, when a core is free. */
  async run(args: readonly string[]): Promise<void> {
    if (this.idleCores === 0) await new Promise<void>((proceed) => this.waiting.push(proceed));
    else this.idleCores--;
    try {
      await this.spawn(args);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.idleCores++;
    }
  }

  private spawn(args: readonly string[]): Promise<void> {
    return new Promise((succeed, fail) => {
      const child = spawn(this.command[0], [...this.command.slice(1), ...args], {
        stdio: ["ignore", "ignore", "pipe"],
      });
      let output = "";
      const failWith = (text: string): void =>
        fail(
          new BuildError("c-compiler-failed", "The C compiler failed", { notes: text.trim().split("\n").slice(0, 40) }),
        );
      child.stderr.on("data", (chunk: Buffer) => (output += chunk.toString()));
      child.on("error", (error) => failWith(error.message));
      child.on("close", (status) => (status === 0 ? succeed() : failWith(output)));
    });
  }
}
