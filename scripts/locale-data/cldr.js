// Reads the files of Unicode's CLDR, as the package `cldr` carries them. Their XML is regular enough for one pattern.
import { readdirSync, readFileSync } from "node:fs";

export const CLDR = "node_modules/cldr/3rdparty/cldr";

const TAG = /<!--[^]*?-->|<(\/?)(\w+)([^>]*?)(\/?)>\s*?(?:<!\[CDATA\[([^]*?)\]\]>|([^<]*)(?=<))/g;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function decode(text) {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:#x(\w+)|(\w+));/g, (_, hex, name) => ENTITIES[name] ?? String.fromCodePoint(`0x${hex}`));
}

export function attributesIn(text) {
  const attributes = {};
  for (const [, name, , value] of text.matchAll(/(\w+)=(["'])([^]*?)\2/g)) attributes[name] = decode(value);
  return attributes;
}

export function readText(path) {
  return readFileSync(`${CLDR}/common/${path}`, "utf8");
}

/** Every element of a file, in order. As ICU does, it leaves out what is not confirmed. */
export function readElements(path) {
  const elements = [];
  let parent;
  for (const [, closes, name, attributeText, isEmpty, verbatim, text] of readText(`${path}.xml`).matchAll(TAG)) {
    if (closes) parent = parent.parent;
    if (closes || !name) continue;
    const attributes = attributeText ? attributesIn(attributeText) : {};
    const isDraft = parent?.isDraft || attributes.draft === "provisional" || attributes.draft === "unconfirmed";
    const element = { name, attributes, parent, isDraft, text: verbatim ?? decode(text), children: [] };
    if (!isDraft) {
      elements.push(element);
      parent?.children.push(element);
    }
    if (!isEmpty) parent = element;
  }
  return elements;
}

const supplements = new Map();

/** The elements of one name in a file of common/supplemental, but for the alternatives. */
export function supplemental(file, name) {
  if (!supplements.has(file)) supplements.set(file, readElements(`supplemental/${file}`));
  return supplements.get(file).filter((element) => element.name === name && !element.attributes.alt);
}

/** Without their extensions. */
export function filesIn(folder) {
  return readdirSync(`${CLDR}/common/${folder}`)
    .map((name) => name.replace(".xml", ""))
    .toSorted();
}

export function wordsOf(text = "") {
  return text.split(/\s+/).filter(Boolean);
}

/** CLDR's "en_GB" as "en-GB". */
export function toTag(identifier) {
  return identifier.replaceAll("_", "-");
}
