// Each option that is honoured gives what ICU gives, and invalid ones the same kind of error.
function show(produce) {
  try {
    return produce();
  } catch (error) {
    return error.name;
  }
}

const modes = ["ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven"];
for (const roundingMode of modes) {
  const { format } = new Intl.NumberFormat("en", { maximumFractionDigits: 1, roundingMode });
  console.log(roundingMode, [0.25, 0.35, -0.25, 0.251, 0.001, -0.001, 0.05, 9.95, 0, 12].map(format).join(" "));
}
const money = { style: "currency", currency: "USD" };
for (const options of [
  { ...money, currencySign: "accounting" },
  { ...money, trailingZeroDisplay: "stripIfInteger" },
  { ...money, currency: "XAF" },
  { ...money, currencyDisplay: "code" },
  { style: "percent" },
  { style: "nonsense" },
  { signDisplay: "sometimes" },
]) {
  const values = [-1234.5, 20, "0.00105", "-12345678901234567890.125", "1e21", " 0x10 ", "-0"];
  console.log(show(() => values.map(new Intl.NumberFormat("en-US", options).format).join(" ")));
}
console.log((1234.5).toLocaleString("en-GB"), (12n ** 9n).toLocaleString([]), show(() => (1).toLocaleString("en_US")));
console.log("ä".localeCompare("z", "de"), "a".localeCompare("B", ["en-GB"]), "i".toLocaleUpperCase("de"));

const zones = ["america/new_york", "Europe/Dublin", "Asia/Calcutta", "Australia/Lord_Howe", "America/Sao_Paulo", "+05:45", "-08", "Mars/Olympus"];
const times = ["1880-06-01", "1975-03-01", "2024-03-10T07:00Z", "2024-03-10T06:59Z", "2071-07-01", "2500-03-20", "9999-10-31"];
for (const timeZone of zones) {
  const options = { timeZone, dateStyle: "short", timeStyle: "medium", hourCycle: "h23" };
  console.log(show(() => times.map((time) => new Date(time).toLocaleString("en-US", options)).join(" | ")));
}
const day = new Date("2024-07-01T12:00Z");
for (const timeZone of ["America/Los_Angeles", "Europe/Berlin", "Asia/Tokyo", "UTC"]) {
  const styles = ["short", "long", "shortOffset", "longOffset"];
  console.log(styles.map((timeZoneName) => day.toLocaleDateString("en", { timeZone, timeZoneName })).join(" | "));
}
console.log(show(() => day.toLocaleString("en", { dateStyle: "short", hour: "numeric" })), show(() => new Intl.DateTimeFormat().format(NaN)));
