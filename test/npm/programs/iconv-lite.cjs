const iconv = require("iconv-lite");

const samples = { win1251: "Привет", shift_jis: "こんにちは", gb18030: "你好😀", utf16be: "a😀", utf7: "é+" };
for (const [encoding, text] of Object.entries(samples)) {
  const bytes = iconv.encode(text, encoding);
  console.log(encoding, bytes, iconv.decode(bytes, encoding));
}
const stream = iconv.decodeStream("shift_jis").on("data", console.log);
stream.write(Buffer.of(0x82));
stream.end(Buffer.of(0xb1));
