const { basename } = require("node:path");

process.send({
  script: basename(process.argv[1]),
  args: process.argv.slice(2),
  isMain: require.main === module,
  variables: Object.keys(process.env).filter((name) => /^(NODE_CHANNEL|INGOT_ENTRY|GREETING)/.test(name)),
});
process.on("message", (message, socket) => {
  if (message === "leave") process.exit(3);
  else if (socket) socket.end("answered by the child");
  else process.send(message);
});
