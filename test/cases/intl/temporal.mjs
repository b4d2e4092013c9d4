// Temporal's arithmetic across a change of the clocks, its calendars, and its objects in Intl.
// The output is Bun's, with the thin spaces that Node puts in a range.
const evening = Temporal.ZonedDateTime.from("2024-03-30T22:30[Europe/Berlin]");
console.log(`${evening.add({ days: 1 })} ${evening.add({ hours: 24 })} ${evening.getTimeZoneTransition("next")}`);
console.log(`${evening.until("2025-01-15T08:00[Europe/Berlin]", { largestUnit: "month" })} ${evening.withTimeZone("Asia/Kolkata")}`);

const day = Temporal.PlainDate.from({ year: 2024, month: 1, day: 31 });
console.log(`${day.add({ months: 1 })}`, day.dayOfWeek, day.weekOfYear, Temporal.PlainDate.compare(day, "2024-02-01"));
for (const calendar of ["hebrew", "chinese", "japanese", "islamic-umalqura"]) {
  const { era, year, monthCode, day: dayOfMonth } = day.withCalendar(calendar);
  console.log(calendar, era, year, monthCode, dayOfMonth);
}
console.log(Temporal.Duration.from("PT100M").round({ largestUnit: "hour" }).toLocaleString("en", { style: "long" }));
console.log(JSON.stringify(new Date(86_400_123).toTemporalInstant()), Temporal.Now.instant().epochMilliseconds > 0);

const format = new Intl.DateTimeFormat("de", { timeZone: "Asia/Tokyo" });
console.log(format.format(day), format.format(Temporal.PlainTime.from("09:05")), format.format(evening.toInstant()));
console.log(format.formatRange(day, day.add({ days: 3 })), day.toLocaleString("fr", { dateStyle: "full" }));
for (const misuse of [() => format.format(evening), () => Temporal.PlainDate.from("2023-02-30"), () => day < evening]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.name);
  }
}
