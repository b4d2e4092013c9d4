/* oxlint-disable import/namespace, no-import-assign */
import whole, { named, viaStar } from "./library.cjs";
import * as namespace from "./counter.mjs";
import data from "./data.json" with { type: "json" };

console.log(named, viaStar, whole.report, data);
namespace.increment();
console.log(namespace.count, Object.keys(namespace), namespace.receiver() === namespace, Reflect.set(namespace, "count", 5));
console.log((await import("./counter.mjs")) === namespace, Object.keys(await import("./starred.cjs")));
console.log(import.meta.main, import.meta.resolve("./data.json") === `file://${import.meta.dirname}/data.json`);
const specifier = ["./absent.mjs"][0];
await import(specifier).catch((error) => console.log(error.code));
for (const stem of ["er"]) console.log((await import(`./count${stem}.mjs`)).count);
