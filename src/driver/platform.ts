// What one build is for, and whether it needs this machine's C compiler.
import { existsSync } from "node:fs";
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { Options, Target } from "../options.ts";
import type { Processor } from "../target/processors.ts";
import { HOST, type System, SYSTEMS, TARGETS, unsupportedTarget, usesMusl } from "./targets.ts";
import { Toolchain } from "./toolchain.ts";

const architectureOf = (triple: string): string => triple.split("-")[0];

/** With no `target`, a cross compiler chooses the processor. */
function systemOf(toolchain: Toolchain, usual: System, target: Target | undefined): System {
  const reported = toolchain.ask("-dumpmachine") || usual.triple;
  // musl's wrapper of gcc reports the triple of the gcc that it wraps.
  const triple = toolchain.command.join().includes("musl") ? reported.replace("gnu", "musl") : reported;
  const candidates = target ? [usual] : [usual, ...Object.values(SYSTEMS)];
  const system = candidates.find((each) => architectureOf(each.triple) === architectureOf(triple));
  if (system && (!target || usesMusl(system) === usesMusl({ triple }))) return { ...system, triple };
  throw new BuildError(
    "wrong-c-compiler",
    `The C compiler that CC names builds for ${triple}, not for ${target ?? HOST}`,
    {
      suggestion: "Unset CC, or set it to a cross compiler.",
    },
  );
}

export class Platform {
  readonly target: Target;
  readonly system: System;
  readonly isPositionIndependent: boolean;
  /**
   * The C compiler makes the runtime and links: when `CC` names one, and on a system that keeps its loader in an
   * unusual place. Otherwise the runtime is the same on every machine, so the package can carry it.
   */
  readonly isCustom: boolean;
  private found: Toolchain | undefined;

  constructor({ target, pie }: Pick<Options, "target" | "pie"> = {}) {
    this.target = target ?? (HOST as Target);
    if (!TARGETS.includes(this.target)) throw unsupportedTarget(this.target);
    const usual = SYSTEMS[this.target];
    this.isPositionIndependent = pie === true;
    this.isCustom = Boolean(process.env.CC?.trim()) || (this.target === HOST && !existsSync(usual.loader));
    this.system = this.isCustom ? systemOf(this.toolchain, usual, target) : usual;
  }

  get processor(): Processor {
    return this.system.processor;
  }

  /** It throws if there is none. */
  get toolchain(): Toolchain {
    return (this.found ??= new Toolchain(this.target, this.isPositionIndependent));
  }

  /** Changes with whatever changes the runtime's object, but for its source. */
  get identity(): string {
    return this.isCustom ? this.toolchain.identity : `${this.target} ${this.isPositionIndependent}`;
  }
}
