// A small program in the manner of published packages: constructor functions whose instances gain keys, small functions
// with `try`, tables that are read by name, and records from JSON. After the first round, one thing is changed.
import { block } from "./program.js";
import { inRounds } from "./rounds.js";

function helperWithTry(random) {
  const attempt = random.pick([
    "return item + 1;",
    "result = item * 2; if (item === 4) throw item; result += check§(item);",
    "result = check§(item); result++;",
    "for (const step of [1, item]) result += check§(step);",
    "try { result = check§(item); } finally { depth§++; }",
    "return [item, 2][check§(item) & 3] ?? -1;",
  ]);
  const ending = random.pick([
    "} catch (error) { result -= typeof error === 'number' ? error : 50; }",
    "} catch { return result - 7; } finally { depth§--; }",
    "} finally { depth§ += result & 1; }",
    "} finally { if (item === 2) return 9; }",
  ]);
  return [
    "let depth§ = 0;",
    `function check§(item) { if (item ${random.pick(["=== 2", "< 0", "!== (item | 0)"])}) throw new TypeError(); return item; }`,
    block("function guarded§(item)", ["let result = 0;", block("try", [attempt], ending), "return result + depth§;"]),
    "function outer§(item) { let seen = 1; try { seen = 2; return guarded§(item) + seen; } catch { return -seen; } }",
  ];
}

function declarationsOf(random) {
  const late = random.pick(["if (flag) this.note§ = 5;", "if (flag) this.note§ = 1; else this.note§ = 2;", ""]);
  return {
    "states§": [
      `function State§(flag) { this.at§ = 0; this.size§ = 3; ${late} ${random.pick(["", "this.last§ = 1;"])} }`,
      "State§.prototype.advance§ = function (by) { return (this.at§ += by) + this.size§; };",
      "function Other§() { this.mode§ = 1; this.size§ = 2; }",
      "const states§ = [new State§(true), new State§(false), new State§(false)], others§ = [states§[1], new Other§()];",
    ],
    "outer§": helperWithTry(random),
    "table§": [
      "const table§ = { first§: 1, gone§: 2, count§: 0, get twice§() { return this.count§ * 2; } };",
      "delete table§.gone§;",
    ],
    "records§": [`const records§ = JSON.parse('[{"id§":1,"cost§":0.5},{"cost§":2,"id§":2,"off§":3},{"id§":3}]');`],
    "watchers§": ["const watchers§ = new Set([(item) => item + 1, (item) => item * 2]);"],
  };
}

function statement(random) {
  const int = () => random.pick(["i", "2", "data[i & 3]", "data[i & 3]"]);
  const state = random.pick(["states§[i % 3]", "states§[0]"]);
  return random.pick([
    `sum += ${state}.advance§(${int()});`,
    `if (i === ${random.below(9)}) ${state}.extra§ = ${int()}; sum += ${state}.at§ + (${state}.extra§ ?? 0);`,
    `sum += (${state}.note§ ?? 7) + (${state}.missing§ ?? 1);`,
    `{ const item = [states§[2], ...others§][i % 3]; item.mode§ = i; sum += item.size§; }`,
    `for (let turn = 0; turn < 30; turn++) if (${random.pick([state, "data[0]"])} instanceof State§) sum++; sum += states§.length;`,
    `sum += outer§(${int()});`,
    `try { sum += guarded§(${int()}) + outer§(1); } catch { sum--; }`,
    `for (let turn = 0; turn < 30; turn++) sum += table§.first§ + table§.count§++ + table§.twice§;`,
    "{ const record = records§[i % 3]; sum += record.id§ * (record.cost§ ?? 1) - (record.off§ || 0); }",
    `sum += Object.assign({ id§: 0 }, records§[i % 3], { off§: ${int()} }).id§;`,
    `for (const watcher of watchers§) sum += watcher(${int()});`,
    `sum += new RegExp("[0-" + (i % 4) + "]").test(${int()}) + /\\d\\s?€/.test(${int()} + "€");`,
  ]);
}

function changesOf(random) {
  const odd = `hide(${random.pick(["0.25", '"5"', "undefined", "-1"])})`;
  const state = `hide(states§)[${random.below(3)}]`;
  return {
    data: [`hide(data)[${random.below(4)}] = ${odd};`, "hide(data)[1] = { valueOf() { throw new SyntaxError(); } };"],
    "states§": [
      `${state}[hide("${random.pick(["advance§", "missing§", "at§", "other§"])}")] = ${random.pick([odd, "() => 4"])};`,
      `delete ${state}[hide("${random.pick(["at§", "size§", "note§"])}")];`,
      `Reflect.defineProperty(${state}, "${random.pick(["at§", "extra§"])}", { get: () => 3, set() {} });`,
      `hide(Object.freeze)(${state});`,
      `for (const key of "abcdefghij") ${state}[key] = 1;`,
      "hide(State§).prototype = {};",
      "Reflect.defineProperty(State§, Symbol.hasInstance, { value: (item) => item === 3 });",
      `Reflect.setPrototypeOf(${random.pick([state, "State§.prototype"])}, hide(Other§).prototype);`,
    ],
    "table§": [
      `Reflect.deleteProperty(table§, "${random.pick(["first§", "count§"])}");`,
      'Reflect.defineProperty(table§, "count§", { get: () => 1, set() {} });',
      "hide(Object.freeze)(table§);",
    ],
    "records§": [`Reflect.set(records§[${random.below(3)}], "cost§", ${odd});`],
    "watchers§": [`hide(watchers§).add(() => ${odd});`],
  };
}

export function generatePackage(random) {
  const body = random.several(2, 3, () => statement(random));
  return inRounds(random, body, declarationsOf(random), changesOf(random), ["states§", "table§"]);
}
