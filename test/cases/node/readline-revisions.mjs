// Undoing, redoing and pasting in the line editor.
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";

const input = new PassThrough();
const editor = createInterface({ input, output: new PassThrough(), terminal: true });
const [UNDO, REDO, CUT_LEFT, PASTE, EARLIER] = ["\x1f", "\x1e", "\x15", "\x19", "\x1by"];
for (const keys of ["one", CUT_LEFT, "two", CUT_LEFT, "x", PASTE, EARLIER, EARLIER, "y", EARLIER, CUT_LEFT, UNDO, UNDO, REDO, REDO, "\r", UNDO]) {
  for (const key of keys === EARLIER ? [keys] : keys) input.emit("data", key);
  console.log(JSON.stringify(keys), editor.line, editor.cursor);
}
editor.close();
