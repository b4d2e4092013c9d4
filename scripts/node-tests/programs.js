// Makes the programs that run Node's tests. Many tests share an executable, whose first argument names one.
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// Tests skip themselves unless the runtime claims OpenSSL and ICU. A module whose await never ends must fail.
const PREAMBLE = `
process.versions.openssl ??= "3.5.0";
try { process.config.variables.v8_enable_i18n_support ??= 1; } catch {}
function settle(promise) {
  const unsettled = (code) => void (process.exitCode = code || 13);
  process.on("exit", unsettled);
  promise.then(() => process.off("exit", unsettled));
}
switch (process.argv.splice(2)[0]) {`;

export function writeEntry(folder, names, scratch) {
  const cases = names.map((name) => {
    const path = JSON.stringify(join(folder, name));
    return `case "${name}": ${name.endsWith(".mjs") ? `settle(import(${path}))` : `require(${path})`}; break;`;
  });
  const entry = join(mkdtempSync(join(scratch, "entry-")), "main.cjs");
  writeFileSync(entry, [PREAMBLE, ...cases, "default: process.exit(2); }"].join("\n"));
  return entry;
}

/** Gives each test a `command`, or the compiler's `refusal`. A refused build is split until the culprit is alone. */
export function compileTests(folder, names, scratch) {
  const entry = writeEntry(folder, names, scratch);
  const executable = `${entry}.out`;
  const words = ["dist/cli.js", "build", entry, "-o", executable, "--opt=0"];
  const { status, stderr } = spawnSync(process.execPath, words, { encoding: "utf8", maxBuffer: 1 << 26 });
  if (status === 0) return names.map((name) => ({ name, command: [executable, name] }));

  const refusal = /^.*error: .*/m.exec(stderr)?.[0] ?? stderr;
  if (names.length === 1) return [{ name: names[0], refusal }];
  if (refusal.includes("stdlib/")) throw new Error(stderr);
  const culprit = names.find((name) => refusal.includes(name));
  const suspects = culprit ? [culprit] : names.slice(names.length >> 1);
  const others = names.filter((name) => !suspects.includes(name));
  return [suspects, others].flatMap((part) => compileTests(folder, part, scratch));
}
