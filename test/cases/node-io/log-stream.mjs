// fs.Utf8Stream gathers writes, survives short and refused ones, and can move to another file.
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folder = fs.mkdtempSync(join(tmpdir(), "log-stream-"));
for (const sync of [false, true]) {
  const [first, second] = ["first", "second"].map((name) => join(folder, `${sync}`, name));
  const log = new fs.Utf8Stream({ dest: first, sync, mkdir: true, minLength: 10, maxLength: 20 });
  log.on("drop", (text) => console.log("dropped", text.length));
  await once(log, "ready");
  log.write("één\n");
  log.write("x".repeat(30));
  console.log(JSON.stringify(fs.readFileSync(first, "utf8")));
  await new Promise((resolve) => log.flush(resolve));
  log.reopen(second);
  log.write("twee\n");
  log.end();
  await once(log, "close");
  console.log([first, second].map((file) => fs.readFileSync(file, "utf8")), log.file === second, log.sync);
}

const written = [];
let isBusy = true;
const writeSync = (_, text) => {
  if (isBusy) {
    isBusy = false;
    throw Object.assign(new Error("busy"), { code: "EAGAIN" });
  }
  written.push(text);
  return Math.min(4, Buffer.byteLength(text));
};
new fs.Utf8Stream({ fd: 1, sync: true, fs: { writeSync } }).write("ab€cd€");
console.log(written);
fs.rmSync(folder, { recursive: true });
