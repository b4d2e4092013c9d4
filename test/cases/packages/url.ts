// URL and URLSearchParams: parsing, resolving, setters and display. Then node:url and node:querystring.
import querystring from "node:querystring";
import url, { domainToASCII, domainToUnicode, fileURLToPath, pathToFileURL, URL, URLSearchParams } from "node:url";

function attempt(action: () => unknown): unknown {
  try {
    return action();
  } catch (error) {
    return `${(error as { code: string }).code}: ${(error as Error).message}`;
  }
}

const inputs = String.raw`HTTP://User:p@ss:w@EXAMPLE.com:80/a/./b/../%2e%2E/c d^|?q='é'#f<g> , http:\\a\b , http:a , http:///x
  https://bücher.example/ü , http://faß.de , http://xn--a.com , http://a%2Fb/ , http://%41.com , http://a:99999 , http://a:0x1
  http://0x7f.1 , http://1.2.3.4.5 , http://0300.0250.0.1. , http://a.09 , http://4294967296 , http:// , http://u@ , http://:8
  http://[0:0:1:0:0:0:1:0]:8/ , http://[::ffff:1.2.3.4] , http://[1::2::3] , http://[::] , http://[1:2:3:4:5:6:7] , http://[::1
  file:///C|/../x , file://localhost/a , file://c:/a , file:a , file://h/a//b , /d:/e , C|/f , blob:https://a.b/c , data:a b ?c#d
  git://H%20x:1/../a\b , git:/.//a , git:// , git://:1 , mailto:a@b , ../../x/. , //other , /\other , ?query , #hash , . , a/..//`;
for (const input of [...inputs.split(/ , |\n +/), "", " \thttp://a\n.b/\ud800 "]) {
  const bases = [undefined, "https://u:p@h:1/d/e/f?q#r", "file://s/c:/d/e", "git://h/a/b", "about:blank?x"];
  const results = bases.map((base) => URL.parse(input, base)?.href ?? "-");
  console.log(...new Set(results), URL.parse(input)?.origin);
}

const changes = {
  protocol: ["wss", "file", "git:x", "1"],
  username: ["a:b@"],
  password: ["", "é"],
  host: ["x:443", "y:12z/w", "", "[::1]:2", "a b"],
  hostname: ["Z", "z:1"],
  port: ["", "443", "7a", "a", "70000"],
  pathname: ["", "a/../b?c#\\d", "//e"],
  search: ["", "?", "??a b#'"],
  hash: ["", "#", "a`b"],
};
for (const start of ["https://u:p@h:1/a?q#f", "file:///a", "git://h", "git:/a", "data:x"])
  for (const [key, values] of Object.entries(changes))
    console.log(key, ...values.map((value) => Object.assign(new URL(start), { [key]: value }).href));

const address = new URL("http://h/?b=1&a=%zz+%C3%A9%ff&&b=2&c#x");
const params = address.searchParams;
console.log(address, JSON.stringify(address), params.keys(), params.entries(), params.getAll("b"), params.size);
params.set("b", "~ *&");
params.append("a", "\ud800");
params.delete("c", "");
params.sort();
console.log(address.href, params.has("a", "no"), params.get("none"));
address.search = "z=1";
console.log([...params], new URLSearchParams({ a: "1" }), `${new URLSearchParams(new Map([["k", "v"]]))}`);
console.log(attempt(() => new URL("nope")), attempt(() => new URLSearchParams([["a"]] as never)));

console.log(pathToFileURL("/a b/../c%#?\\\n~[é]^|/").href, fileURLToPath("file:///a%20b/%C3%A9"));
for (const bad of ["http://a/", "file://h/a", "file:///a%2fb", 1]) console.log(attempt(() => fileURLToPath(bad as string)));
console.log(domainToASCII("español.com"), domainToUnicode("xn--espaol-zwa.com"), domainToASCII("a b"));
const secret = new URL("https://a:b%20@測試.com:8/p?q#h");
console.log(url.urlToHttpOptions(secret), url.format(secret, { auth: false, fragment: false, unicode: true }));

console.log(url.parse("HTTP://u%20:p@Host.com:8080/p a\\t?x=1&x=2#h'", true));
const legacy = ["/a/b?c='d'", "//h/p", "//u@h/p", "mailto:a@b.c", "http://[::1]:3?a", "http://a b/", "a/b#c", "http://h:x/"];
for (const input of [...legacy, "file:///a", "javascript:a b", "http://é.com", "?", "*", ""])
  console.log(attempt(() => JSON.stringify(Object.values(url.parse(input)))));
console.log(url.format({ protocol: "https", hostname: "::1", port: 1, pathname: "a?", query: { a: [1, 2] }, hash: "h" }));
for (const base of ["http://u@a/b/c/d;p?q#f", "/one/two", "one/two"])
  console.log(...["g", "./g/", "/g", "//g", "?y", "#s", "", "..", "../../../g", "https://x"].map((to) => url.resolve(base, to)));

console.log(querystring.parse("a=1&a=2&a=3&b&=c&&d=%zz+%C3%A9&__proto__=e=f"), querystring.parse("a:1;b:2;c:3", ";", ":", { maxKeys: 2 }));
console.log(querystring.stringify({ a: [1, "é "], b: null, c: true, d: NaN, e: [], f: 1n }), querystring.unescape("%41+%"));
