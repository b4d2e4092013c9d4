// Makes process.stdout and process.stderr instances of Writable, in a program that has streams anyway.
// Their own methods and state stand in front of all of Writable's.
import { OutputPrototype } from "../../host/process/output-stream.ts";
import { upgradeStreams } from "../../host/process/stdio.ts";
import { Writable } from "./writable.ts";

upgradeStreams((output) => {
  Object.setPrototypeOf(OutputPrototype, Writable.prototype);
  Writable.call(output as unknown as Writable);
});
