// Which locales and options a file can pass to `Intl` and to the `toLocale…` methods, so that a build can leave out
// the rest of the data. It goes by spelling, and errs towards more.
import type * as ast from "oxc-parser";
import { constantText, withoutTypes } from "./walk.ts";

export type LocaleWork = "formats" | "collation";

/** Stands for whatever may be passed, and so for the default locale too, which the environment sets. */
export const ANY = "*";

/** Each name that takes locales and then options: what it does, and which argument the locales are. */
const TAKERS = new Map<string, [LocaleWork, number]>([
  ["localeCompare", ["collation", 1]],
  ["Collator", ["collation", 0]],
  ...[
    "toLocaleString",
    "toLocaleDateString",
    "toLocaleTimeString",
    "DateTimeFormat",
    "DisplayNames",
    "DurationFormat",
    "ListFormat",
    "NumberFormat",
    "PluralRules",
    "RelativeTimeFormat",
  ].map((name): [string, [LocaleWork, number]] => [name, ["formats", 0]]),
]);

/** These may need any kind of name, whatever their options are. */
const OPEN_ENDED = new Set(["DisplayNames", "DurationFormat"]);
/** Temporal formats in any locale, and asks the default one for the time zone. */
export const TEMPORAL = new Set(["Temporal", "toTemporalInstant"]);

export function tagsIn(typed: ast.Node | null | undefined): string[] {
  const node = typed && withoutTypes(typed);
  if (node?.type === "ArrayExpression" && node.elements.length > 0) return node.elements.flatMap(tagsIn);
  return [(node && constantText(node)) ?? ANY];
}

function keysIn(typed: ast.Node): string[] {
  const node = withoutTypes(typed);
  if (node.type !== "ObjectExpression") return [ANY];
  return node.properties.map((property) => {
    if (property.type !== "Property") return ANY;
    const { key, computed } = property;
    const name = key.type === "Identifier" && !computed ? key.name : constantText(key);
    return name === undefined || name === "__proto__" ? ANY : name;
  });
}

/** The locales and the options, if it is a call of such a name. */
export function localeArguments({
  callee: typed,
  arguments: args,
}: ast.CallExpression | ast.NewExpression): ast.Argument[] {
  const callee = withoutTypes(typed);
  const taker = callee.type === "MemberExpression" && !callee.computed && TAKERS.get(callee.property.name);
  return taker ? args.slice(taker[1]) : [];
}

export class LocaleUses {
  readonly tags: Record<LocaleWork, Set<string>> = { formats: new Set(), collation: new Set() };
  /** The names of the options for formats. */
  readonly options = new Set<string>();
  /** The arguments of each call of such a name, by its callee. */
  private readonly calls = new Map<ast.Node, readonly ast.Argument[]>();

  /** `word` is what the node spells. A node must come after its parent. */
  note(node: ast.Node, word: string | undefined): void {
    if (node.type === "CallExpression" || node.type === "NewExpression") this.noteCall(node);
    if (word === undefined) return;
    if (OPEN_ENDED.has(word) || TEMPORAL.has(word)) this.options.add(ANY);
    if (TEMPORAL.has(word)) this.tags.formats.add(ANY);
    const taker = TAKERS.get(word);
    if (!taker) return;
    const [work, index] = taker;
    const args = this.calls.get(node);
    const isKnown = args?.every(({ type }) => type !== "SpreadElement");
    for (const tag of isKnown ? tagsIn(args![index]) : [ANY]) this.tags[work].add(tag);
    const options = args?.[index + 1];
    if (work === "formats") for (const key of !isKnown ? [ANY] : options ? keysIn(options) : []) this.options.add(key);
  }

  /** For a file that reads a property of `Intl` by a computed name. */
  allowAnything(): void {
    for (const set of [this.tags.formats, this.tags.collation, this.options]) set.add(ANY);
  }

  private noteCall({ callee: typed, arguments: args }: ast.CallExpression | ast.NewExpression): void {
    const callee = withoutTypes(typed);
    if (callee.type === "MemberExpression" && callee.property.type === "Identifier" && TAKERS.has(callee.property.name))
      this.calls.set(callee, args);
  }
}
