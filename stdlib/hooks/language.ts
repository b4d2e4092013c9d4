export * from "../es/syntax.ts";
