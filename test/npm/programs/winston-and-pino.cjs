const pino = require("pino");
const { createLogger, format, transports } = require("winston");

const logger = createLogger({
  level: "info",
  format: format.combine(format.errors(), format.splat(), format.json()),
  transports: [new transports.Console()],
});
logger.info("%d files", 3, { where: "here" });
logger.debug("hidden");
logger.child({ job: 7 }).warn("slow");

const fast = pino({ base: null, timestamp: false, redact: ["user.password"] }, pino.destination({ sync: true }));
fast.child({ job: 8 }).info({ user: { name: "é", password: "secret" } }, "hello %s", "there");
