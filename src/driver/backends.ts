// From procedures and data to object files, by ingot's own code generator or through the C compiler.
import { ObjectUnit } from "../emit/object-unit.ts";
import type { Instruments } from "../emit/unit.ts";
import { Image } from "../lir/image.ts";
import type { Effort } from "../lir/lir.ts";
import type { Backend } from "../options.ts";
import { CTarget } from "../target/c/target.ts";
import { X64Target } from "../target/x64/target.ts";
import { cached, digest } from "./cache.ts";
import type { ObjectCompiler } from "./objects.ts";

export interface CodeGeneration {
  readonly unit: ObjectUnit;
  /** The bytes of machine code so far. Only ingot's own generator knows them. */
  readonly codeBytes: Readonly<Record<Effort, number>>;
  /** Returns the paths of the objects. */
  finish(
    compiler: ObjectCompiler,
    flags: (effort: Effort) => string[],
    onStep?: (done: number, total: number) => void,
  ): Promise<string[]>;
}

/** For an object that only ingot's own generator makes. */
export function startObject(name: string, isPositionIndependent: boolean): { unit: ObjectUnit; toObject(): Buffer } {
  const image = new Image(name, isPositionIndependent);
  const target = new X64Target(image);
  return { unit: new ObjectUnit(image, target), toObject: () => target.toObject() };
}

export function startCodeGeneration(
  backend: Backend,
  name: string,
  isPositionIndependent: boolean,
  instruments?: Instruments,
): CodeGeneration {
  const image = new Image(name, isPositionIndependent);
  if (backend === "cc") {
    const target = new CTarget(image);
    return {
      unit: new ObjectUnit(image, target, instruments),
      codeBytes: { fast: 0, compact: 0 },
      finish: (compiler, flags, onStep) =>
        compiler.compileAll(
          target.toFiles().map(({ text, effort }) => ({ text, flags: flags(effort) })),
          onStep,
        ),
    };
  }
  const target = new X64Target(image);
  const finish = async (): Promise<string[]> => {
    const object = target.toObject();
    return [(await cached("objects", `${digest(object)}.o`, () => object)).path];
  };
  return { unit: new ObjectUnit(image, target, instruments), codeBytes: target.codeBytes, finish };
}
