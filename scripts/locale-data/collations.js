// The root order and each locale's tailorings. stdlib/web/intl/collation/table.ts describes the format.
import { filesIn, readElements, toTag, wordsOf } from "./cldr.js";
import { namedParents, PARENT_OF, truncated } from "./locales.js";
import { COMMON_SECONDARY, COMMON_TERTIARY, GROUPS, HAN_ORDER, LANDMARKS, ROOT } from "./root-order.js";
import { Tailoring } from "./tailoring.js";

const PAGE_BITS = 10;
const FIRST_SCRIPT = 5;
const SHORT_TYPES = { phonebook: "phonebk", traditional: "trad", dictionary: "dict" };
const PARENTS = namedParents("collations");

/** By locale: its default type, and the rules of each type. */
const FILES = new Map(
  filesIn("collation").map((id) => {
    const elements = readElements(`collation/${id}`);
    const rules = elements
      .filter(({ name, attributes }) => name === "collation" && !attributes.alt)
      .map(({ attributes: { type }, children }) => [SHORT_TYPES[type] ?? type, children[0]?.text ?? ""]);
    return [toTag(id), { type: elements.find(({ name }) => name === "defaultCollation")?.text, rules: new Map(rules) }];
  }),
);

function ancestry(tag) {
  if (tag === "root") return [tag];
  const parent = PARENT_OF.get(tag);
  return [tag, ...ancestry(PARENTS.get(tag) ?? (parent && parent !== "root" ? parent : truncated(tag)))];
}

function importedRules(name) {
  const [tag, type = "standard"] = name.replace(/^und/, "root").split("-u-co-");
  return ancestry(tag)
    .map((each) => FILES.get(each)?.rules.get(type))
    .find((rules) => rules !== undefined);
}

/** Rows of a text and its elements. Characters whose only difference is the next primary share a row. */
function encode(mappings) {
  const rows = [];
  let next;
  for (const [text, elements] of mappings) {
    const [primary, ...rest] = elements[0] ?? [];
    const isPlain =
      elements.length === 1 && [...text].length === 1 && String(rest) === `${COMMON_SECONDARY},${COMMON_TERTIARY},0`;
    if (!isPlain) rows.push([text, ...elements.flat()]);
    else if (String(primary) === next) rows.at(-1)[0] += text;
    else rows.push([text, primary]);
    next = !isPlain ? undefined : String(Array.isArray(primary) ? [primary[0], primary[1] + 1] : primary + 1);
  }
  return rows;
}

function groupOf(script) {
  const code = { Hrkt: "Hira", Kana: "Hira", Hans: "Hani", Hant: "Hani" }[script] ?? script;
  const pattern = new RegExp(`\\p{Script=${code === "Hira" ? "Hira}|\\p{Script=Kana" : code}}`, "u");
  return GROUPS.findLastIndex(({ sample }) => pattern.test(sample));
}

/** The ranges of primaries that come before the other scripts, in order. */
function reordering(codes) {
  const groups = new Set(
    wordsOf(codes)
      .filter((code) => /^[A-Z]/.test(code))
      .map(groupOf),
  );
  return Array.from(groups, (index) => [GROUPS[index].first, GROUPS[index + 1].first]);
}

function packTailoring(rules) {
  const tailoring = new Tailoring(rules, importedRules);
  const { reorder, backwards, caseFirst, alternate, suppressed = "" } = tailoring.settings;
  return JSON.stringify({
    leading: reordering(reorder),
    backwards: backwards !== undefined,
    upperFirst: caseFirst === "upper",
    shifted: alternate === "shifted",
    suppressed,
    rows: encode(tailoring.finish()),
  });
}

/** By locale: the default type, and where the tailoring of each type is. Only what differs from the parent is listed. */
function directory() {
  const rows = [...FILES].map(([tag, { type, rules }]) => {
    const types = [...rules.keys()].filter((each) => !each.startsWith("private"));
    return [tag, { type, types }];
  });
  const parents = [...PARENT_OF.keys()]
    .map((tag) => [tag, ancestry(tag)[1]])
    .filter(([tag, parent]) => parent !== truncated(tag));
  return { tailored: Object.fromEntries(rows), parents: Object.fromEntries(parents) };
}

export function packCollations() {
  const pages = new Map();
  for (const mapping of ROOT) {
    if (/^[\ufdd0\ufdd1]./u.test(mapping[0])) continue;
    const page = mapping[0].codePointAt(0) >> PAGE_BITS;
    if (!pages.has(page)) pages.set(page, []);
    pages.get(page).push(mapping);
  }
  const { tailored, parents } = directory();
  const landmarks = { ...LANDMARKS, firstScript: GROUPS[FIRST_SCRIPT].first, pages: [...pages.keys()] };
  return [
    ["collationTypes", JSON.stringify({ tailored, parents })],
    ["collation/landmarks", JSON.stringify(landmarks)],
    ["collation/ideographs", HAN_ORDER],
    ...Array.from(pages, ([page, mappings]) => [`collation/${page}`, JSON.stringify(encode(mappings))]),
    ...Object.entries(tailored).flatMap(([tag, { types }]) =>
      types.map((type) => [`collation/${tag}/${type}`, packTailoring(FILES.get(tag).rules.get(type))]),
    ),
  ];
}
