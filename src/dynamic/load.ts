// Does a linker's work for one image, in the memory of the running program. runtime/code/loaded.h has the other side.
import type { Entry, Machine } from "../../layout/dynamic.ts";
import { Unit, writeWord } from "../emit/unit.ts";
import { remember } from "../ir/remember.ts";
import { Bytes } from "../lir/bytes.ts";
import { Image, type Label, Relocation, type Section } from "../lir/image.ts";
import { Address, Bank, Literal } from "../lir/lir.ts";
import { newGenerator, type Processor } from "../target/processors.ts";
import { relocate } from "../target/relocate.ts";

/** The last words of `LoadedCode`, which the runtime fills. */
const RUNTIME_WORDS = 4;
const ALIGNMENTS = { code: 16, data: 8, zeroed: 64 };

type AnyMachine = Omit<Machine<never>, "isAsync">;

export class SymbolTable {
  private readonly indices: Map<string, number>;

  constructor(
    names: readonly string[],
    private readonly addressOfSymbol: (index: number) => number,
  ) {
    this.indices = new Map(names.map((name, index) => [name, index]));
  }

  addressOf(name: string): number {
    const index = this.indices.get(name);
    if (index === undefined) throw new Error(`The executable has no symbol ${name}`);
    return this.addressOfSymbol(index);
  }
}

/** Gives each section its offset, from `start` on. Returns where the last ends. */
function layOut(sections: readonly Section[], alignment: number, start: number, offsets: Map<Section, number>): number {
  let end = start;
  for (const section of sections) {
    const offset = section.length === 0 ? end : Math.ceil(end / alignment) * alignment;
    offsets.set(section, offset);
    end = offset + section.length;
  }
  return end;
}

export class LoadedUnit extends Unit {
  private readonly atoms = new Map<string, Literal>();
  /** The atoms themselves, which must outlive the loading. */
  private readonly interned: unknown[] = [];
  private readonly atomList: Section;

  constructor(
    private readonly machine: AnyMachine,
    private readonly symbols: SymbolTable,
    processor: Processor,
  ) {
    const image = new Image("loaded", machine.isPositionIndependent);
    super(image, newGenerator(processor, image, "far"));
    this.atomList = image.addSection("atoms", "constant");
  }

  atom(text: string): Literal {
    return remember(this.atoms, text, () => {
      const [atom, address] = this.machine.intern(text);
      this.interned.push(atom);
      this.atomList.int64(address);
      return new Literal(BigInt(address), Bank.Word);
    });
  }

  protected nameOfShape(description: string): string {
    return description;
  }

  protected displayPath(path: string): string {
    return path;
  }

  protected encode(text: string): Uint8Array {
    return this.machine.encodeUtf8(text);
  }

  private writeHeader(entry: string, isPermanent: boolean): Section {
    const { positions, programCode, roots } = this.image;
    const header = this.image.addSection("header", "writable");
    writeWord(header, this.code(entry));
    for (const section of [positions, programCode, roots, this.atomList])
      for (const offset of [0, section.length]) writeWord(header, new Address(section.start, offset));
    writeWord(header, Number(isPermanent));
    for (let index = 0; index < RUNTIME_WORDS; index++) writeWord(header, 0);
    return header;
  }

  /** Gives a closure of the function that is named `entry`. */
  load(entry: string, isPermanent: boolean): Entry {
    const { machine, image } = this;
    const code = image.sections.filter(({ access }) => access === "code");
    const zeroed = image.sections.filter(({ access }) => access === "zeroed");
    const others = image.sections.filter(({ access }) => access !== "code" && access !== "zeroed");
    const data = [this.writeHeader(entry, isPermanent), ...others];
    const offsets = new Map<Section, number>();
    const codeBytes = layOut(code, ALIGNMENTS.code, 0, offsets);
    const filledBytes = layOut(data, ALIGNMENTS.data, 0, offsets);
    const [codeStart, dataStart] = machine.reserve(codeBytes, layOut(zeroed, ALIGNMENTS.zeroed, filledBytes, offsets));

    const startOf = (section: Section): number =>
      (section.access === "code" ? codeStart : dataStart) + offsets.get(section)!;
    const addressOf = ({ section, offset, name }: Label): number =>
      section ? startOf(section) + offset : this.symbols.addressOf(name);
    const join = (sections: readonly Section[]): Uint8Array => {
      const joined = new Bytes();
      for (const section of sections) {
        this.relocate(section, startOf(section), addressOf);
        while (joined.length < offsets.get(section)!) joined.byte(0);
        joined.copyFrom(section, 0, section.length);
      }
      return joined.contents;
    };
    const closure = machine.install(join(code), join(data));
    this.interned.length = 0;
    return closure;
  }

  private relocate(section: Section, start: number, addressOf: (label: Label) => number): void {
    for (const reference of section.references) {
      const { at, relocation, label, addend } = reference;
      const target = addressOf(label) + addend;
      if (relocation === Relocation.Absolute64) {
        // A cell's header has its kind above the shape, which counts from the start of the image.
        const word = addend >= 2 ** 32 ? target - this.machine.imageBase : target;
        section.setInt32(at, word);
        section.setInt32(at + 4, Math.floor(word / 2 ** 32));
      } else relocate(section, start, reference, target);
    }
  }
}
