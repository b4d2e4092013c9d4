export { ArrayConstructor as Array } from "../es/array/array.ts";
