function add(a: number, b: number): number { return a + b; }
namespace add { export const isStrict = (function (this: unknown) { return this === undefined; })(); }
export = add;
