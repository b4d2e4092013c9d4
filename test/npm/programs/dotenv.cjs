const { rmSync, writeFileSync } = require("node:fs");
const dotenv = require("dotenv");

writeFileSync("sample.env", "# settings\nexport GREETING=\"two\\nlines\"\nRAW='a#b' # note\nEMPTY=\n");
console.log(dotenv.config({ path: "sample.env", quiet: true }).parsed, process.env.RAW);
rmSync("sample.env");
