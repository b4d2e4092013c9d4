import { late } from "./slow.mjs";
import "./sibling.mjs";

export function hoisted() {
  return "hoisted";
}
console.log("main", late);
const errors = await Promise.all([1, 2].map(() => import("./failing.mjs").catch((error) => error)));
console.log(errors[0].message, errors[0] === errors[1]);
