// Encodes the instructions of one procedure. Jumps get their size at the end, when their distances are known.
import { Bytes } from "../../lir/bytes.ts";
import { type Label, Relocation, type Section } from "../../lir/image.ts";
import type { Assembly, Point } from "../procedure.ts";
import { Reg } from "./registers.ts";

/** `base + index * scale + label + offset`. With only a label, it is relative to the instruction. */
export class Mem {
  constructor(
    readonly base: Reg,
    readonly offset = 0,
    readonly label: Label | undefined = undefined,
    readonly index: Reg = Reg.None,
    readonly scale = 1,
  ) {}
}

export type RegOrMem = Reg | Mem;

/** The low bit negates one. */
export enum Flags {
  Overflow = 0,
  Below = 2,
  AboveOrEqual = 3,
  Equal = 4,
  NotEqual = 5,
  BelowOrEqual = 6,
  Above = 7,
  Parity = 10,
  NoParity = 11,
  Less = 12,
  GreaterOrEqual = 13,
  LessOrEqual = 14,
  Greater = 15,
  Always = 16,
}

enum EventKind {
  Jump,
  Alignment,
  Reference,
  /** Four bytes for the distance to a point. */
  Distance,
}

/** What cannot be written until addresses are known. It has no bytes in the buffer. */
class Event {
  /** In the finished code. */
  start = 0;

  constructor(
    readonly kind: EventKind,
    readonly at: number,
    public size: number,
    /** The jump's flags, or the kind of relocation. */
    readonly detail: number,
    readonly point: Point | undefined,
    readonly label: Label | undefined,
    readonly addend: number,
  ) {}
}

const SHORT_JUMP = 2;
const LOOP_ALIGNMENT = 16;
const CACHE_LINE = 64;
/** In bytes. In a longer loop, one line more is not noticed. */
const MAX_TIGHT_LOOP = 4 * CACHE_LINE;
const NOPS = [
  "",
  "90",
  "6690",
  "0f1f00",
  "0f1f4000",
  "0f1f440000",
  "660f1f440000",
  "0f1f8000000000",
  "0f1f840000000000",
].map((hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16)));

export const fitsInByte = (value: number): boolean => value >= -128 && value <= 127;

export class Assembler extends Bytes implements Assembly {
  private events: Event[] = [];
  private start = 0;

  reset(): void {
    this.length = 0;
    this.events = [];
  }

  /**
   * `opcode` is a prefix, an escape and a code, as in 0xf20f58; the escapes 38 and 3a come after a 0f too. `reg` is a
   * register or an extension of the code. `width` is in bits. The caller adds `immediateBytes` afterwards.
   */
  encode(opcode: number, reg: number, operand: RegOrMem, width = 64, immediateBytes = 0): void {
    if (width === 16) this.byte(0x66);
    if (opcode > 0xffff) this.byte(opcode >> 16);
    const isRegister = typeof operand === "number";
    let rex = (width === 64 ? 8 : 0) | ((reg & 8) >> 1);
    if (isRegister) rex |= (operand & 8) >> 3;
    else {
      if (operand.base >= Reg.R8) rex |= 1;
      if (operand.index >= Reg.R8) rex |= 2;
    }
    // Without a prefix, these numbers name the high bytes of the first four registers.
    const namesLowByte = width === 8 && (reg >= Reg.Rsp || (isRegister && operand >= Reg.Rsp));
    if (rex !== 0 || namesLowByte) this.byte(0x40 | rex);
    if (opcode > 0xff) this.byte(0x0f);
    if (opcode & 0x3000) this.byte(opcode >> 8);
    this.byte(opcode);
    if (isRegister) this.byte(0xc0 | ((reg & 7) << 3) | (operand & 7));
    else this.encodeAddress((reg & 7) << 3, operand, immediateBytes);
  }

  private encodeAddress(field: number, { base, index, scale, label, offset }: Mem, immediateBytes: number): void {
    const hasIndex = index !== Reg.None;
    const indexByte = hasIndex ? ((31 - Math.clz32(scale)) << 6) | ((index & 7) << 3) : 0x20;
    if (base === Reg.None && !hasIndex) {
      this.byte(field | 5);
      return this.refer(label!, Relocation.Relative32, offset - 4 - immediateBytes);
    }
    const isWide = base === Reg.None || label !== undefined || !fitsInByte(offset);
    const hasByte = !isWide && (offset !== 0 || (base & 7) === Reg.Rbp);
    const mode = base === Reg.None ? 0 : isWide ? 0x80 : hasByte ? 0x40 : 0;
    if (hasIndex || (base & 7) === Reg.Rsp) {
      this.byte(mode | field | 4);
      this.byte(indexByte | (base === Reg.None ? 5 : base & 7));
    } else this.byte(mode | field | (base & 7));
    if (label) this.refer(label, Relocation.Absolute32, offset);
    else if (isWide) this.int32(offset);
    else if (hasByte) this.byte(offset);
  }

