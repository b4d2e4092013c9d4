// stdin: stdin.ts
import { stdin } from "node:process";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

const lines = await Array.fromAsync(createInterface({ input: process.stdin }));
console.log(lines[0], lines.length, stdin === process.stdin, stdin instanceof Readable);
