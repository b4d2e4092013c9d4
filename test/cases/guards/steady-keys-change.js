// A key in a module's variable has caches of its own, which must serve no other key and no changed object.
let key = "name";
const hidden = Symbol("hidden");
var LENGTH = "length";

const read = (object) => object[key];
const write = (object, value) => void (object[key] = value);
const peek = (object) => [object[hidden], object[LENGTH], typeof object[Symbol.iterator]];
const hide = (object, value) => void (object[hidden] = value);
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return error.message;
  }
};

class Base {}
const make = () => [
  { name: 1, other: 2, 0: "zero" },
  { other: 3, name: 4 },
  new Base(),
  Object.freeze({ name: 5 }),
  { get name() { return "got"; }, set name(value) { this.given = value; } },
  new Proxy({}, { get: (_, asked) => String(asked), set: () => true }),
  [7, 8],
  new Uint8Array(2),
  "text",
  null,
];

const changes = [
  () => {},
  () => (Base.prototype.name = Base.prototype[hidden] = "inherited"),
  () => Object.defineProperty(Base.prototype, "name", { get: () => "accessor" }),
  () => (key = "other"),
  () => (key = ["na", "me"].join("")),
  () => (key = "0"),
  () => (key = 1),
  () => (key = hidden),
  () => (key = { toString: () => "name" }),
  () => (key = LENGTH = "name"),
];
for (const change of changes) {
  change();
  let seen;
  for (let round = 0; round < 50; round++) {
    seen = make().map((object) => [
      attempt(() => read(object)),
      attempt(() => write(object, round) ?? read(object)) === round,
      attempt(() => hide(object, round) ?? peek(object)).length,
      object === null ? "" : peek(object),
    ]);
  }
  console.log(JSON.stringify(seen).replace(/"Cannot read[^"]*"/g, "refused"));
}
