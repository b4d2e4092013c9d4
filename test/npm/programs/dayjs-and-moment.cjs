const dayjs = require("dayjs");
const moment = require("moment");
require("moment/locale/fr");

dayjs.extend(require("dayjs/plugin/utc"));
dayjs.extend(require("dayjs/plugin/relativeTime"));
const leap = dayjs.utc("2024-02-29T12:30:00Z");
console.log(
  leap.add(1, "year").format("ddd D MMM YYYY HH:mm"),
  leap.from(leap.add(40, "day")),
  leap.endOf("month").toJSON(),
);
const start = moment.utc("31/01/2024 08:15", "DD/MM/YYYY HH:mm");
console.log(start.clone().add(1, "month").format("LLLL"), start.isoWeek(), moment.duration("P1DT5H").humanize());
console.log(start.locale("en").utcOffset(330).format(), moment("2024-13-01", "YYYY-MM-DD", true).isValid());
