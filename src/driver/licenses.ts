// `--licenses`: the notices of ingot's runtime and of each package that went into an executable.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ROOT } from "./installation.ts";
import { LOCALE_DATA_LICENSE } from "./locale-data.ts";
import { readManifest } from "../modules/manifest.ts";
import { packageOf } from "../modules/tsconfig.ts";

function notice(folder: string): string {
  const { name = folder, version = "", license } = existsSync(join(folder, "package.json")) ? readManifest(folder) : {};
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  const kind = (typeof license === "string" ? license : license?.type) ?? "no licence declared";
  return `== ${`${name} ${version}`.trim()} (${kind}) ==\n\n${texts.join("\n\n") || "The package has no licence file."}\n`;
}

/** `carried` names more of ingot's own dependencies. */
export function licenseNotices(sources: readonly string[], hasLocaleData: boolean, carried: readonly string[]): string {
  const entries = carried.map((name) => createRequire(import.meta.url).resolve(name));
  const packages = new Set([...sources, ...entries].map(packageOf).filter((folder) => folder && folder !== ROOT));
  const data = hasLocaleData
    ? [`== Unicode CLDR (Unicode-3.0) ==\n\n${readFileSync(LOCALE_DATA_LICENSE, "utf8")}`]
    : [];
  return [notice(ROOT), ...data, ...new Set([...packages].map(notice).toSorted())].join("\n");
}
