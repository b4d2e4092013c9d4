export { startGenerator } from "../es/generator/generator.ts";
