// The months of the calendars that follow the sky or a decree, and so have no formula. CLDR does not list them, so
// they are read off the ICU of the Node that runs this. stdlib/web/intl/date/listed-calendar.ts describes the format.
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

export function packObservedMonths() {
  const lists = Object.entries(SPANS).map(([calendar, span]) => [calendar, listMonths(calendar, span)]);
  return [["observedMonths", JSON.stringify(Object.fromEntries(lists))]];
}
