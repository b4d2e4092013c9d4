import { once } from "node:events";
import { clearLine, createInterface, cursorTo, emitKeypressEvents } from "node:readline";
import * as promises from "node:readline/promises";
import { PassThrough, Readable } from "node:stream";

const euro = Buffer.from("€");
const chunks = ["one\r", "\ntwo\rthr", "ee\n\n", euro.subarray(0, 1), euro.subarray(1), "\u2028last"];
console.log(await Array.fromAsync(createInterface({ input: Readable.from(chunks), crlfDelay: Infinity })));

let [produced, consumed, lead] = [0, 0, 0];
const endless = new Readable({
  read() {
    produced += 1000;
    setImmediate(() => this.push("line\n".repeat(1000)));
  },
});
for await (const _ of createInterface({ input: endless })) {
  lead = Math.max(lead, produced - consumed);
  if (++consumed % 100 === 0) await new Promise(setImmediate);
  if (consumed === 50000) break;
}
endless.destroy();
console.log("holds back", lead < 30000);

const input = new PassThrough();
const asker = promises.createInterface({ input, output: process.stdout });
setImmediate(() => input.write("Ada\n"));
console.log(await asker.question("Name? "));
const impatient = new AbortController();
setImmediate(() => impatient.abort());
await asker.question("Never? ", { signal: impatient.signal }).catch((error) => console.log(error.code));
asker.close();
await asker.question("Closed? ").catch((error) => console.log(error.code));

const keyboard = new PassThrough();
const screen = new PassThrough({ encoding: "utf8" });
const completer = (line: string) => [["commit", "config"].filter((word) => word.startsWith(line)), line];
const editor = createInterface({ input: keyboard, output: screen, terminal: true, completer });
editor.on("line", (line) => console.log("edited", line));
for (const keys of ["helo\x1b[Dl\r", "one two\x17three\x01>\r\n", "\x1b[A\x1b[A\x7f!\r", "com", "\t", "\r", "\x04"]) {
  setImmediate(() => keyboard.write(keys));
  await once(keyboard, "data");
}
console.log((editor as any).history, (editor as any).closed);

const raw = new PassThrough();
emitKeypressEvents(raw);
raw.on("keypress", (text, key) => console.log(JSON.stringify([text, key])));
raw.write("A\x03\x1b[1;5C\x1b[3~\x1bb😀");
screen.read();
cursorTo(screen, 1, 2);
clearLine(screen, -1);
console.log([screen.read()]);
