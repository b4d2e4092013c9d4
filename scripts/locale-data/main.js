// Packs CLDR into dist/locale-data.bin, unless that is up to date. src/driver/locale-data.ts describes the file.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { CLDR } from "./cldr.js";

const [OUTPUT, LICENSE, STAMP] = ["bin", "LICENSE", "stamp"].map((extension) => `dist/locale-data.${extension}`);

function digestOfInputs() {
  const scripts = readdirSync("scripts/locale-data").map((name) => `scripts/locale-data/${name}`);
  const hash = createHash("sha256");
  for (const path of [...scripts.toSorted(), "node_modules/cldr/package.json"]) hash.update(readFileSync(path));
  return hash.digest("hex");
}

/** The modules read CLDR as they load, so they are imported only when there is work. */
async function allBundles() {
  const { bundles, numberingSystems } = (await import("./sections.js")).packSections();
  return [
    ...bundles,
    ...(await import("./tables.js")).packTables(numberingSystems),
    ...(await import("./collations.js")).packCollations(),
  ];
}

function pack(bundles) {
  const packed = bundles.map(([, text]) => deflateRawSync(text, { level: 9 }));
  const index = bundles.map(([name, text], i) => [name, packed[i].length, Buffer.byteLength(text)]);
  return Buffer.concat([Buffer.from(`${JSON.stringify(index)}\n`), ...packed]);
}

const digest = digestOfInputs();
if (!existsSync(OUTPUT) || !existsSync(STAMP) || readFileSync(STAMP, "utf8") !== digest) {
  mkdirSync("dist", { recursive: true });
  writeFileSync(OUTPUT, pack(await allBundles()));
  copyFileSync(`${CLDR}/LICENSE`, LICENSE);
  writeFileSync(STAMP, digest);
}
