// How Intl.DateTimeFormat hands Temporal's objects over to the code that knows them, without linking that code.

/** What Temporal has in place of Intl.DateTimeFormat. */
export interface TemporalFormat {
  format(value: unknown): string;
  formatToParts(value: unknown): object[];
  formatRange(start: unknown, end: unknown): string;
  formatRangeToParts(start: unknown, end: unknown): object[];
}

interface TemporalSupport {
  isValue(value: unknown): boolean;
  newFormat(locale: string, options: object): TemporalFormat;
}

/** Until Temporal has loaded, none of its objects can exist. */
let support: TemporalSupport | undefined;

export function supportTemporal(given: TemporalSupport): void {
  support = given;
}

export function isTemporalValue(value: unknown): boolean {
  return support !== undefined && support.isValue(value);
}

export function newTemporalFormat(locale: string, options: object): TemporalFormat {
  return support!.newFormat(locale, options);
}
