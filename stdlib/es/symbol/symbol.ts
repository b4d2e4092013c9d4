export const SymbolPrototype: object = $builtinObject({});
