// The package's build for `import` needs WebAssembly, and this one does not.
import lexer = require("cjs-module-lexer");

export = lexer;
