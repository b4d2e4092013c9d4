// `super` belongs to the method around it, even inside an object literal or the head of another class.
/* oxlint-disable constructor-super, no-unused-vars -- the class is there only to call `super()` in its key */
class Base {
  static Part = class {
    part = 1;
  };
  inherited = 2;
  describe() {
    return { kind: "base" };
  }
}
class Derived extends Base {
  own = 3;
  constructor() {
    class Inner {
      inner = 4;
      [(super(), "key")]() {}
    }
  }
  describe() {
    return { ...super.describe(), later: () => super.describe().kind, method() {} };
  }
  static part() {
    return new (class extends super.Part {})().part;
  }
}
const derived = new Derived();
console.log(JSON.stringify([derived, derived.describe(), derived.describe().later(), Derived.part()]));

const inheriting = (parent) => ({ __proto__: parent, get copy() { return { name: super.name, method() {} }; } });
console.log(inheriting({ name: "parent" }).copy.name);
