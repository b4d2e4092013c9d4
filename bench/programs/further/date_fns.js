// Formats, parses and compares dates with date-fns.
import { addDays, addMonths, differenceInCalendarDays, format, formatDistance, parse, startOfWeek } from "date-fns";
import { mix, randomInt, repeat } from "./support/inputs.js";

const PATTERN = "yyyy-MM-dd HH:mm:ss";
const start = new Date(2020, 0, 1, 12);

repeat(30_000, () => {
  const date = addMonths(addDays(start, randomInt(3000)), randomInt(12));
  mix(format(startOfWeek(date), "EEEE, do MMMM yyyy"));
  mix(differenceInCalendarDays(parse(format(date, PATTERN), PATTERN, start), start));
  mix(formatDistance(date, start));
});
