// Which locales are packed, and what each inherits from.
import { filesIn, readText, supplemental, toTag, wordsOf } from "./cldr.js";

export const LIKELY = new Map(
  supplemental("likelySubtags", "likelySubtag").map(({ attributes }) => [toTag(attributes.from), toTag(attributes.to)]),
);

/** The exceptions to inheriting by dropping the last subtag. */
export function namedParents(component) {
  const rows = supplemental("supplementalData", "parentLocale").filter(
    ({ parent }) => parent.attributes.component === component,
  );
  return new Map(
    rows.flatMap(({ attributes }) => wordsOf(attributes.locales).map((id) => [toTag(id), toTag(attributes.parent)])),
  );
}

export function truncated(tag) {
  return tag.includes("-") ? tag.slice(0, tag.lastIndexOf("-")) : "root";
}

const PARENTS = namedParents(undefined);
const COVERED = new Set(
  Array.from(readText("properties/coverageLevels.txt").matchAll(/^(\w+)\s*;/gm), ([, id]) => toTag(id)),
);

function inheritsFrom(tag) {
  return PARENTS.get(tag) ?? truncated(tag);
}

/** CLDR rates a language in one script, and its regions follow. */
function isCovered(tag) {
  return tag !== "root" && (COVERED.has(tag) || isCovered(inheritsFrom(tag)));
}

/** Those that have a file, and at least basic coverage. */
export const LOCALES = filesIn("main")
  .map(toTag)
  .filter((tag) => isCovered(tag) && !tag.endsWith("POSIX"));

/** Each locale's parent. "zh-TW" is there too, as a child of "zh-Hant-TW". */
export const PARENT_OF = new Map(LOCALES.map((tag) => [tag, inheritsFrom(tag)]));
for (const tag of LOCALES) {
  const [language, script, region] = tag.split("-");
  if (script?.length !== 4 || !region) continue;
  const short = `${language}-${region}`;
  const isUsualScript = (LIKELY.get(short) ?? LIKELY.get(language)).includes(script);
  if (!LOCALES.includes(short) && (isUsualScript || !PARENT_OF.has(short))) PARENT_OF.set(short, tag);
}
