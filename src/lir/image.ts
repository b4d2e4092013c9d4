// What one object file holds, whatever the target: sections of bytes and relocations, and the symbols in them.
import { remember } from "../ir/remember.ts";
import { Bytes } from "./bytes.ts";

export enum Relocation {
  Absolute64,
  Absolute32,
  /** The distance from the place itself, in 32 bits. It needs no work when the image is loaded. */
  Relative32,
  /** The same, to a function that may be in a shared library. */
  Call32,
  /** The rest are fields of arm64's instructions: an address's page, its offset in that, and distances to code. */
  Page,
  PageOffset,
  Call26,
  Jump26,
}

/** A name for an address. One that no section defines is left to the linker. */
export class Label {
  section: Section | undefined = undefined;
  offset = 0;
  size = 0;
  /** Other objects may define it too, and the linker keeps one. */
  isWeak = false;

  constructor(readonly name: string) {}
}

export interface Reference {
  readonly at: number;
  readonly relocation: Relocation;
  readonly label: Label;
  readonly addend: number;
}

/** The rows that several objects give to a "table" lie side by side. The loader writes to a "linked" constant. */
export type Access = "code" | "constant" | "linked" | "table" | "writable" | "zeroed" | "debug";

export class Section extends Bytes {
  readonly references: Reference[] = [];
  readonly start: Label;
  /** The most that anything in it has asked for. */
  alignment = 1;

  constructor(
    readonly name: string,
    readonly access: Access,
    prefix: string,
  ) {
    super();
    this.start = new Label(`${prefix}_${name.replace(/\W/g, "_")}`);
    this.start.section = this;
  }

  override align(multiple: number, filler?: number): void {
    this.alignment = Math.max(this.alignment, multiple);
    super.align(multiple, filler);
  }

  /** Leaves room for an address. */
  refer(label: Label, relocation = Relocation.Absolute64, addend = 0): void {
    this.references.push({ at: this.length, relocation, label, addend });
    this.int32(0);
    if (relocation === Relocation.Absolute64) this.int32(0);
  }

  /** Gives the label the bytes from `start` to the present end. */
  define(label: Label, start: number): Label {
    label.section = this;
    label.offset = start;
    label.size = this.length - start;
    return label;
  }

  /** Takes room in a zeroed section, and returns where it starts. */
  reserve(size: number, alignment: number): number {
    this.length = Math.ceil(this.length / alignment) * alignment + size;
    return this.length - size;
  }
}

export class Image {
  readonly sections: Section[] = [];
  readonly labels = new Map<string, Label>();
  /** Stack traces show the frames of this code, and not those of `hiddenCode`. */
  readonly programCode: Section;
  readonly hiddenCode: Section;
  /** See runtime/control/stack_trace.c. */
  readonly positions: Section;
  readonly roots: Section;
  readonly constants: Section;
  readonly linkedConstants: Section;
  readonly cells: Section;
  readonly zeroed: Section;

  constructor(
    /** Differs between the objects of one executable. */
    readonly name: string,
    readonly isPositionIndependent: boolean,
    /** Its functions and objects lie in sections of their own, so that the linker can leave each out. */
    readonly isDivided = false,
  ) {
    this.programCode = this.addSection("ingot_code", "code");
    this.hiddenCode = this.addSection(".text", "code");
    this.positions = this.addSection("ingot_positions", "table");
    this.roots = this.addSection("ingot_roots", "writable");
    this.constants = this.addSection(".rodata", "constant");
    this.linkedConstants = this.addSection(".data.rel.ro", "linked");
    this.cells = this.addSection(".data", "writable");
    this.zeroed = this.addSection(".bss", "zeroed");
  }

  addSection(name: string, access: Access): Section {
    const section = new Section(name, access, this.name);
    this.sections.push(section);
    return section;
  }

  /** Where to put one thing that belongs in the section. */
  placeIn(section: Section): Section {
    return this.isDivided ? this.addSection(section.name, section.access) : section;
  }

  label(name: string): Label {
    return this.labels.get(name) ?? remember(this.labels, name, () => new Label(name));
  }
}
