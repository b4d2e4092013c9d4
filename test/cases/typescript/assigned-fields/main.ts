// Below ES2022, fields are assigned after the parameter properties, and one with no value does not exist.
const scale = "module";
let order = "";
const key = (name: string): string => ((order += name), name);
class Base {
  set watched(value: number) { console.log("setter sees", value); }
  static set shared(value: number) { console.log("static setter sees", value); }
}
class Item extends Base {
  absent?: string;
  watched = this.size * 2;
  #secret = this.size + 1;
  shown = this.#secret;
  outer = scale;
  [key("a")] = 1;
  [key("b")](): void {}
  static [key("c")] = this.name;
  static shared = 5;
  callback = () => {};
  constructor(public size: number, scale: string) { super(); console.log(scale); }
}
class Child extends Item { late = this.size; }
const child = new Child(4, "parameter");
console.log(JSON.stringify(child), Object.keys(child).join(), order, (Item as any).c, child.callback.name, Child.length);
