// Dates agree with Node in every field, form and zone, and on loosely written text.
import { attempt, below, digest, pick } from "./random.ts";

const anyTime = (): number => (below(2 ** 32) - 2 ** 31) * 4e6 + below(4e6);
const recentTime = (): number => 1.2e12 + below(2 ** 29) * 1000 + below(1000);
const SETTERS = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"];
const PIECES = ["2031", "-", "-", "07", "9", "31", "99", "0", "000123", "T", "t", ":", ":", "24", "00", ".", "5", "Z", "+", "0530", " ", " ", " ", "/", ",", "Jul", "december", "Wed", "GMT", "est", "pm", "AM", "(x)", ")", "12:30", "1/2/2003", "2031-07-09"];

function fields(date: any, zone: string): string {
  return [...SETTERS, "Day"].map((name) => date[`get${zone}${name}`]()).join();
}

function change(date: any, zone: string): number {
  const values = Array.from({ length: below(5) }, () => pick([below(3000), below(60), -below(400), 1.9]));
  return date[`set${zone}${pick(SETTERS)}`](...values);
}

process.env.TZ = "UTC";
digest("fields", 3000, () => fields(new Date(anyTime()), "UTC"));
digest("setters", 3000, () => change(new Date(pick([anyTime(), NaN])), "UTC"));
digest("forms", 1000, () => {
  const date = new Date(pick([anyTime, recentTime])());
  return [date, date.toISOString(), date.toUTCString(), Date.parse(date.toISOString()), Date.parse(`${date}`)];
});
digest("damaged timestamps", 5000, () => {
  const text = `${new Date(recentTime()).toISOString().slice(0, pick([19, 23]))}Z`;
  const at = below(text.length);
  return Date.parse(text.slice(0, at) + "023469 -:.tz"[below(12)] + text.slice(at + 1));
});
digest("loose text", 30000, () => Date.parse(Array.from({ length: 1 + below(9) }, () => pick(PIECES)).join("")));

for (const zone of ["America/New_York", "Europe/London", "Australia/Sydney", "Asia/Kolkata", "Asia/Shanghai", "America/Sao_Paulo"]) {
  process.env.TZ = zone;
  digest(zone, 500, () => {
    const date = new Date(recentTime());
    return [date, date.toLocaleString(), fields(date, ""), date.getTimezoneOffset(), Date.parse(date.toDateString())];
  });
  digest("  every half hour of a year", 17520, (round) => +new Date(2018, 0, 1, 0, 30 * round));
  console.log(`  ${new Date(1800, 6, 1)} ${new Date(1800, 6, 1).getTimezoneOffset()} ${new Date(2500, 6, 1)}`);
}

process.env.TZ = "America/Los_Angeles";
const moment = new Date("2031-07-09T07:05:03.250Z");
const formats: Intl.DateTimeFormatOptions[] = [
  {},
  { timeZone: "UTC", timeZoneName: "short" },
  { timeZone: "Asia/Tokyo", hour12: false },
  { weekday: "long", year: "numeric", month: "long", day: "numeric" },
  { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" },
  { year: "2-digit", month: "2-digit", day: "2-digit" },
  { month: "long", year: "numeric" },
  { weekday: "short" },
  { hour: "numeric", hour12: false },
  { minute: "numeric", second: "numeric", fractionalSecondDigits: 2 },
  { dateStyle: "full", timeStyle: "full" },
  { dateStyle: "medium", timeStyle: "long" },
  { dateStyle: "short" },
  { timeZone: "Nowhere/Land" },
];
for (const options of formats) {
  const methods = ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"] as const;
  console.log(methods.map((method) => attempt(() => moment[method]("en-US", options))).join(" | "));
}
console.log(attempt(() => new Date(NaN).toISOString()), attempt(() => Date.prototype.getTime.call({})));
console.log(Date.UTC(99), Date.UTC(275760, 8, 13, 0, 0, 0, 1), JSON.stringify([moment, new Date(NaN)]));
