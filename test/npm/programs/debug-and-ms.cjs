process.env.DEBUG_HIDE_DATE = "1";
const debug = require("debug");
const ms = require("ms");

debug.log = console.log;
debug.enable("app:*,-app:quiet");
debug("app:db")("query %s gave %o in %d", "q1", { rows: [1, 2] }, 3);
debug("app:quiet")("hidden");
debug("app:web").extend("route")("%O", new Map([["a", 1]]));
console.log(ms("2.5 hrs"), ms(90_000), ms(172_800_000, { long: true }), debug.disable());
