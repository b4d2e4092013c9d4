import minimist from "minimist";
import parse from "yargs-parser";

const args = ["-xn5", "--dry-run", "--no-color", "--db.port=80", "--tag", "a", "--tag", "b", "file", "--", "-z"];
console.log(minimist(args, { alias: { n: "count" } }), parse(args, { array: ["tag"], default: { level: 2 } }));
