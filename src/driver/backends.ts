// From procedures and data to object files, by ingot's own code generator or through the C compiler.
import { ObjectUnit } from "../emit/object-unit.ts";
import type { Instruments } from "../emit/unit.ts";
import { Image } from "../lir/image.ts";
import type { Effort } from "../lir/lir.ts";
import { CTarget } from "../target/c/target.ts";
import { ObjectTarget } from "../target/object-target.ts";
import { ObjectCompiler } from "./objects.ts";
import type { Platform } from "./platform.ts";

export interface CodeGeneration {
  readonly unit: ObjectUnit;
  /** The bytes of machine code so far. Only ingot's own generator knows them. */
  readonly codeBytes: Readonly<Record<Effort, number>>;
  /** Returns the objects. The arguments are for the C compiler. */
  finish(flags: (effort: Effort) => string[], onStep?: (done: number, total: number) => void): Promise<Buffer[]>;
}

export interface OwnCodeGeneration extends CodeGeneration {
  toObject(): Buffer;
}

/** With ingot's own generator. `name` differs between the objects of one executable. */
export function startObject(name: string, platform: Platform, instruments?: Instruments): OwnCodeGeneration {
  const image = new Image(name, platform.isPositionIndependent, name === "library");
  const target = new ObjectTarget(image, platform.processor);
  const toObject = (): Buffer => target.toObject();
  const unit = new ObjectUnit(image, target, instruments);
  return { unit, codeBytes: target.codeBytes, toObject, finish: async () => [toObject()] };
}

export function startC(name: string, platform: Platform, instruments: Instruments): CodeGeneration {
  const image = new Image(name, platform.isPositionIndependent);
  const target = new CTarget(image);
  const finish: CodeGeneration["finish"] = async (flags, onStep) => {
    const files = target.toFiles().map(({ text, effort }) => ({ text, flags: flags(effort) }));
    const entries = await new ObjectCompiler(platform.toolchain, new Map()).compileAll(files, onStep);
    return entries.map(({ contents }) => contents);
  };
  return { unit: new ObjectUnit(image, target, instruments), codeBytes: { fast: 0, compact: 0 }, finish };
}
