// Which locales an executable carries, and which one it starts with.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { buildSource, execute, ingot, project } from "./support.js";

const ANY_LOCALE = `
  const format = new Intl.NumberFormat(process.argv[2]);
  console.log(format.resolvedOptions().locale, format.format(1234.5));`;
const NO_LOCALE = { LC_ALL: undefined, LC_MESSAGES: undefined, LANG: undefined };

const withAll = buildSource(ANY_LOCALE);

function output(executable, args = [], env = {}) {
  return execute(executable, args, { env: { ...NO_LOCALE, ...env } }).stdout;
}

test("the default locale follows the environment", () => {
  assert.equal(output(withAll), "en-US 1,234.5\n");
  assert.equal(output(withAll, [], { LANG: "C.UTF-8" }), "en-US 1,234.5\n");
  assert.equal(output(withAll, [], { LANG: "de_DE.UTF-8" }), "de-DE 1.234,5\n");
  assert.equal(output(withAll, [], { LANG: "de_DE.UTF-8", LC_ALL: "en_GB.UTF-8" }), "en-GB 1,234.5\n");
  assert.equal(output(withAll, ["tlh"], { LANG: "pt_BR" }), "pt-BR 1.234,5\n");
});

test("a program that spells its locales carries no others", () => {
  const english = buildSource('console.log(new Intl.NumberFormat("en-US").format(1234.5))');
  assert.equal(output(english, [], { LANG: "de_DE.UTF-8" }), "1,234.5\n");
  assert.ok(statSync(english).size < statSync(withAll).size - 40_000);
});

test("--locales leaves the languages that it names, and the rest fall back", () => {
  const narrowed = buildSource(ANY_LOCALE, ["--locales", "de,pt-PT"]);
  assert.equal(output(narrowed, ["de-AT"]), "de-AT 1\u00a0234,5\n");
  assert.equal(output(narrowed, ["pt-PT"]), "pt-PT 1234,5\n");
  assert.equal(output(narrowed, ["fr"]), "en-US 1,234.5\n");
  assert.equal(output(narrowed, [], { LANG: "fr_FR" }), "fr-FR 1,234.5\n");
});

test("Temporal brings what it needs, and writes ISO text in any locale", () => {
  const program = buildSource("console.log(`${Temporal.Duration.from({ days: 12 })}`, Temporal.Now.timeZoneId())", [
    "--opt=0",
  ]);
  assert.equal(output(program, [], { LANG: "ar_EG", TZ: "Africa/Cairo" }), "P12D Africa/Cairo\n");
});

test("--locales refuses a language for which there is no data", () => {
  const { status, stderr } = ingot(["build", "main.ts", "--locales", "xx"], { cwd: project({ "main.ts": "" }) });
  assert.equal(status, 1);
  assert.match(stderr, /--locales names "xx"/);
});
