export { DateConstructor as Date } from "../es/date/date.ts";
export { MathObject as Math } from "../es/math/math.ts";
export { BigIntConstructor as BigInt } from "../es/number/bigint.ts";
export { isFinite, isNaN, parseFloat, parseInt } from "../es/number/global-functions.ts";
export { NumberConstructor as Number } from "../es/number/number.ts";
