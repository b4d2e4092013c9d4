// Forms, blobs, headers and media types: what other clients send, what is malformed, and seeded round trips.
import { inspect } from "node:util";

async function show(...actions) {
  const outcomes = [];
  for (const action of actions) outcomes.push(await (async () => action())().catch((error) => error.name));
  console.log(inspect(outcomes, { breakLength: Infinity, depth: 4, compact: 9 }));
}

const describe = async ([name, value]) => [name, typeof value === "string" ? value : [value.name, value.type, await value.text()]];
const withType = (body, type) => new Response(Buffer.from(body, "latin1"), { headers: { "content-type": type } });
const parse = async (body, type = "multipart/form-data; boundary=B") => Promise.all([...(await withType(body, type).formData())].map(describe));
const part = (head, content = "dg==") => `--B\r\n${head}\r\n\r\n${content}\r\n--B--\r\n`;
const DISPOSITION = "Content-Disposition: form-data; ";

for (const rest of [
  "name=a",
  "name=a; filename=f.txt",
  "name=a; filename*=utf-8''%C3%A9; filename=f",
  "name=a; filename*=iso-8859-1''%E9",
  'filename="x; name="; name="b"',
  'name="a"; name="b"',
  'name="a%22%0a%0A%41"',
  'name="\xc3\xa9"',
  'name="a',
  'filename="f"',
  'name="a"\r\nContent-Transfer-Encoding: base64',
  'name="a"; filename="f"\r\nContent-Type: Text/HTML; x=Y  ',
  'name="a"\r\nX: y; name="z"; filename="z"',
  'name="a"\r\nno colon',
  'name="a"\nX: y',
])
  await show(() => rest, () => parse(part(DISPOSITION + rest)));

const sound = part(`${DISPOSITION}name="a"`, "\xef\xbb\xbfv");
const damaged = ["", "--B--", `before${sound}after`, sound.slice(0, -4), sound.replaceAll("\r\n", "\n"), sound.replace("form-data", "inline")];
await show(...damaged.map((body) => () => parse(body)));
const formTypes = ['Multipart/Form-Data;x="; boundary=C"; Boundary="B"; boundary=C', "multipart/form-data", "multipart/form-datas; boundary=B"];
await show(...formTypes.map((type) => () => parse(sound, type)), () => parse("a=1&b=%C3%A9+", "application/x-www-form-urlencoded"));

const types = ["Text/HTML; Charset=UTF-8", 'a/b;  c=d ;e="f\\" g"; c=z', "bad", "a/b, c/d", "a/b;charset=x, a/b", 'a/b; x="y,z";', "*/*"];
await show(...types.map((type) => async () => (await withType("", type).blob()).type));

const fetched = (url, range) => async () => {
  const response = await fetch(url, { headers: range && { range } });
  return [response.status, ...response.headers.values(), await response.text()].join(" ");
};
await show(...["data:TEXT/Html; A=b,x", "data:a/,x", "data:;base64,eA#y", "data:;charset=x,%41"].map((url) => fetched(url)));
const blobUrl = URL.createObjectURL(new Blob(["hello"], { type: "a/b" }));
await show(...[undefined, "bytes=1-2", "bytes=9-", "lines=1-2"].map((range) => fetched(blobUrl, range)), fetched(`${blobUrl}0`));

await show(
  () => new Blob(["abcdef"]).slice(1.5, 4.5).text(),
  () => new File([], "a", { lastModified: null }).lastModified,
  () => new File([]),
  () => Array.fromAsync(new Blob(["é"]).textStream()),
  () => Array.fromAsync(new Response("é").textStream()),
  () => new FormData().append("a"),
  () => new FormData().append("a", "b", "name"),
  () => new Headers().set("a"),
  () => new Headers(["ab"]),
  () => new Response("", { status: null }),
);

const headers = new Headers({ a: 1, c: 2 });
const seen = [];
for (const [name] of headers) if (seen.push(name) === 1) headers.set("b", 3);
console.log(seen);

let state = 1;
const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
const PIECES = ["a", "é", '"', "; filename=", "\r", "\n", "\r\n\r\n", "--", "\\", " ", "\ufeff", "\ud800", "%22"];
const noise = () => Array.from({ length: below(4) }, () => PIECES[below(PIECES.length)]).join("");
for (let round = 0; round < 12; round++) {
  const form = new FormData();
  for (let i = 0; i < 4; i++) form.append(`n${noise()}`, below(2) ? noise() : new File([`x${noise()}`], `f${noise()}`));
  console.log(JSON.stringify(await Promise.all([...(await new Response(form).formData())].map(describe))));
}
