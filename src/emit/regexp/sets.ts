// Tests of whether a character is in a set.
import { remember } from "../../ir/remember.ts";
import type { Builder } from "../../lir/builder.ts";
import {
  any,
  below,
  belowOrEqual,
  type Condition,
  decideBy,
  differs,
  disjoint,
  equal,
  not,
} from "../../lir/conditions.ts";
import { Address, Format, type Operand } from "../../lir/lir.ts";
import type { Unit } from "../unit.ts";
import { FIRST_WIDE_UNIT, type Latin1Set, type UnitSet } from "./program.ts";

const SETS_PER_TABLE = 8;

export function onlyIndexOf(set: Latin1Set, wanted: boolean): number {
  return set.indexOf(wanted) === set.lastIndexOf(wanted) ? set.indexOf(wanted) : -1;
}

/** The sets of one unit that are more than one range. Each is a bit in a table of 256 bytes. */
export class SetTables {
  private readonly section;
  private readonly places = new Map<string, [table: Address, bit: number]>();
  private bitsUsed = SETS_PER_TABLE;

  constructor({ image }: Unit) {
    this.section = image.addSection(".rodata.sets", "constant");
  }

  /** Set i is bit i of each entry. */
  tableOf(sets: readonly Latin1Set[]): Address {
    this.bitsUsed = SETS_PER_TABLE;
    const [[table]] = sets.map((set) => this.add(set));
    // The search that reads it takes no other bits.
    this.bitsUsed = SETS_PER_TABLE;
    return table;
  }

  private add(set: Latin1Set): [table: Address, bit: number] {
    const { section } = this;
    if (this.bitsUsed === SETS_PER_TABLE) {
      section.append(new Uint8Array(set.length));
      this.bitsUsed = 0;
    }
    const [start, bit] = [section.length - set.length, 1 << this.bitsUsed++];
    const { contents } = section;
    set.forEach((isMember, unit) => (contents[start + unit] |= isMember ? bit : 0));
    return [new Address(section.start, start), bit];
  }

  /** For a unit of UTF-16 text. */
  isWideIn(b: Builder, { latin1, beyond }: UnitSet, place: Operand): Condition {
    return () => {
      const unit = b.hold(place);
      const isInRange = (start: number, index: number): Condition =>
        index % 2 === 0 && (() => below(b.subtract(unit, start), beyond[index + 1] - start));
      return decideBy(below(unit, FIRST_WIDE_UNIT), this.isIn(b, latin1, unit), any(...beyond.map(isInRange)));
    };
  }

  isIn(b: Builder, set: Latin1Set, unit: Operand): Condition {
    const [first, last, missing] = [set.indexOf(true), set.lastIndexOf(true), onlyIndexOf(set, false)];
    if (first < 0 || !set.includes(false)) return first >= 0;
    if (first === last) return equal(unit, first, Format.U32);
    if (missing >= 0) return differs(unit, missing, Format.U32);
    if (set.slice(first, last).every(Boolean))
      return () => belowOrEqual(b.subtract(unit, first, Format.U32), last - first, Format.U32);
    const [table, bit] = remember(this.places, set.map(Number).join(""), () => this.add(set));
    return () => not(disjoint(b.indexed(Format.U8, table, unit), bit, Format.U32));
  }
}
