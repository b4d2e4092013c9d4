// Date.parse. It reads the ISO form (ECMA-262, 21.4.1.32) as far as that goes, and the rest by the loose rules that V8
// keeps for the web: numbers fill the time if a colon leads to them, and otherwise the date.
import { MS_PER_MINUTE, startOfDay, timeClip } from "./calendar.ts";
import { MAX_NUMBER_DIGITS, Scanner, Token } from "./scanner.ts";
import { fromLocal } from "./zone.ts";

type Words = Record<string, int | undefined>;

const MONTH_NUMBERS = {
  __proto__: null,
  jan: 1,
  feb: 2,
  mar: 3,
  apr: 4,
  may: 5,
  jun: 6,
  jul: 7,
  aug: 8,
  sep: 9,
  oct: 10,
  nov: 11,
  dec: 12,
} as unknown as Words;

/** Hours west of Greenwich. */
const ZONE_HOURS = {
  __proto__: null,
  z: 0,
  ut: 0,
  utc: 0,
  gmt: 0,
  edt: 4,
  est: 5,
  cdt: 5,
  cst: 6,
  mdt: 6,
  mst: 7,
  pdt: 7,
  pst: 8,
} as unknown as Words;

const NONE = -1;
const DATE_FIELDS = 3;
const CLOCK_FIELDS = 4;

function fieldOr(fields: int[], index: int, fallback: int): int {
  return index < fields.length ? fields[index] : fallback;
}

function isDayOfMonth(value: int): boolean {
  return value >= 1 && value <= 31;
}

/** A method that gives a boolean gives false when the text is no date. */
class DateReader {
  private readonly scanner: Scanner;
  private readonly date: int[] = [];
  private readonly clock: int[] = [];
  private isIso = false;
  private hasNumber = false;
  private namedMonth: int = NONE;
  /** 0 for AM and 12 for PM. */
  private halfDay: int = NONE;
  /** 0 for local time. */
  private zoneSign: int = 0;
  private zoneHours: int = NONE;
  private zoneMinutes: int = NONE;

  constructor(text: string) {
    this.scanner = new Scanner(text);
  }

  read(): number {
    const { scanner } = this;
    if (this.readIsoDate()) {
      if (scanner.is(Token.End)) this.setZone(1, 0, 0);
      else if (!scanner.skip("t")) return this.readLoosely();
      else if (!this.readIsoClock() || !this.readIsoZone() || !scanner.is(Token.End)) return NaN;
      this.isIso = true;
    }
    return this.readLoosely();
  }

  private setZone(sign: int, hours: int, minutes: int): void {
    this.zoneSign = sign;
    this.zoneHours = hours;
    this.zoneMinutes = minutes;
  }

  private takeSign(): int {
    const sign = this.scanner.spelling === "-" ? -1 : 1;
    this.scanner.advance();
    return sign;
  }

  private takeMilliseconds(): int {
    const length = this.scanner.length < MAX_NUMBER_DIGITS ? this.scanner.length : MAX_NUMBER_DIGITS;
    return ((this.scanner.takeNumber() * 1000) / 10 ** length) | 0;
  }

  /** Here false only means that the loose rules take over. */
  private readIsoDate(): boolean {
    const { scanner, date } = this;
    const sign = scanner.isSign() ? this.takeSign() : 0;
    const year = scanner.takeField(sign === 0 ? 4 : 6, 0, 999_999);
    if (year === NONE || (sign < 0 && year === 0)) return false;
    $append(date, sign < 0 ? -year : year);
    this.hasNumber = true;
    while (date.length < DATE_FIELDS && scanner.skip("-")) {
      const field = scanner.takeField(2, 1, date.length === 1 ? 12 : 31);
      if (field === NONE) return false;
      $append(date, field);
    }
    return true;
  }

