// node:punycode is the package of that name.
import punycode from "punycode/punycode.es6.js";

export const { version, ucs2, decode, encode, toASCII, toUnicode } = punycode;
export default punycode;
