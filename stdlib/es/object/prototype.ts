export const ObjectPrototype: object = $builtinObject({ proto: null });
