import { hoisted } from "./main.mjs";

console.log("slow starts", hoisted());
export const late = await new Promise((resolve) => setTimeout(resolve, 1, "late"));
console.log("slow ends");
