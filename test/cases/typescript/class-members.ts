// Parameter properties and `accessor` fields, with fields defined as the language has it.
/* oxlint-disable constructor-super, no-this-before-super */
class Base {
  first = "field";
  constructor(public id: number, protected readonly label = `#${id}`, readonly note?: string) {}
}
class Derived extends Base {
  declare first: string;
  constructor(public extra: boolean) {
    if (extra) super(1);
    else (() => super(2, "two"))();
    console.log(this.extra);
  }
}
console.log(Object.entries(new Derived(true)).join(" "), Object.entries(new Derived(false)).join(" "));

let evaluations = 0;
const boxOf = (key: string) => class {
  accessor [(evaluations++, key)] = key.length;
  accessor #secret = 1;
  static accessor shared: number[] = [];
  reveal(): number { return ++this.#secret; }
};
const [Short, Long] = [boxOf("a"), boxOf("bcd")];
const box = new Long();
box.bcd += 1;
Short.shared = [1];
console.log(evaluations, new Short().a, box.bcd, box.reveal(), Object.keys(box).length, Long.shared.length, Long.name);
console.log(Reflect.ownKeys(Long.prototype).join(), Reflect.ownKeys(Long).join());
