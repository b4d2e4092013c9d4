import { dump, load } from "js-yaml";

const value = load(
  "base: &b {port: 0x50, on: true}\ncopy: *b\ntext: |\n  one\n  two\nlist:\n  - 1.5e3\n  - ~\n  - 'é'\n",
);
console.log(value, dump(value));
try {
  load("a: [1,\nb: 2");
} catch (error) {
  console.log(error.message);
}
