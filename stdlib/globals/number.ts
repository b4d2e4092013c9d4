export { MathObject as Math } from "../es/math/math.ts";
export { isFinite, isNaN, parseFloat, parseInt } from "../es/number/global-functions.ts";
export { NumberConstructor as Number } from "../es/number/number.ts";
