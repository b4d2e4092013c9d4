// From a module's bytes to one block of machine code, laid out as layout.ts says. It runs in the build, and in executables.
import { remember } from "../ir/remember.ts";
import { Image, type Label, type Section } from "../lir/image.ts";
import { type Procedure, VECTOR_BYTES } from "../lir/lir.ts";
import { tidy } from "../lir/tidy.ts";
import type { Generator } from "../target/generator.ts";
import { newGenerator, type Processor } from "../target/processors.ts";
import { relocate } from "../target/relocate.ts";
import { buildEntry, buildExit } from "./calls.ts";
import { decodeModule } from "./decode.ts";
import { ContextLayout, OFFSETS_START } from "./layout.ts";
import { ModuleImage } from "./machine.ts";
import type { WasmModule } from "./module.ts";
import { type Surroundings, translateFunction } from "./translate.ts";
import { validateFunction } from "./validate.ts";

const SECTION_ALIGNMENT = 4 * VECTOR_BYTES;

/** Every reference is relative, and the block starts a page, so none is left for the loader. */
function link({ image, helpers }: ModuleImage, listed: readonly (Label | undefined)[]): Uint8Array {
  const starts = new Map<Section, number>();
  let length = OFFSETS_START + 4 * listed.length;
  for (const section of image.sections) {
    starts.set(section, (length = Math.ceil(length / SECTION_ALIGNMENT) * SECTION_ALIGNMENT));
    length += section.length;
  }
  const offsetOf = (label: Label): number => (label === helpers ? 0 : starts.get(label.section!)! + label.offset);
  const block = new Uint8Array(length);
  const view = new DataView(block.buffer);
  listed.forEach((label, index) => view.setUint32(OFFSETS_START + 4 * index, label ? offsetOf(label) : 0, true));
  for (const [section, start] of starts) {
    for (const reference of section.references)
      relocate(section, start, reference, offsetOf(reference.label) + reference.addend);
    block.set(section.contents, start);
  }
  return block;
}

class Compilation implements Surroundings {
  readonly shared = new ModuleImage(new Image("wasm", true));
  readonly layout: ContextLayout;
  private readonly generator: Generator;
  private readonly entries = new Map<number, Label>();
  private readonly exits = new Map<number, Label>();

  constructor(
    readonly module: WasmModule,
    processor: Processor,
  ) {
    this.generator = newGenerator(processor, this.shared.image, "near");
    this.layout = new ContextLayout(module);
  }

  labelOfFunction(index: number): Label {
    return this.shared.image.label(`function${index}`);
  }

  labelOfEntry(type: number): Label {
    return remember(this.entries, type, () =>
      this.add(buildEntry(this.shared, this.shared.image.label(`entry${type}`), this.module.types[type])),
    );
  }

  private labelOfExit(type: number): Label {
    return remember(this.exits, type, () =>
      this.add(buildExit(this.shared, this.shared.image.label(`exit${type}`), this.module.types[type])),
    );
  }

  private add(procedure: Procedure): Label {
    tidy(procedure);
    this.generator.add(procedure);
    return procedure.label;
  }

  run(): Uint8Array {
    const { functions, importedFunctionCount, declaredFunctions, start, types } = this.module;
    const codes = functions.map((type, index) => {
      // JavaScript can call only the functions that can be referred to.
      if (declaredFunctions.has(index) || index === start || index < importedFunctionCount) this.labelOfEntry(type);
      return index < importedFunctionCount ? this.labelOfExit(type) : this.add(translateFunction(this, index));
    });
    return link(this.shared, [...codes, ...types.map((_, type) => this.entries.get(type))]);
  }
}

/** These two throw an error named INVALID_MODULE if the module is not valid. */
export function compileModule(bytes: Uint8Array, processor: Processor): Uint8Array {
  return new Compilation(decodeModule(bytes), processor).run();
}

export function validateModule(bytes: Uint8Array): void {
  const module = decodeModule(bytes);
  for (let index = module.importedFunctionCount; index < module.functions.length; index++)
    validateFunction(module, index);
}
