// One-line uses of the rest of the language, and of the built-ins that the optimizer knows or inlines.

export function idiom(scope) {
  const { random } = scope;
  const [int, other, number] = [scope.int(1), scope.int(0), scope.number(1)];
  const [ints, point, counter] = [scope.name("ints"), scope.point(0), scope.counter()];
  const array = scope.name(random.pick(["ints", "numbers"]));
  const piece = random.pick([int, number, scope.element("text"), `text.charAt(${counter})`, `text.slice(${counter})`]);
  return random.pick([
    `if (word.length < 60) word += ${piece};`,
    `word = \`\${${piece}}-\${${other}}\`;`,
    `word = String.fromCharCode(65 + (${int} & 15)) + ${piece} + word.length;`,
    `sum += text.${random.pick(['indexOf("a", ', 'startsWith("b", ', "codePointAt(", "at("])}${counter});`,
    `if (${piece} ${random.pick(["<", "===", "=="])} ${random.pick(['"b"', '"5"', "word"])}) bits++;`,
    `map§.set(${int} & 3, (map§.get(${other} & 3) ?? 0) + 1);`,
    `if (map§.${random.pick(["has", "delete"])}(${number})) sum += map§.size;`,
    "for (const [key, value] of map§) sum += key * value;",
    `for (const key in ${point}) real += ${point}[key];`,
    `if (${random.pick([`"tag§" in ${point}`, `${counter} in ${ints}`, `Array.isArray(${array})`])}) bits++;`,
    `switch (${random.pick([counter, int, number])}) { case 1: sum++; case 2: bits ^= ${other}; break; default: sum--; }`,
    `sum += spread§(${random.pick([`${int}, ${other}`, int, `...${ints}`, `${other}, undefined, ${number}`])});`,
    `sum += spread§.${random.pick([`call(null, ${int}, 2)`, `apply(null, ${ints})`, `apply(null, [${int}, 1])`])};`,
    `{ const [first = 1, , ...rest] = ${array}; sum += first + rest.length; }`,
    `{ const [first, second] = closing§(); sum += first + second; }`,
    `for (const step of closing§()) if (step === ${counter}) break; else sum += step;`,
    `[${array}[${counter} & 7], ${array}[0]] = [${array}[0], ${array}[${counter} & 7]];`,
    `result = { ...${point}, x§: ${number} };`,
    `${random.pick([`real += ${point}[key§];`, `${point}[key§] = ${number};`, `key§ = ${random.pick(['"x§"', '"y§"', '"tag§"'])};`])}`,
    `result = Object.freeze([...${array}, ${number}]).${random.pick(["map((item) => item + 1)", "filter(Boolean)", "concat(1)", "at(1)"])};`,
    `{ const stack = [${point}]; stack.push(${int}, word); sum += stack.pop().length + stack.pop(); }`,
    `result = ${random.pick([`[...${array}, ${number}]`, `${array}.slice(${random.pick(["1", counter])})`])};`,
    `result = new Array(${random.pick([counter, `${int} & 3`])}).fill(${random.pick([int, number, point])});`,
    `result = () => ${int}; sum += result();`,
    `sum += ${array}.${random.pick(["indexOf", "includes", "at", "lastIndexOf"])}(${other});`,
    `${array}.${random.pick(["reverse()", `fill(${number}, 5)`, "copyWithin(0, 6)", `unshift(${array}.shift())`])};`,
    `sum += counter§.add§(${random.pick([int, number])});`,
    `counter§.level§ = ${number}; real += counter§.add§(1);`,
    `${random.pick([`${point}.tag§`, scope.element("view"), "result"])} ${random.pick(["??=", "||=", "&&="])} ${int};`,
    `bits ${random.pick(["+=", "=", "*="])} ${scope.condition(0)};`,
    `real += ${random.pick([`(${other}) ** 2`, `1 / (${int})`, `Number.isInteger(${number})`, `Object.is(${int}, -0)`])};`,
    `do sum += ${other}; while (++ticks§ & 3);`,
    `found: { for (const item of ${ints}) if (item > ${other}) break found; bits++; }`,
  ]);
}
