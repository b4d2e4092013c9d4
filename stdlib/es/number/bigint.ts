export const BigIntPrototype: object = $builtinObject({});
