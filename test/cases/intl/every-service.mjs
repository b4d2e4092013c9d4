// Each of Intl's classes, in locales with different scripts, digits, calendars and plural rules.
const LOCALES = ["en-IN", "de-CH", "fr", "pl", "ru", "ar-EG", "he", "fa", "hi", "th", "ja", "ko", "zh-TW"];
const moment = Date.UTC(2024, 6, 9, 15, 4, 5, 678);
const later = Date.UTC(2024, 7, 2, 8, 30);
const timeZone = "America/New_York";

function attempt(produce) {
  try {
    return produce();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

function table(title, rows, produce) {
  console.log(`# ${title}`);
  for (const locale of LOCALES) console.log(locale, rows.map((row) => attempt(() => produce(locale, row))).join(" | "));
}

const numberOptions = [
  {},
  { style: "percent", signDisplay: "always" },
  { style: "currency", currency: "EUR", currencySign: "accounting" },
  { style: "currency", currency: "JPY", currencyDisplay: "name" },
  { style: "unit", unit: "kilometer-per-hour", unitDisplay: "long" },
  { notation: "compact", compactDisplay: "long" },
  { notation: "engineering", maximumSignificantDigits: 4 },
];
table("numbers", numberOptions, (locale, options) => (-1234567.891).toLocaleString(locale, options));
table("number ranges", numberOptions, (locale, options) => new Intl.NumberFormat(locale, options).formatRange(3, 5000));

const dateOptions = [
  {},
  { dateStyle: "full", timeStyle: "full" },
  { dateStyle: "medium", timeStyle: "short", hour12: false },
  { month: "long", year: "numeric" },
  { weekday: "short", hour: "numeric", minute: "2-digit", timeZoneName: "longGeneric" },
  { hour: "numeric", dayPeriod: "long", hour12: true },
  { minute: "2-digit", second: "2-digit", fractionalSecondDigits: 2 },
];
const dateFormat = (locale, options) => new Intl.DateTimeFormat(locale, { timeZone, ...options });
table("dates", dateOptions, (locale, options) => dateFormat(locale, options).format(moment));
table("date ranges", dateOptions.slice(0, 4), (locale, options) => dateFormat(locale, options).formatRange(moment, later));
// Node leaves the month's name out in the ISO calendar.
for (const calendar of Intl.supportedValuesOf("calendar").filter((name) => name !== "iso8601"))
  console.log(calendar, dateFormat("en", { calendar, dateStyle: "long" }).format(moment));

table("plurals", [0, 1, 2, 5, 22, 1.5], (locale, count) =>
  ["cardinal", "ordinal"].map((type) => new Intl.PluralRules(locale, { type }).select(count)),
);
table("relative times", [-1, 2, -25], (locale, count) =>
  new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(count, "day"),
);
table("lists", ["conjunction", "disjunction", "unit"], (locale, type) =>
  new Intl.ListFormat(locale, { type }).format(["A", "B", "C"]),
);
const codes = { language: "pt-BR", region: "CI", script: "Cyrl", currency: "CHF", calendar: "hebrew", dateTimeField: "era" };
table("names", Object.keys(codes), (locale, type) => new Intl.DisplayNames(locale, { type }).of(codes[type]));
table("durations", ["long", "narrow", "digital"], (locale, style) =>
  new Intl.DurationFormat(locale, { style }).format({ days: 2, hours: 1, minutes: 5, seconds: 7, milliseconds: 80 }),
);

const words = ["zebra", "Äpfel", "apple", "chata", "hrad", "ñu", "nube", "Öl", "ılık", "item10", "item9", "Ёж", "中", "安", "あ"];
for (const locale of ["en", "de-u-co-phonebk", "sv", "cs", "es", "tr", "da-u-kn", "ru", "zh", "zh-u-co-stroke", "ja"])
  console.log(locale, words.toSorted(new Intl.Collator(locale).compare).join(" "));
console.log("I".toLocaleLowerCase("tr"), "άδεια".toLocaleUpperCase("el"), "Ì".toLocaleLowerCase("lt").length);

const text = "Mr. O'Neil paid $3.50 👨‍👩‍👧. Didn't he? Yes!";
for (const granularity of ["grapheme", "word", "sentence"])
  console.log(Array.from(new Intl.Segmenter("en", { granularity }).segment(text), ({ segment }) => segment).join("/"));

for (const tag of ["zh-Hant", "en-Shaw", "und-RS", "IW-u-ca-islamicc", "sh", "en_US"])
  console.log(attempt(() => `${new Intl.Locale(tag)} ${new Intl.Locale(tag).maximize()} ${new Intl.Locale(tag).minimize()}`));
console.log(new Intl.Locale("ar-EG").getWeekInfo(), new Intl.Locale("ar-EG").getTextInfo());
console.log(dateFormat("ja-JP-u-ca-japanese", { timeStyle: "short", hour12: true }).resolvedOptions());
console.log(new Intl.NumberFormat("de", { style: "currency", currency: "USD" }).formatToParts(-1234.5));
console.log(dateFormat("en", { dateStyle: "medium", timeStyle: "short" }).formatRangeToParts(moment, moment + 3_600_000));
