import { customAlphabet, nanoid } from "nanoid";
import { parse, v3, v4, v5, v7, validate, version } from "uuid";

console.log(v3("example.com", v3.DNS), v5("example.com", v5.DNS), parse(v5("a", v5.URL)));
console.log(
  [v4(), v7()].map((id) => validate(id) && version(id)),
  new Set(Array.from({ length: 999 }, () => v4())).size,
);
console.log(/^[\w-]{21}$/.test(nanoid()), /^[abc]{50}$/.test(customAlphabet("abc", 50)()));