  private readIsoClock(): boolean {
    const { scanner, clock } = this;
    do {
      const field = scanner.takeField(2, 0, 59);
      if (field === NONE) return false;
      $append(clock, field);
    } while (clock.length < 3 && scanner.skip(":"));
    if (clock.length < 3 || !scanner.skip(".")) return clock.length > 1;
    if (!scanner.is(Token.Number) || (clock[0] === 24 && scanner.value > 0)) return false;
    $append(clock, this.takeMilliseconds());
    return true;
  }

  private readIsoZone(): boolean {
    const { scanner } = this;
    if (!scanner.isSign()) {
      if (scanner.skip("z")) this.setZone(1, 0, 0);
      return true;
    }
    const sign = this.takeSign();
    const packed = scanner.takeField(4, 0, 2359);
    if (packed !== NONE) this.setZone(sign, (packed / 100) | 0, packed % 100);
    else this.setZone(sign, scanner.takeField(2, 0, 23), scanner.skip(":") ? scanner.takeField(2, 0, 59) : NONE);
    return this.zoneHours !== NONE && this.zoneMinutes !== NONE && this.zoneMinutes < 60;
  }

  private readLoosely(): number {
    while (!this.scanner.is(Token.End)) if (!this.readLooseToken()) return NaN;
    const time = this.dateValue() + this.clockValue();
    if (this.zoneSign === 0) return timeClip(fromLocal(time));
    const minutes = this.zoneHours * 60 + (this.zoneMinutes === NONE ? 0 : this.zoneMinutes);
    return timeClip(time - this.zoneSign * minutes * MS_PER_MINUTE);
  }

  private readLooseToken(): boolean {
    const { scanner } = this;
    if (scanner.is(Token.Number)) return this.readNumber();
    if (scanner.is(Token.Word)) return this.readWord();
    const isUtc = this.zoneHours === 0 && this.zoneMinutes === 0;
    if (scanner.isSign() && (isUtc || this.clock.length > 0)) return this.readOffset();
    if (this.hasNumber && (scanner.isSign() || scanner.spelling === ")")) return false;
    scanner.advance();
    return true;
  }

  private clockExpects(value: int): boolean {
    const count = this.clock.length;
    return count === 1 || count === 2 ? value < 60 : count === 3 && value < 1000;
  }

  private endClock(value: int): void {
    if (this.clock.length < CLOCK_FIELDS) $append(this.clock, value);
    while (this.clock.length < CLOCK_FIELDS) $append(this.clock, 0);
  }

  private readNumber(): boolean {
    const { scanner, clock } = this;
    const value = scanner.takeNumber();
    this.hasNumber = true;
    if (scanner.skip(":")) {
      $append(clock, value);
      if (scanner.skip(":")) {
        $append(clock, 0);
        return clock.length === 2;
      }
      scanner.skip(".");
      return clock.length <= CLOCK_FIELDS;
    }
    if (scanner.skip(".") && this.clockExpects(value)) {
      $append(clock, value);
      if (!scanner.is(Token.Number)) return false;
      this.endClock(this.takeMilliseconds());
    } else if (this.zoneHours !== NONE && this.zoneMinutes === NONE && value < 60) {
      this.zoneMinutes = value;
    } else if (this.clockExpects(value)) {
      this.endClock(value);
      return scanner.is(Token.End) || scanner.is(Token.Space) || scanner.spelling === "z" || scanner.isSign();
    } else {
      $append(this.date, value);
      scanner.skip("-");
    }
    return this.date.length <= DATE_FIELDS;
  }

  private readWord(): boolean {
    const { scanner } = this;
    const { spelling, length } = scanner;
    const month = MONTH_NUMBERS[spelling];
    const hoursWest = length <= 3 ? ZONE_HOURS[spelling] : undefined;
    scanner.advance();
    if ((spelling === "am" || spelling === "pm") && this.clock.length > 0) {
      this.halfDay = spelling === "am" ? 0 : 12;
    } else if (month !== undefined) {
      this.namedMonth = month;
      scanner.skip("-");
    } else if (hoursWest !== undefined && this.hasNumber) {
      this.setZone(-1, hoursWest, 0);
    } else {
      // Any word may come first, such as the day of the week.
      return !this.hasNumber && !scanner.is(Token.Number);
    }
    return true;
  }

