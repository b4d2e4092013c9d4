declare module "punycode/punycode.es6.js" {
  const punycode: Indexable;
  export default punycode;
}

declare module "readable-stream/lib/ours/errors.js" {
  const errors: { codes: Record<string, new (...args: unknown[]) => Error> };
  export default errors;
}
