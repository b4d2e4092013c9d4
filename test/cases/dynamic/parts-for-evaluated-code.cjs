// Evaluated code gets the parts of a module that the program itself does not spell.
const text = `
  console.log(typeof crypto.${"sub"}tle.digest, new url.${"URL"}Pattern({ pathname: "/:id" }).test({ pathname: "/1" }));
  console.log(new TextDecoder("${"euc"}-kr").decode(Uint8Array.of(0xc7, 0xd1)));`;
new Function("crypto", "url", "TextDecoder", text + process.argv.slice(2))(require("node:crypto"), require("node:url"), TextDecoder);
