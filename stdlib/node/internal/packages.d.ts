declare module "punycode/punycode.es6.js" {
  const punycode: Indexable;
  export default punycode;
}