  /** For the instructions that have the register in their code. */
  encodeShort(opcode: number, register: Reg, width = 32): void {
    if (register >= Reg.R8 || width === 64) this.byte(0x40 | (width === 64 ? 8 : 0) | (register >> 3));
    if (opcode > 0xff) this.byte(0x0f);
    this.byte(opcode | (register & 7));
  }

  refer(label: Label, relocation: Relocation, addend: number): void {
    this.events.push(new Event(EventKind.Reference, this.length, 4, relocation, undefined, label, addend));
  }

  bind(point: Point): Point {
    point.at = this.length;
    point.eventCount = this.events.length;
    return point;
  }

  jump(flags: Flags, to: Point): void {
    this.events.push(new Event(EventKind.Jump, this.length, SHORT_JUMP, flags, to, undefined, 0));
  }

  /** The distance from the end of these four bytes. */
  distanceTo(point: Point): void {
    this.events.push(new Event(EventKind.Distance, this.length, 4, 0, point, undefined, 0));
  }

  alignLoop(): void {
    this.events.push(new Event(EventKind.Alignment, this.length, 0, 0, undefined, undefined, 0));
  }

  offsetOf({ at, eventCount }: Point): number {
    if (eventCount === 0) return this.start + at;
    const before = this.events[eventCount - 1];
    return before.start + before.size + at - before.at;
  }

  /** From the alignment at this index to the last jump back to it. 0 unless that is an innermost loop, and tight. */
  private tightLoopSize(index: number): number {
    const { at } = this.events[index];
    let [size, added] = [0, 0];
    for (let next = index + 1; next < this.events.length; next++) {
      const event = this.events[next];
      added += event.size;
      if (event.kind === EventKind.Alignment || event.at - at + added > MAX_TIGHT_LOOP) break;
      if (event.point?.at === at && event.point.eventCount === index + 1) size = event.at - at + added;
    }
    return size;
  }

  /** A processor fetches one cache line in a cycle, so a tight loop should lie on as few as it can. */
  private paddingBefore(index: number): number {
    const { start } = this.events[index];
    const padding = -start & (LOOP_ALIGNMENT - 1);
    const size = this.tightLoopSize(index);
    const spillsOver = size > 0 && ((start + padding) % CACHE_LINE) + ((size - 1) % CACHE_LINE) >= CACHE_LINE;
    return spillsOver ? -start & (CACHE_LINE - 1) : padding;
  }

  private placeEvents(): void {
    let shift = this.start;
    for (let index = 0; index < this.events.length; index++) {
      const event = this.events[index];
      event.start = event.at + shift;
      if (event.kind === EventKind.Alignment) event.size = this.paddingBefore(index);
      shift += event.size;
    }
  }

  private distanceOf({ point, start, size }: Event): number {
    return this.offsetOf(point!) - start - size;
  }

  /** Jumps start short and only grow, so this ends. */
  private sizeJumps(): void {
    for (let grew = true; grew;) {
      this.placeEvents();
      const far = this.events.filter(
        (event) => event.size === SHORT_JUMP && event.kind === EventKind.Jump && !fitsInByte(this.distanceOf(event)),
      );
      for (const jump of far) jump.size = jump.detail === Flags.Always ? 5 : 6;
      grew = far.length > 0;
    }
  }

  private writeJump(section: Section, jump: Event): void {
    const isAlways = jump.detail === Flags.Always;
    if (jump.size === SHORT_JUMP) {
      section.byte(isAlways ? 0xeb : 0x70 | jump.detail);
      return section.byte(this.distanceOf(jump));
    }
    if (!isAlways) section.byte(0x0f);
    section.byte(isAlways ? 0xe9 : 0x80 | jump.detail);
    section.int32(this.distanceOf(jump));
  }

  appendTo(section: Section): void {
    if (this.events.some(({ kind }) => kind === EventKind.Alignment))
      section.alignment = Math.max(section.alignment, CACHE_LINE);
    this.start = section.length;
    this.sizeJumps();
    let copied = 0;
    for (const event of this.events) {
      section.copyFrom(this, copied, event.at);
      copied = event.at;
      if (event.kind === EventKind.Reference) section.refer(event.label!, event.detail, event.addend);
      else if (event.kind === EventKind.Jump) this.writeJump(section, event);
      else if (event.kind === EventKind.Distance) section.int32(this.distanceOf(event));
      else for (let left = event.size; left > 0; left -= 8) section.append(NOPS[Math.min(left, 8)]);
    }
    section.copyFrom(this, copied, this.length);
  }
}
