export { evalFunction as eval } from "../es/dynamic.ts";
