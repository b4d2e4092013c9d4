// One image in the making: the library, a program, or code that is compiled at run time. It names what its code refers
// to, and lays out the static cells and the caches that are private to it.
import { Kind } from "../../layout/kinds.ts";
import { Count, Mark, Offset, Size, Word } from "../../layout/machine.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import { locate } from "../diagnostics/format.ts";
import { remember } from "../ir/remember.ts";
import { type Constant, constantOfKey, isAtomText, type Key, type ShapeSpec, type StaticCell } from "../ir/types.ts";
import { type Image, type Label, Relocation, type Section } from "../lir/image.ts";
import { Address, Literal, type Procedure, type Target } from "../lir/lir.ts";
import { tidy } from "../lir/tidy.ts";
import { boxedNumber } from "./values.ts";

/** What a build adds to its code, in order to test, measure or describe it. */
export interface Instruments {
  /** False leaves the modules' text out. */
  readonly source?: boolean;
  readonly stats?: boolean;
  /** Give each instruction its place in the source. */
  readonly debug?: boolean;
  /** Every this many guards, one fails. */
  readonly failGuards?: number;
}

export type StaticValue = Address | Literal | number;

const OBJECT_PROTOTYPE: StaticCell = { cell: "builtin", name: "ObjectPrototype" };
const CACHE_LINE = 64;

/** The runtime's `string_hash`. */
export function stringHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0 || 1;
}

export const isWide = (text: string): boolean => /[\u0100-\uffff]/.test(text);

export function writeWord(section: Section, value: StaticValue | undefined): void {
  if (value instanceof Address) section.refer(value.label, Relocation.Absolute64, value.offset);
  else if (value instanceof Literal) section.word(value.bits);
  else section.int64(value ?? 0);
}

export interface ShapeFields {
  readonly proto: StaticValue;
  readonly kind: Kind;
  readonly words: number;
  readonly flags: number;
  readonly typed?: { readonly spec: ShapeSpec; readonly keys: Address };
}

/** See `struct Shape` in runtime/cell.h. */
export function writeShape(section: Section, { proto, kind, words, flags, typed }: ShapeFields): void {
  const end = section.length + Size.Shape;
  const reps = typed?.spec.reps ?? [];
  const mask = (rep: string): bigint =>
    reps.reduce((bits, each, index) => (each === rep ? bits | (1n << BigInt(index)) : bits), 0n);
  for (const field of [proto, 0, 0]) writeWord(section, field);
  section.word(mask("int"));
  section.word(mask("double"));
  for (const field of [typed?.keys, 0, 0, 0]) writeWord(section, field);
  section.int16(reps.length);
  section.append([words, kind, 0, flags, 0, typed?.spec.capacity ?? 0]);
  while (section.length < end) section.byte(0);
}

export abstract class Unit {
  private readonly addresses = new Map<string, Address>();
  private readonly strings = new Map<string, StaticValue>();
  private readonly cells = new Map<StaticCell, Address>();
  private readonly shapes = new Map<ShapeSpec, Address>();
  private readonly owned = new Map<object, Address[]>();
  private readonly shared = new Map<string, Address>();
  private readonly texts: Section;
  protected readonly stringCells: Section;
  private readonly shapeCells: Section;
  private readonly wayTables: Section;

  constructor(
    readonly image: Image,
    private readonly target: Target,
    readonly instruments: Instruments = {},
  ) {
    // What is made on demand has sections of its own, since other data may be half written at the time.
    this.texts = image.addSection(".rodata.texts", "constant");
    this.stringCells = image.addSection(".data.strings", "writable");
    this.shapeCells = image.addSection(".data.shapes", "writable");
    this.wayTables = image.addSection(".bss.ways", "zeroed");
  }

  abstract atom(text: string): StaticValue;
  /** Shapes that are alike have one name. */
  protected abstract nameOfShape(description: string): string;
  /** As the user is shown it. */
  protected abstract displayPath(path: string): string;

  add(procedure: Procedure): void {
    tidy(procedure);
    this.target.add(procedure);
  }

  /** Of a symbol, here or in another object. */
  address(name: string): Address {
    return this.addresses.get(name) ?? remember(this.addresses, name, () => new Address(this.image.label(name)));
  }

  /** Names what `write` adds to the section. */
  define(name: string, section: Section, write: () => void): Label {
    const start = section.length;
    write();
    return section.define(this.image.label(name), start);
  }

  /** What `write` adds, with a zero of two bytes after it. */
  private text(write: (section: Section) => void): Address {
    const { texts } = this;
    const address = new Address(texts.start, texts.length);
    write(texts);
    texts.int16(0);
    texts.align(2);
    return address;
  }

  /** A string is written as UTF-8. */
  bytes(contents: Uint8Array | string): Address {
    return this.text((section) => section.append(typeof contents === "string" ? this.encode(contents) : contents));
  }

  protected abstract encode(text: string): Uint8Array;

  /** The first word of a static cell. Where the image moves, runtime/system/relocate.c corrects it. */
  header(shape: Address, kind: Kind, flags = 0): Address {
    return new Address(shape.label, shape.offset + (kind + (flags << 8)) * 2 ** 32);
  }

