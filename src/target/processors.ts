// The processors that ingot has a code generator for.
import type { Image } from "../lir/image.ts";
import { Arm64Generator } from "./arm64/generator.ts";
import type { CallReach, Generator } from "./generator.ts";
import { X64Generator } from "./x64/generator.ts";

export type Processor = "x64" | "arm64";

export function newGenerator(processor: Processor, image: Image, reach: CallReach): Generator {
  return processor === "x64" ? new X64Generator(image) : new Arm64Generator(image, reach);
}
