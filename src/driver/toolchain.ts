// The C compiler.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename, delimiter, resolve } from "node:path";
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { Target } from "../options.ts";
import { cacheFolder, outputOf } from "./cache.ts";
import { LINK_FLAGS, LINKERS, NATIVE_CPU, PLACEMENTS } from "./flags.ts";
import { RUNTIME } from "./installation.ts";
import { HOST, SYSTEMS } from "./targets.ts";

/** These change where and whether the compiler runs, and not what it makes. */
const LAUNCHERS = new Set(["ccache", "sccache", "distcc"]);
const MAX_NOTES = 40;

function findProgram(name: string): string | undefined {
  const folders = name.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => resolve(folder, name)).find((path) => existsSync(path) && statSync(path).isFile());
}

function fileIdentity(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${realpathSync(path)} ${size} ${mtimeMs}`;
}

function commandFor(target: Target): string[] {
  const { triple } = SYSTEMS[target];
  const named = process.env.CC?.trim().split(/\s+/).filter(Boolean) ?? [];
  if (named.length === 0)
    return [target === HOST ? (["cc", "gcc", "clang"].find(findProgram) ?? "cc") : `${triple}-gcc`];
  const isClang = named.some((word) => basename(word).startsWith("clang"));
  return target !== HOST && isClang ? [...named, `--target=${triple}`] : named;
}

function failure(output: string): BuildError {
  const [reason] = /No space left on device|Disk quota exceeded/i.exec(output) ?? [];
  if (reason) return new BuildError("disk-full", `The C compiler cannot write to ${cacheFolder()}: ${reason}`);
  const notes = output.trim().split("\n").slice(0, MAX_NOTES).filter(Boolean);
  return new BuildError("c-compiler-failed", "The C compiler failed", {
    notes,
    suggestion: 'Run "ingot doctor" to check it.',
  });
}

export class Toolchain {
  /** Changes when the compiler does. */
  readonly identity: string;
  readonly command: readonly string[];
  readonly jobs = availableParallelism();
  private readonly placement: typeof PLACEMENTS.fixed;
  private readonly mayUseGold: boolean;

  constructor(target: Target, pie: boolean) {
    const words = commandFor(target);
    // In "ccache gcc", both are programs.
    const programs = words.map((word) => (word.startsWith("-") ? undefined : findProgram(word)));
    if (!programs[0]) {
      const remedy = target === HOST ? "gcc or clang" : `a cross compiler for ${SYSTEMS[target].triple}`;
      throw new BuildError("no-c-compiler", `Cannot find the C compiler "${words[0]}"`, {
        suggestion: `Install ${remedy}, or name one in the CC environment variable.`,
      });
    }
    this.command = words.map((word, index) => (index === 0 || word.includes("/") ? (programs[index] ?? word) : word));
    const first = words.length > 1 && LAUNCHERS.has(basename(words[0])) ? 1 : 0;
    const files = programs.slice(first).flatMap((path) => (path ? fileIdentity(path) : []));
    this.placement = pie ? PLACEMENTS.moving : PLACEMENTS.fixed;
    this.identity = [...words.slice(first), ...files, this.placement.compile].join(" ");
    // This machine's gold may not know another processor, and makes no static PIE.
    this.mayUseGold = !pie && !words.some((word) => /-fuse-ld=|--target=|-linux-[^/]*$|musl/.test(word));
  }

  /** Machines that share a cache may differ in what "native" means. */
  identityWith(flags: readonly string[]): string {
    return [this.identity, ...flags, flags.includes(NATIVE_CPU) ? cpus()[0]?.model : ""].join(" ");
  }

  /** They follow the objects. gold takes half of the default linker's time on the library. */
  linkFlags(isStatic = false): string[] {
    const linker = this.mayUseGold && findProgram("ld.gold") ? LINKERS.gold : LINKERS.other;
    return [linker, ...(isStatic ? this.placement.linkStatic : this.placement.link), ...LINK_FLAGS];
  }

  /** The first line that the compiler prints for `flag`. */
  ask(flag: string): string {
    const [program, ...own] = this.command;
    return spawnSync(program, [...own, flag], { encoding: "utf8" }).stdout?.split("\n")[0] ?? "";
  }

  /** Returns the file that the compiler makes. */
  run(args: readonly string[]): Promise<Buffer> {
    return outputOf((path) => this.spawn([this.placement.compile, ...args, "-o", path]));
  }

  private spawn(args: readonly string[]): Promise<void> {
    const [program, ...own] = this.command;
    return new Promise((succeed, fail) => {
      const child = spawn(program, [...own, ...args], { cwd: RUNTIME, stdio: ["ignore", "ignore", "pipe"] });
      let output = "";
      child.stderr.on("data", (chunk: Buffer) => (output += chunk.toString()));
      child.on("error", (error) => fail(failure(error.message)));
      child.on("close", (status) => (status === 0 ? succeed() : fail(failure(output))));
    });
  }
}
