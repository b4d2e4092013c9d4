// A unit that becomes an object file. What several objects may define is named by its content.
import { createHash } from "node:crypto";
import { displayPath } from "../diagnostics/format.ts";
import { remember } from "../ir/remember.ts";
import type { Address } from "../lir/lir.ts";
import { Unit, writeWord } from "./unit.ts";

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

  /** Defines the atoms that no other object does, and the list by which the runtime interns them. */
  writeAtoms(listName: string, definedElsewhere: ReadonlySet<string> = new Set()): void {
    const list = this.image.linkedConstants;
    this.define(listName, list, () => {
      for (const [text, atom] of this.atoms) {
        if (definedElsewhere.has(text)) continue;
        this.stringCells.define(atom.label, this.writeString(text, true).offset);
        writeWord(list, atom);
      }
      writeWord(list, 0);
    });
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
