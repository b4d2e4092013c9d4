// Times hashing, encryption, key derivation and compression, compiled and under Node.
//
//   node scripts/bench-crypto.js [--node PATH]
//
// Each figure is the least CPU time of five rounds. The two must agree on a checksum of each result.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "./bench/project.js";
import { parseArgs } from "node:util";

const PROGRAM = `
import { createCipheriv, createHash, createHmac, pbkdf2Sync, scryptSync } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";

const rows = Array.from({ length: 80_000 }, (_, id) => ({ id, name: "user " + ((id * 7919) % 10007), score: (id * id) % 9973 }));
const text = Buffer.from(JSON.stringify(rows));
const [megabyte, line, key, iv] = [2 ** 20, 100, 32, 12].map((length) => text.subarray(0, length));
const packed = gzipSync(text);

function seal(bytes) {
  const cipher = createCipheriv("aes-256-gcm", key, iv);
  cipher.update(bytes);
  cipher.final();
  return cipher.getAuthTag().toString("hex");
}

const jobs = {
  "SHA-256, 1 MB": [100, () => createHash("sha256").update(megabyte).digest("hex")],
  "SHA-256, 100 bytes": [50_000, () => createHash("sha256").update(line).digest("hex")],
  "HMAC, 100 bytes": [20_000, () => createHmac("sha256", key).update(line).digest("hex")],
  "AES-GCM, 1 MB": [100, () => seal(megabyte)],
  "AES-GCM, 100 bytes": [20_000, () => seal(line)],
  scrypt: [2, () => scryptSync("password", "salt", 32).toString("hex")],
  PBKDF2: [1, () => pbkdf2Sync("password", "salt", 200_000, 32, "sha256").toString("hex")],
  "gzip, 4 MB": [1, () => gzipSync(text).subarray(-8).toString("hex")],
  "gunzip, 4 MB": [10, () => gunzipSync(packed).subarray(-8).toString("hex")],
};

const results = Object.entries(jobs).map(([name, [count, job]]) => {
  let checksum;
  const rounds = Array.from({ length: 5 }, () => {
    const start = process.cpuUsage();
    for (let i = 0; i < count; i++) checksum = job();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / count;
  });
  return { name, checksum, microseconds: Math.min(...rounds) };
});
console.log(JSON.stringify(results));
`;

const { values: options } = parseArgs({ options: { node: { type: "string", default: process.execPath } } });
const folder = mkdtempSync(join(tmpdir(), "bench-crypto-"));
try {
  const [source, executable] = [join(folder, "main.mjs"), join(folder, "main")];
  writeFileSync(source, PROGRAM);
  compile(source, executable);
  const [ingot, node] = [execFileSync(executable), execFileSync(options.node, [source])].map((output) =>
    JSON.parse(output),
  );
  const rows = ingot.map(({ name, checksum, microseconds }, index) => {
    const other = node[index];
    assert.equal(checksum, other.checksum, name);
    const figures = {
      "ingot, µs": microseconds,
      "Node, µs": other.microseconds,
      ratio: microseconds / other.microseconds,
    };
    return [
      name,
      Object.fromEntries(Object.entries(figures).map(([title, value]) => [title, Number(value.toPrecision(3))])),
    ];
  });
  console.table(Object.fromEntries(rows));
} finally {
  rmSync(folder, { recursive: true });
}
