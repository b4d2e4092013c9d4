// A unit that becomes an object file. What several objects may define is named by its content.
import { createHash } from "node:crypto";
import { deflateRaw } from "pako";
import { displayPath } from "../diagnostics/format.ts";
import { remember } from "../ir/remember.ts";
import { Address } from "../lir/lir.ts";
import { writeTable } from "./data.ts";
import { isWide, type StaticValue, Unit } from "./unit.ts";

/** In code units. A shorter text would not repay the page that it is unpacked into. */
const MIN_PACKED_LENGTH = 2048;
/** Higher levels take twice as long, and gain a tenth. */
const PACKING = { level: 3 } as const;

export function contentName(text: string): string {
  return createHash("sha1").update(text, "utf16le").digest("hex").slice(0, 16);
}

export class ObjectUnit extends Unit {
  /** The atoms that it names. `writeAtoms` defines them. */
  readonly atoms = new Map<string, Address>();

  atom(text: string): Address {
    const name = (): string => (/^\w{1,60}$/.test(text) ? `atom_${text}` : `hashedatom_${contentName(text)}`);
    return this.atoms.get(text) ?? remember(this.atoms, text, () => this.address(name()));
  }

  /** Defines, side by side, the atoms that no other object does, and the bounds by which the runtime interns them. */
  writeAtoms(boundsName: string, definedElsewhere: ReadonlySet<string> = new Set()): void {
    const { stringCells } = this;
    const first = new Address(stringCells.start, stringCells.length);
    for (const [text, atom] of this.atoms)
      if (!definedElsewhere.has(text)) stringCells.define(atom.label, this.writeString(text, true).offset);
    writeTable(this, boundsName, [first, new Address(stringCells.start, stringCells.length)]);
  }

  /** An atom is never left out, so a name that is no key is a string that comes and goes with its function. */
  override functionName(text: string): StaticValue {
    if (!this.image.isDivided || this.atoms.has(text)) return this.string(text);
    const section = this.image.placeIn(this.stringCells);
    section.appendUnits(text, isWide(text));
    section.int16(0);
    section.align(8);
    return this.writeStringCell(text, false, new Address(section.start), section);
  }

  /** The string's units lie in zeroed memory, where `source_text` in the runtime unpacks them. */
  override sourceText(text: string): [string: Address, packed?: Address] {
    if (text.length < MIN_PACKED_LENGTH) return super.sourceText(text);
    const units = Buffer.from(text, isWide(text) ? "utf16le" : "latin1");
    const { zeroed } = this.image;
    // One unit ahead for the runtime's flag, and one after for the zero that ends every string.
    const start = zeroed.reserve(units.length + 4, 2) + 2;
    return [
      this.writeStringCell(text, false, new Address(zeroed.start, start)),
      this.bytes(deflateRaw(units, PACKING)),
    ];
  }

  protected nameOfShape(description: string): string {
    return `shape_${contentName(description)}`;
  }

  protected displayPath(path: string): string {
    return displayPath(path);
  }

  protected encode(text: string): Uint8Array {
    return new TextEncoder().encode(text);
  }
}
