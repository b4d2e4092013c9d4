// Inputs for the parsers that are written here: mostly well-formed, and sometimes damaged.

const NOISE = [..."{}[](),:\"'\\/.-+*?|^$ \t\n019eExXTZ_aé€", "\u0000", "\ud800"];

function damaged(random, text) {
  if (!random.oneIn(3)) return text;
  const at = random.below(text.length + 1);
  return text.slice(0, at) + (random.oneIn(2) ? random.pick(NOISE) : "") + text.slice(at + random.below(2));
}

const digits = (random, least, most) => random.several(least, most, () => random.below(10)).join("");

function decimal(random) {
  const whole = random.oneIn(4) ? "0" : `${1 + random.below(9)}${digits(random, 0, random.pick([2, 2, 16, 30]))}`;
  const fraction = random.oneIn(2) ? `.${digits(random, 1, random.pick([3, 17, 40]))}` : "";
  const exponent = random.oneIn(3)
    ? `${random.pick(["e", "E-", "e+", "e-"])}${random.below(random.pick([25, 330]))}`
    : "";
  return `${random.oneIn(4) ? "-" : ""}${whole}${fraction}${exponent}`;
}

export function numberText(random) {
  const others = [`0x${digits(random, 1, 15)}f`, "0b101", "0o17", "Infinity", "+.5", "5.", " 12 ", "", "1_0"];
  return damaged(random, random.oneIn(5) ? random.pick(others) : decimal(random));
}

function jsonString(random) {
  const parts = [
    "a",
    "key",
    "0",
    "__proto__",
    " ",
    "é",
    "€",
    "😀",
    "\\n",
    '\\"',
    "\\\\",
    "\\u0041",
    "\\ud800",
    "x".repeat(15),
  ];
  return `"${random.several(0, 3, () => random.pick(parts)).join("")}"`;
}

function jsonValue(random, depth) {
  const separator = random.pick([",", ",", " ,\n"]);
  const some = (make) => random.several(0, 4, make).join(separator);
  const inner = () => jsonValue(random, depth - 1);
  const leaves = [() => decimal(random), () => jsonString(random), () => random.pick(["true", "false", "null", "7"])];
  const containers = [() => `[${some(inner)}]`, () => `{${some(() => `${jsonString(random)}:${inner()}`)}}`];
  return random.either(...leaves, ...(depth > 0 ? [...containers, ...containers] : []));
}

/** Once Node 26 has parsed the key "a\\", it can take "a\n" for it, so no key has a backslash. */
const KEY_WITH_BACKSLASH = /\\\\(?:[^"\\]|\\.)*"\s*:/;

export function jsonText(random) {
  const text = damaged(random, jsonValue(random, 3));
  return KEY_WITH_BACKSLASH.test(text) ? jsonText(random) : text;
}

export function dateText(random) {
  const two = (limit) => String(random.below(limit)).padStart(2, "0");
  const year = random.pick(["1970", "2024", "1999", "0001", "+010000", "-000001", "49"]);
  const time = `${two(25)}:${two(61)}${random.pick(["", `:${two(61)}`, `:${two(60)}.${digits(random, 1, 5)}`])}`;
  const zone = random.pick(["", "Z", "+02:00", "-0530", " GMT", " UTC+1", " EST", " GMT-0800 (PST)"]);
  const month = random.pick(["Jan", "February", "sep", "Dec"]);
  const forms = [
    `${year}-${two(14)}-${two(33)}`,
    `${year}-${two(13)}-${two(32)}${random.pick(["T", " "])}${time}${zone}`,
    `${random.pick(["", "Tue, ", "Friday "])}${month} ${random.below(33)}${random.pick([",", ""])} ${year} ${time}${zone}`,
    `${random.below(32)} ${month} ${year}`,
    `${random.below(14)}/${random.below(33)}/${year} ${time}${random.pick(["", " PM", " am"])}`,
  ];
  return damaged(random, random.pick(forms));
}

function term(random, depth) {
  const inner = () => alternatives(random, depth - 1);
  if (random.oneIn(8)) return random.pick(["^", "$", "\\b", "\\B", "\\1"]);
  if (depth > 0 && random.oneIn(8)) return `(${random.pick(["?=", "?!", "?<=", "?<!"])}${inner()})`;
  const atom =
    depth > 0 && random.oneIn(3)
      ? `(${random.pick(["", "", "?:"])}${inner()})`
      : random.pick(["a", "a", "b", "ab", "A", ".", "\\d", "\\w", "\\s", "\\W", "[ab]", "[^a]", "[a-c1]", "é", "😀"]);
  return atom + random.pick(["", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?"]);
}

function alternatives(random, depth) {
  const sequence = () => random.several(1, 3, () => term(random, depth)).join("");
  return random.oneIn(4) ? `${sequence()}|${sequence()}` : sequence();
}

export function regExpParts(random) {
  return [damaged(random, alternatives(random, 2)), [..."gimsuy"].filter(() => random.oneIn(4)).join("")];
}

export function subjectText(random) {
  return random.several(0, 10, () => random.pick([..."aaabbAc1 \n", "ab", "É", "é", "😀"])).join("");
}
