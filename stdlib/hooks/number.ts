export { bigintLiteral } from "../es/number/bigint.ts";
