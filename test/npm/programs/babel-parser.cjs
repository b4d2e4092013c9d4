const { parse } = require("@babel/parser");

const source = "export class A<T> { #x?: T; async *f({ a = 1n }) { yield <b c={`d${a}`}>&amp;</b>; } }";
const types = [];
JSON.stringify(parse(source, { sourceType: "module", plugins: ["typescript", "jsx"] }), (key, value) => {
  if (key === "type") types.push(value);
  return typeof value === "bigint" ? null : value;
});
console.log(types.join(" "));
try {
  parse("let a; let a;");
} catch (error) {
  console.log(error.name, error.message, error.reasonCode);
}
