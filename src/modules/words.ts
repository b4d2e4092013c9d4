// The words that a file spells, from which lazy-globals.ts tells what to link. It goes by spelling, and errs towards more.
import type * as ast from "oxc-parser";
import { LocaleUses, TEMPORAL } from "./locale-uses.ts";
import { constantText, withoutTypes } from "./walk.ts";

export enum GlobalUse {
  None,
  /** The file may have the global object in hand. */
  Reached,
  /** It does more with it than read the properties that it spells. */
  Escapes,
}

const GLOBAL_OBJECT = new Set(["globalThis", "global"]);
const EVALUATORS = new Set(["Function", "eval"]);
const LOCAL_TIME =
  /^(?:[gs]et(?:FullYear|Year|Month|Date|Day|Hours|Minutes|TimezoneOffset)|to(?:Locale)?(?:Date|Time)String|DateTimeFormat|TZ)$/;
/** What the package behind Temporal uses. */
const FOR_TEMPORAL = ["Intl", "DateTimeFormat", "DurationFormat", "toLocaleString", "timeZone"];
const LONGEST_WORD = 40;
/** A longer array of strings is data, such as a list of all that browsers define. */
const LONGEST_LIST = 500;

function nameOf(typed: ast.Node): string {
  const node = withoutTypes(typed);
  return node.type === "Identifier" ? node.name : "";
}

function wordOf(node: ast.Node): string | undefined {
  if (node.type === "Literal" || node.type === "TemplateLiteral") return constantText(node);
  if (node.type === "MemberExpression") return constantText(node.property) ?? nameOf(node.property);
  if (node.type === "Property") return nameOf(node.key);
  if (node.type === "ImportSpecifier") return nameOf(node.imported);
  return node.type === "Identifier" ? node.name : undefined;
}

function addWord(words: Set<string>, word: string): void {
  if (word.length > LONGEST_WORD || words.has(word)) return;
  words.add(word);
  if (LOCAL_TIME.test(word)) words.add("timeZone");
  if (TEMPORAL.has(word)) for (const needed of FOR_TEMPORAL) words.add(needed);
}

export class Words {
  /** Variables, properties, imports and short strings. Any use of local time counts as "timeZone". */
  readonly spelt = new Set<string>();
  /** The strings in long lists. A program that carries the compiler need not link what only these name. */
  readonly listed = new Set<string>();
  /** The variables of which a property is read by a computed name. */
  readonly indexed = new Set<string>();
  readonly locales = new LocaleUses();
  globalUse = GlobalUse.None;
  /** Uses of a variable that go no further than its parent node. */
  private readonly contained = new Set<ast.Node>();
  private readonly isSloppy: boolean;

  constructor({ sourceType, body }: ast.Program) {
    this.isSloppy =
      sourceType !== "module" && !body.some((item) => "directive" in item && item.directive === "use strict");
  }

  /** Takes a long list whole. Returns false for any other node. */
  noteList(node: ast.Node): boolean {
    if (node.type !== "ArrayExpression" || node.elements.length <= LONGEST_LIST) return false;
    const texts = node.elements.map((item) => (item?.type === "Literal" ? item.value : undefined));
    if (!texts.every((text) => typeof text === "string")) return false;
    for (const text of texts) addWord(this.listed, text);
    return true;
  }

  /** A node must come after its parent. */
  note(node: ast.Node): void {
    const word = wordOf(node);
    this.locales.note(node, word);
    if (word) addWord(this.spelt, word);
    if (node.type === "Identifier") this.noteVariable(node);
    else if (node.type === "MemberExpression") this.noteMember(node);
    else if (node.type === "UnaryExpression") this.contain(node.argument);
    else if (node.type === "BinaryExpression") this.contain(node.right);
    else if (node.type === "ThisExpression" && this.isSloppy) this.raise(GlobalUse.Reached);
    else if ((node.type === "CallExpression" || node.type === "NewExpression") && EVALUATORS.has(nameOf(node.callee)))
      this.raise(GlobalUse.Reached);
  }

  private noteVariable(node: ast.Node & { name: string }): void {
    if (GLOBAL_OBJECT.has(node.name)) this.raise(this.contained.has(node) ? GlobalUse.Reached : GlobalUse.Escapes);
    else if (node.name === "Date" && !this.contained.has(node)) this.spelt.add("timeZone");
  }

  private noteMember({ object, property, computed }: ast.MemberExpression): void {
    const name = nameOf(object);
    const isIndexed = computed && constantText(property) === undefined;
    if (isIndexed && name === "Intl") this.locales.allowAnything();
    if (isIndexed) return void (name && this.indexed.add(name));
    if (name !== "Date" || nameOf(property) !== "parse") this.contain(object);
  }

  private contain(operand: ast.Node): void {
    const name = nameOf(operand);
    if (name === "Date" || GLOBAL_OBJECT.has(name)) this.contained.add(withoutTypes(operand));
  }

  private raise(use: GlobalUse): void {
    if (use > this.globalUse) this.globalUse = use;
  }
}
