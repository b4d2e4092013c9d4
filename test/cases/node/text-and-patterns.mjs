// URLPattern, MIME types, multi-byte encodings, and the smaller helpers of util, url and v8.
import url from "node:url";
import util, { diff, MIMEType } from "node:util";
import v8 from "node:v8";

function outcome(action) {
  try {
    return action();
  } catch (error) {
    return `${error.name} ${error.code} ${error.message}`;
  }
}

const pattern = new URLPattern({ hostname: "{*.}?example.test", pathname: "/books/:id(\\d+)" });
console.log(pattern.exec("https://www.example.test/books/12?q=1"), pattern.test("/books/x", "https://example.test"), pattern.pathname, pattern.hasRegExpGroups);
console.log(url.URLPattern === URLPattern, new URLPattern("/A/*", "http://a.test", { ignoreCase: true }).exec("http://a.test/a/b/c").pathname.groups);
for (const args of [["/relative"], [1], [{ pathname: "(" }]]) console.log(outcome(() => new URLPattern(...args)));

const type = new MIMEType(' Text/HTML ; Charset="utf 8";empty=;charset=other');
type.subtype = "Plain";
type.params.set("Q", 'a"b');
console.log(type.essence, [...type.params], JSON.stringify(type), type.params.get("none"), MIMEType.parse("nonsense"));
for (const text of ["text", "te xt/html", "text/"]) console.log(outcome(() => new MIMEType(text)));

for (const [label, hex] of [["Shift_JIS", "93fa967b8cea"], ["euc-jp", "c6fccbdc"], ["iso-2022-jp", "1b2442467c4b5c1b2842"], ["gb2312", "d6d0cec4"], ["gb18030", "9439fc36"], ["big5", "a4a4a4e5"], ["euc-kr", "c7d1b1db"]]) {
  const [decoder, bytes] = [new TextDecoder(label), Buffer.from(hex, "hex")];
  const pieces = [...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true }));
  console.log(decoder.encoding, pieces.join("") + decoder.decode(), decoder.decode(bytes), outcome(() => new TextDecoder(label, { fatal: true }).decode(bytes.subarray(0, label === "iso-2022-jp" ? 4 : 1))));
}

console.log(diff("kitten", "sitting").join(" "), diff(["a", "b,"], ["b", "a"]), outcome(() => diff(["a", 1], [])));
console.log([-2, -3008, -4095].map((number) => util.getSystemErrorMap().get(number)));
util.markPromiseAsHandled(Promise.reject(new Error("never reported")));
console.log(url.fileURLToPathBuffer("file:///a%20b/%82%A0%25"), v8.getHeapSpaceStatistics().map((space) => space.space_name).join());
