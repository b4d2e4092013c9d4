// Binds each name to its one definition, and finds the sections that the executable can reach.
import type { Abi } from "./abi.ts";
import { Binding, type ElfFile, type InputSection, type LinkSymbol, RelocationWord, ROW_WORDS } from "../elf/file.ts";

/** Of two definitions, one must be weak. A name that stays undefined is weak only if each use of it is. */
function isPreferred(symbol: LinkSymbol, known: LinkSymbol): boolean {
  const isStronger = symbol.binding === Binding.Global && known.binding === Binding.Weak;
  if (!known.section) return symbol.section !== undefined || isStronger;
  if (!symbol.section) return false;
  if (symbol.binding === Binding.Global && !isStronger) throw new Error(`Two objects define ${symbol.name}`);
  return isStronger;
}

/** Afterwards all objects have the same symbol for one name. Returns those. */
export function bindNames(objects: readonly ElfFile[]): Map<string, LinkSymbol> {
  const globals = new Map<string, LinkSymbol>();
  for (const { symbols } of objects) {
    for (const symbol of symbols) {
      if (symbol.binding === Binding.Local) continue;
      const known = globals.get(symbol.name);
      if (!known || isPreferred(symbol, known)) globals.set(symbol.name, symbol);
    }
  }
  for (const { symbols } of objects) {
    symbols.forEach((symbol, index) => {
      if (symbol.binding !== Binding.Local) symbols[index] = globals.get(symbol.name)!;
    });
  }
  return globals;
}

export interface Reach {
  /** The symbols whose address some code loads from a slot. */
  readonly slotted: ReadonlySet<LinkSymbol>;
  /** How many words hold an address. */
  readonly wordCount: number;
}

/** Sets `isLive` in sections, and `isUsed` in symbols. */
export function markReached(roots: readonly InputSection[], abi: Abi): Reach {
  const slotted = new Set<LinkSymbol>();
  const pending = [...new Set(roots)];
  const wordType = abi.types.word;
  let wordCount = 0;
  for (const section of pending) section.isLive = true;
  for (const { relocations, symbols } of pending) {
    for (let row = 0; row < relocations.length; row += ROW_WORDS) {
      const type = relocations[row + RelocationWord.Type];
      const symbol = symbols[relocations[row + RelocationWord.Symbol]];
      if (type === wordType) wordCount++;
      else if (abi.needsSlot(type)) slotted.add(symbol);
      symbol.isUsed = true;
      const { section } = symbol;
      if (!section || section.isLive) continue;
      section.isLive = true;
      pending.push(section);
    }
  }
  return { slotted, wordCount };
}
