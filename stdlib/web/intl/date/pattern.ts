// Date patterns such as "d MMM 'at' HH:mm" (UTS #35, part 4, section 8). A **skeleton** is a pattern's fields alone.

/** From the largest to the smallest. */
export const FIELDS = [
  "era",
  "year",
  "month",
  "weekday",
  "day",
  "dayPeriod",
  "hour",
  "minute",
  "second",
  "fractionalSecond",
  "timeZoneName",
];
const LETTERS = ["G", "yYurU", "ML", "Ece", "d", "abB", "hHkK", "m", "s", "S", "zvOZ"];

export const Field = {
  Era: 0,
  Year: 1,
  Month: 2,
  Weekday: 3,
  Day: 4,
  DayPeriod: 5,
  Hour: 6,
  Minute: 7,
  Second: 8,
  Fraction: 9,
  Zone: 10,
};

/** A run of one letter, or the text between two, which has the field -1. */
export interface Token {
  readonly field: int;
  readonly text: string;
}

const TOKEN = /([a-zA-Z])\1*|(?:'[^']*'|[^a-zA-Z'])+/g;

export function fieldOf(letter: string): int {
  return LETTERS.findIndex((letters) => letters.includes(letter));
}

/** The text between fields keeps its quotes. */
export function tokensOf(pattern: string): Token[] {
  return (pattern.match(TOKEN) ?? []).map((text) => ({ field: fieldOf(text[0]), text }));
}

export function unquote(text: string): string {
  return text.replace(/'(')|'/g, "$1");
}

export function mapFields(pattern: string, replace: (text: string, field: int) => string): string {
  return tokensOf(pattern)
    .map(({ field, text }) => (field < 0 ? text : replace(text, field)))
    .join("");
}

/** Each field's run of letters, or "". */
export function fieldsIn(pattern: string): string[] {
  const runs = FIELDS.map(() => "");
  for (const { field, text } of tokensOf(pattern)) if (field >= 0) runs[field] ||= text;
  return runs;
}
