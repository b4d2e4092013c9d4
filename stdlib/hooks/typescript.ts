export * from "../es/typescript/decorators.ts";
export * from "../es/typescript/legacy-decorators.ts";
export * from "../es/typescript/syntax.ts";
