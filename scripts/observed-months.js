// Writes scripts/locale-data/observed-months.txt. Run it from the project's root, with the Node that ingot is to agree with.
//
// These calendars follow the sky or a decree, and so have no formula. CLDR does not list their months, so they are read
// off that Node's ICU. stdlib/web/intl/date/listed-calendar.ts describes a year's marks.
import { writeFileSync } from "node:fs";

const DAY = 86_400_000;
/** The first day of a year, and how many years follow. */
const SPANS = {
  chinese: [Date.UTC(1899, 1, 10), 203],
  dangi: [Date.UTC(1899, 1, 10), 203],
  islamic: [Date.UTC(1882, 10, 12), 301],
  "islamic-umalqura": [Date.UTC(1882, 10, 12), 301],
};

function listMonths(calendar, [roughStart, yearCount]) {
  const format = new Intl.DateTimeFormat("en", { calendar, timeZone: "UTC", dateStyle: "short" });
  const dateOf = (day) => Object.fromEntries(format.formatToParts(day * DAY).map(({ type, value }) => [type, value]));
  const startOfMonth = (day) => day - dateOf(day).day + 1;
  const firstDay = startOfMonth(roughStart / DAY + 10);
  const years = [];
  for (let start = firstDay; ;) {
    const { month, day } = dateOf(start + 10);
    if (month === "1" && years.length === yearCount) return { firstDay, years };
    if (month === "1") years.push("");
    const next = startOfMonth(start + 40 + (11 - day));
    years[years.length - 1] += (/^\d+$/.test(month) ? "0123" : "abcd")[next - start - 28];
    start = next;
  }
}

const rows = Object.entries(SPANS).map(([calendar, span]) => {
  const { firstDay, years } = listMonths(calendar, span);
  return `${calendar} ${firstDay} ${years.join(" ")}\n`;
});
writeFileSync("scripts/locale-data/observed-months.txt", rows.join(""));
