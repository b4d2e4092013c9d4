export { evalFunction as eval } from "../es/scopes.ts";
