// Carries out collation rules (UTS #35, part 5), which give some texts other elements than the root order has.
//
// A new weight lies between two of the root's. Until all rules are read it is a link in the chain that hangs from the
// lower of the two, and then it is numbered by its place in that chain.
import { COMMON_SECONDARY, COMMON_TERTIARY, expandRanges, hanElements, namedPosition, ROOT } from "./root-order.js";

const COMMON = [0, COMMON_SECONDARY, COMMON_TERTIARY];
const CASE = 3;
const LONGEST_TEXT = 8;
const TOKEN =
  /\p{Pattern_White_Space}+|#.*|(\[(?:[^[\]]|\[[^\]]*\])*\])|(&|<+\*?|=\*?|[|/])|'(')|'((?:[^']|'')+)'|\\(.)|([^])/gu;

/** Settings in brackets, operators, and the texts between them. */
function tokensOf(rules) {
  const unescaped = rules.replace(/\\u(\w{4})|\\U(\w{8})/g, (_, short, long) => {
    const character = String.fromCodePoint(parseInt(short ?? long, 16));
    return character === "'" ? "''" : character;
  });
  const tokens = [];
  for (const [, setting, operator, apostrophe, quoted, escaped, plain] of unescaped.matchAll(TOKEN)) {
    const text = quoted?.replaceAll("''", "'") ?? apostrophe ?? escaped ?? plain;
    if (setting) tokens.push({ setting: setting.slice(1, -1) });
    else if (operator) tokens.push({ operator });
    else if (text === undefined) continue;
    else if (tokens.at(-1).text === undefined) tokens.push({ text });
    else tokens.at(-1).text += text;
  }
  return tokens;
}

/** 0 for lower case, 1 for mixed, 2 for upper. */
function caseOf(elements) {
  const cases = new Set(elements.filter(([primary]) => primary !== 0).map((element) => element[CASE]));
  return cases.size > 1 ? 1 : ([...cases][0] ?? 0);
}

export class Tailoring {
  settings = {};
  #mappings = new Map();
  #chains = new Map();
  /** The elements that the next relation is to. */
  #position = [];

  /** `rulesOf` gives the rules that an `[import]` names. */
  constructor(rules, rulesOf) {
    this.#read(rules, rulesOf);
  }

  /** Each text with its elements, in which a new weight is `[root weight, place]`. */
  finish() {
    for (const head of this.#chains.values())
      for (let link = head.next, place = 1; link !== head; link = link.next) link.place = place++;
    const numbered = (weight) => (typeof weight === "number" ? weight : [weight.base, weight.place]);
    return Array.from(this.#mappings, ([text, elements]) => [text, elements.map((element) => element.map(numbered))]);
  }

  #read(rules, rulesOf) {
    const tokens = tokensOf(rules);
    let before;
    for (let at = 0; at < tokens.length;) {
      const { setting, operator } = tokens[at++];
      const operand = (mark) => (tokens[at]?.operator === mark ? tokens[(at += 2) - 1].text : undefined);
      if (setting) this.#set(setting, rulesOf);
      else if (operator === "&") {
        before = tokens[at].setting?.startsWith("before") ? Number(tokens[at++].setting.at(-1)) - 1 : undefined;
        const { text, setting: name } = tokens[at++];
        this.#position = name ? namedPosition(name) : this.#elementsOf(text);
      } else {
        const level = operator[0] === "=" ? CASE : operator.replace("*", "").length - 1;
        const first = tokens[at++].text;
        const afterPrefix = operand("|");
        const extension = operand("/") ?? "";
        for (const text of operator.endsWith("*") ? expandRanges(first) : [afterPrefix ?? first]) {
          if (level < CASE) this.#advance(level, before === level);
          before = undefined;
          this.#map(afterPrefix ? first : "", text, extension);
        }
      }
    }
  }

  #set(setting, rulesOf) {
    const [, name, value] = /^(\w+)\s*([^]*)/.exec(setting);
    if (name === "import") this.#read(rulesOf(value), rulesOf);
    else if (name === "suppressContractions") this.settings.suppressed = expandRanges(value.replace(/[[\]\s]/g, ""));
    else if (name !== "optimize") this.settings[name] = value;
  }

  #elementsOf(text, mappings = this.#mappings) {
    const characters = [...text.normalize("NFD")];
    const elements = [];
    for (let start = 0; start < characters.length;) {
      let [end, found] = [Math.min(characters.length, start + LONGEST_TEXT) + 1, undefined];
      while (!found && --end > start) {
        const part = characters.slice(start, end).join("");
        found = mappings.get(part) ?? ROOT.get(part) ?? hanElements(part);
      }
      elements.push(...(found ?? []));
      start = Math.max(end, start + 1);
    }
    return elements;
  }

  /** A chain is a ring, whose head stands for the root's weight. */
  #chain(level, base) {
    const key = `${level} ${base}`;
    if (!this.#chains.has(key)) {
      const head = { base };
      this.#chains.set(key, Object.assign(head, { next: head, previous: head }));
    }
    return this.#chains.get(key);
  }

  /** Moves the position to a new weight, next to that of its last element which counts at this level. */
  #advance(level, isBefore) {
    const index = this.#position.findLastIndex((element) => element.slice(0, level + 1).some(Boolean));
    const element = this.#position[index] ?? [0, 0, 0, 0];
    const weight = element[level];
    // Whatever is made to count must follow the weights that letters have at that level.
    const rootWeight = weight === 0 ? [0, COMMON_SECONDARY, 100][level] : weight;
    const anchor = typeof weight === "number" ? this.#chain(level, rootWeight - Number(isBefore)) : weight;
    const previous = isBefore ? anchor.previous : anchor;
    const link = { base: previous.base, previous, next: previous.next };
    previous.next.previous = link;
    previous.next = link;
    const kept = this.#position.slice(0, Math.max(index, 0));
    this.#position = [...kept, [...element.slice(0, level), link, ...COMMON.slice(level + 1), 0]];
  }

  #map(prefix, text, extension) {
    const letterCase = caseOf(this.#elementsOf(text, ROOT));
    const cased = this.#position.map((element) => element.with(CASE, element[0] === 0 ? 0 : letterCase));
    const elements = [...this.#elementsOf(prefix), ...cased, ...this.#elementsOf(extension)];
    this.#mappings.set((prefix + text).normalize("NFD"), elements);
  }
}
