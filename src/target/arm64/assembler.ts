// Collects the instructions of one procedure. Each is a word, whose fixed bits the callers spell in hexadecimal.
import { type Label, Relocation, type Section } from "../../lir/image.ts";
import type { Address } from "../../lir/lir.ts";
import type { Assembly, Point } from "../procedure.ts";
import { NUMBERS, Reg } from "./registers.ts";

/** The low bit negates one. */
export enum Flags {
  Equal = 0,
  NotEqual = 1,
  AboveOrEqual = 2,
  Below = 3,
  Negative = 4,
  Overflow = 6,
  Above = 8,
  BelowOrEqual = 9,
  GreaterOrEqual = 10,
  Less = 11,
  Greater = 12,
  LessOrEqual = 13,
}

/** Makes an instruction work on 64 bits. */
export const WIDE = 1 << 31;

const JUMP = 0x14000000;
const JUMP_ON_FLAGS = 0x54000000;
const JUMP_IF_ZERO = 0x34000000;
const IF_NOT_ZERO = 1 << 24;
const PAGE_OF = 0x90000000;
const ADD_IMMEDIATE = 0x91000000;
/** In instructions: how far a conditional jump goes. */
const SHORT_REACH = 1 << 18;

/** The bits by which an instruction at `place` gets the 4 KB page of `target`. */
export function pageField(target: number, place: number): number {
  const pages = Math.floor(target / 0x1000) - Math.floor(place / 0x1000);
  return ((pages & 3) << 29) | (((pages >> 2) & 0x7ffff) << 5);
}

/** What cannot be finished until addresses are known: a jump to a point, or a use of a label. */
class Patch {
  constructor(
    readonly index: number,
    readonly point: Point | undefined,
    /** For a conditional jump: the bit that negates it. */
    readonly negation: number,
    readonly label: Label | undefined = undefined,
    readonly relocation = Relocation.Call26,
    readonly addend = 0,
  ) {}
}

export class Assembler implements Assembly {
  private words: number[] = [];
  private patches: Patch[] = [];
  private conditionalCount = 0;
  private start = 0;
  /** In a long procedure, each conditional jump only skips one that goes further. */
  private isLong = false;

  reset(): void {
    this.words = [];
    this.patches = [];
    this.conditionalCount = 0;
  }

  /** Most instructions have their result and their operands in the same three fields. */
  emit(code: number, result = Reg.X0, left = Reg.X0, right = Reg.X0): void {
    this.words.push(code | NUMBERS[result] | (NUMBERS[left] << 5) | (NUMBERS[right] << 16));
  }

  /** The next instruction uses the address. */
  refer({ label, offset }: Address, relocation: Relocation): void {
    this.patches.push(new Patch(this.words.length, undefined, 0, label, relocation, offset));
  }

  loadAddress(to: Reg, address: Address): void {
    this.refer(address, Relocation.Page);
    this.emit(PAGE_OF, to);
    this.refer(address, Relocation.PageOffset);
    this.emit(ADD_IMMEDIATE, to, to);
  }

  bind(point: Point): Point {
    point.at = this.words.length;
    point.eventCount = this.conditionalCount;
    return point;
  }

  jump(to: Point): void {
    this.patches.push(new Patch(this.words.length, to, 0));
    this.emit(JUMP);
  }

  jumpOn(flags: Flags, to: Point): void {
    this.addConditional(JUMP_ON_FLAGS | flags, 1, to);
  }

  jumpOnZero(register: Reg, width: number, isZero: boolean, to: Point): void {
    this.addConditional(JUMP_IF_ZERO | width | (isZero ? 0 : IF_NOT_ZERO) | NUMBERS[register], IF_NOT_ZERO, to);
  }

  private addConditional(code: number, negation: number, to: Point): void {
    this.patches.push(new Patch(this.words.length, to, negation));
    this.conditionalCount++;
    this.emit(code);
  }

  offsetOf({ at, eventCount }: Point): number {
    return this.start + 4 * (this.isLong ? at + eventCount : at);
  }

  private writeJump(section: Section, code: number, { point, negation }: Patch): void {
    if (negation !== 0 && this.isLong) section.int32((code ^ negation) | (2 << 5));
    const distance = (this.offsetOf(point!) - section.length) >> 2;
    if (negation === 0 || this.isLong) section.int32(JUMP | (distance & 0x3ffffff));
    else section.int32(code | ((distance & 0x7ffff) << 5));
  }

  appendTo(section: Section): void {
    const { words } = this;
    this.start = section.length;
    this.isLong = words.length >= SHORT_REACH;
    let next = 0;
    for (const patch of this.patches) {
      while (next < patch.index) section.int32(words[next++]);
      const code = words[next++];
      if (patch.point) this.writeJump(section, code, patch);
      else {
        section.refer(patch.label!, patch.relocation, patch.addend);
        section.setInt32(section.length - 4, code);
      }
    }
    while (next < words.length) section.int32(words[next++]);
  }
}