  writeString(text: string, isAtom: boolean): Address {
    const units = this.text((texts) => texts.appendUnits(text, isWide(text)));
    return this.writeStringCell(text, isAtom, units);
  }

  protected writeStringCell(text: string, isAtom: boolean, units: Address, section = this.stringCells): Address {
    const address = new Address(section.start, section.length);
    const flags = (isAtom ? Mark.Atom : 0) | (isWide(text) ? Mark.Wide : 0);
    writeWord(section, this.header(this.address("string_shape"), Kind.String, flags));
    section.int32(text.length);
    section.int32(isAtom ? stringHash(text) : 0);
    writeWord(section, units);
    return address;
  }

  /** See `SourceFile` in runtime/cell.h. */
  sourceText(text: string): [string: Address, packed?: Address] {
    return [this.writeString(text, false)];
  }

  string(text: string): StaticValue {
    return (
      this.strings.get(text) ??
      remember(this.strings, text, () => (isAtomText(text) ? this.atom(text) : this.writeString(text, false)))
    );
  }

  functionName(text: string): StaticValue {
    return this.string(text);
  }

  key(key: Key): StaticValue {
    return key.startsWith("\0") ? this.constant(constantOfKey(key)) : this.atom(key);
  }

  constant(value: Constant): StaticValue {
    if (value === undefined) return Word.Undefined;
    if (value === null) return Word.Null;
    if (typeof value === "boolean") return value ? Word.True : Word.False;
    if (typeof value === "number") return boxedNumber(value);
    if (typeof value === "string") return this.string(value);
    if (value.cell === "hole") return Word.Hole;
    return this.cells.get(value) ?? remember(this.cells, value, () => this.address(`${value.cell}_${value.name}`));
  }

  code(func: string): Address {
    return this.address(`code_${func}`);
  }

  /** Each object that uses a shape defines it, and the linker keeps one. */
  shape(spec: ShapeSpec): Address {
    return remember(this.shapes, spec, () => {
      const { keys, reps, capacity, owner, extras } = spec;
      const address = this.address(this.nameOfShape(JSON.stringify([keys, reps, capacity, owner, extras])));
      if (!address.label.section) this.writeTypedShape(address.label, spec);
      return address;
    });
  }

  private writeTypedShape(label: Label, spec: ShapeSpec): void {
    const section = this.shapeCells;
    const keys = new Address(section.start, section.length);
    for (const key of [...spec.keys, ...(spec.extras ?? [])]) writeWord(section, this.key(key));
    if (spec.extras) writeWord(section, 0);
    const flags = Mark.TypedShape | (spec.keys.some((key) => key.startsWith("\0")) ? Mark.IrregularShape : 0);
    const proto = spec.owner ? 0 : this.constant(OBJECT_PROTOTYPE);
    const fields = { proto, kind: Kind.Object, words: spec.capacity + 1, flags, typed: { spec, keys } };
    this.define(label.name, section, () => writeShape(section, fields)).isWeak = true;
  }

  private reserve(section: Section, bytes: number, alignment: number): Address {
    return new Address(section.start, section.reserve(bytes, alignment));
  }

  newCache(): Address {
    return this.reserve(this.image.zeroed, Size.Cache, Size.Cache);
  }

  /** One cache for all that ask the same question. */
  sharedCache(question: string): Address {
    return remember(this.shared, question, () => this.newCache());
  }

  /** Data that all the code which names `owner` shares. */
  perOwner(owner: object, write: () => Address[]): Address[] {
    return remember(this.owned, owner, write);
  }

  /**
   * See runtime/object/ways.h. Without the spare line, one shape's way in every table would fall in the same two sets
   * of the processor's cache.
   */
  newWays(): Address {
    return this.reserve(this.wayTables, Count.Ways * Size.Cache + CACHE_LINE, CACHE_LINE);
  }

  /** The caches for one use of a key. */
  ways(use: "get" | "set" | "define", key: Key): Address {
    return remember(this.shared, `${use} ${key}`, () => this.newWays());
  }

  /** See `Backoff` in runtime/ingot.h. */
  backoff(owner: string): Address {
    return remember(this.shared, `backoff ${owner}`, () => this.reserve(this.image.zeroed, Size.Backoff, Size.Backoff));
  }

  backoffWait(owner: string): Address {
    const { label, offset } = this.backoff(owner);
    return new Address(label, offset + Offset.BackoffWait);
  }

  /** See `ExitCounter` in runtime/control/stats.h. Exits with one reason on one line share it. */
  exitCounter(reason: string, source: Source, position: number): Address {
    const [path, { line }] = [this.displayPath(source.path), locate(source, position)];
    return remember(this.shared, JSON.stringify([reason, path, line]), () => {
      const section = this.shapeCells;
      const address = new Address(section.start, section.length);
      for (const field of [this.bytes(reason), this.bytes(path), line, 0, 0]) writeWord(section, field);
      return address;
    });
  }
}