  private readOffset(): boolean {
    const { scanner } = this;
    const sign = this.takeSign();
    const length = scanner.is(Token.Number) ? scanner.length : 0;
    const value = length > 0 ? scanner.takeNumber() : 0;
    this.hasNumber = true;
    if (scanner.spelling === ":") this.setZone(sign, value, NONE);
    else if (length === 1 || length === 2) this.setZone(sign, value, 0);
    else if (length === 3 || length === 4) this.setZone(sign, (value / 100) | 0, value % 100);
    else return false;
    return true;
  }

  /** A number that cannot be a day is the year; otherwise the order is the American one. */
  private dateValue(): number {
    if (this.date.length === 0) return NaN;
    const first = this.date[0];
    const second = fieldOr(this.date, 1, 1);
    const third = fieldOr(this.date, 2, 1);
    const yearLeads = this.isIso || !isDayOfMonth(first);
    const isNamed = this.namedMonth !== NONE;
    let year = yearLeads ? first : isNamed ? second : third;
    const month = isNamed ? this.namedMonth : yearLeads ? second : first;
    const day = isNamed ? (yearLeads ? second : first) : yearLeads ? third : second;
    if (!this.isIso && year >= 0 && year < 100) year += year < 50 ? 2000 : 1900;
    return month >= 1 && month <= 12 && isDayOfMonth(day) ? startOfDay(year, month - 1, day) : NaN;
  }

  private clockValue(): number {
    this.endClock(0);
    const { clock, halfDay } = this;
    if (halfDay !== NONE && clock[0] > 12) return NaN;
    const hours = halfDay === NONE ? clock[0] : (clock[0] % 12) + halfDay;
    const withinHour = $makeTime(0, clock[1], clock[2], clock[3]);
    const isValid = hours === 24 ? withinHour === 0 : hours < 24 && clock[1] < 60 && clock[2] < 60 && clock[3] < 1000;
    return isValid ? $makeTime(hours, 0, 0, withinHour) : NaN;
  }
}

/** NONE unless the text has digits from `from` to `to`, and then `terminator`. @fast */
function fixedField(text: string, from: int, to: int, terminator: string): int {
  let value: int = 0;
  for (let at: int = from; at < to; at++) {
    const digit = $stringUnit(text, at) - 0x30;
    if (digit < 0 || digit > 9) return NONE;
    value = value * 10 + digit;
  }
  return $stringUnit(text, to) === $stringUnit(terminator, 0) ? value : NONE;
}

/** Most dates come from `toISOString`, with or without its milliseconds, and need no tokens. Otherwise undefined. */
function parseTimestamp(text: string): number | undefined {
  const hasFraction = text.length === 24;
  if (!hasFraction && text.length !== 20) return undefined;
  const year = fixedField(text, 0, 4, "-");
  const month = fixedField(text, 5, 7, "-");
  const day = fixedField(text, 8, 10, "T");
  const hours = fixedField(text, 11, 13, ":");
  const minutes = fixedField(text, 14, 16, ":");
  const seconds = fixedField(text, 17, 19, hasFraction ? "." : "Z");
  const milliseconds = hasFraction ? fixedField(text, 20, 23, "Z") : 0;
  if ((year | hours | minutes | seconds | milliseconds) < 0 || hours > 23 || minutes > 59 || seconds > 59)
    return undefined;
  if (month < 1 || month > 12 || !isDayOfMonth(day)) return undefined;
  return startOfDay(year, month - 1, day) + $makeTime(hours, minutes, seconds, milliseconds);
}

export function parseDate(text: string): number {
  return parseTimestamp(text) ?? new DateReader(text).read();
}
