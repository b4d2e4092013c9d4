// Seeded requests and responses, damaged at random and delivered in random pieces, are split as Node splits them.
// Arguments: a seed and a count. With them it prints each input and its outcome, to compare with Node's by `diff`.
import { createServer, request } from "node:http";
import { Duplex } from "node:stream";

const [seed, count = 1500] = process.argv.slice(2).map(Number);
let state = seed ?? 1;
const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
const pick = (...items) => items[below(items.length)];
const some = (most, make) => Array.from({ length: below(most + 1) }, make).join("");
/** The first choice is the sound one, and the usual one. */
const mostly = (usual, ...others) => (below(5) > 0 ? usual : pick(...others));

const NOISE = ["\r", "\n", "\r\n", " ", "\t", "\0", "\x0b", "\x7f", "\xa0", ",", ";", ":", '"', "\\", "=", "0", "f", "-", "+", "@", "#"];

function chunk(data) {
  const size = mostly("", "0", "0000", "0x", "+", " ") + data.length.toString(16);
  const extension = mostly("", ";a", ";a=b", ';a="b;\\"c"', ";a=", ";;", ";=", '; a', ';a="b"c', ';a=b"c"', " ", ";");
  return `${size}${extension}\r\n${data}${data ? "\r\n" : ""}`;
}

function framedBody() {
  const data = pick("x", "hello", "0\r\n\r\n", "GET /inner HTTP/1.1\r\nHost: a\r\n\r\n");
  const length = `Content-Length: ${mostly("", "0", "+", "-", "\t")}${data.length}${mostly("", " ", "\t", ", 1", ".0", "e0")}\r\n`;
  const coding = mostly("chunked", "Chunked", "gzip, chunked", "gzip,\tchunked", "chunked, gzip", "chunked ", "chunked\t", "identity", ",chunked", "chunked,", "");
  const encoding = `Transfer-Encoding: ${coding}\r\n`;
  const trailer = mostly("", "A: b\r\n", "Content-Length: 1\r\n", "Transfer-Encoding: chunked\r\n", "Connection: close\r\n");
  const chunks = `${some(2, () => chunk(data))}${chunk("")}${trailer}\r\n`;
  const doubled = pick([length + encoding, chunks], [encoding + length, chunks], [length + length, data], [encoding + encoding, chunks]);
  return mostly(pick(["", ""], [length, data], [encoding, chunks], [encoding, chunks]), doubled);
}

function message(firstLine) {
  const [framing, body] = framedBody();
  const other = () => pick("A: b", "A:", "A: \t b c \t", "a-b:\xe9", "Connection: keep-alive", mostly("B: c", "Connection: close", "Connection: a, close", " folded"));
  return `${mostly("", "\r\n", "\n")}${firstLine}\r\nHost: a\r\n${some(2, () => `${other()}\r\n`)}${framing}\r\n${body}`;
}

const version = () => mostly("HTTP/1.1", "HTTP/1.0", "HTTP/1.0", "HTTP/2.0", "HTTP/1.2", "HTTP/0.9", "http/1.1");
const target = () => mostly("/a?b#c", "*", "http://a:1/b", "http://u@a?b", "http://a@@b/", "http://a#b", "a://", "a:/b", "a1://b", "//a", "?a", "../a", "/\xe9");
const aRequest = () => message(`${mostly("POST", "GET", "M-SEARCH", "post", "GETS")} ${target()} ${version()}`);
const aResponse = () => message(`${version()} ${mostly("200 OK", "200", "200 ", "204 None", "304 Same", "103 Hints", "20 OK", "2000 OK", "099 Low")}`);

function damage(text) {
  const at = below(text.length);
  return pick(text.slice(0, at) + pick(...NOISE) + text.slice(at + below(2)), text.slice(0, at) + text.slice(at + 1));
}

const turn = () => new Promise(setImmediate);
const newStream = () => new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() }).on("error", () => {});

/** Gives the messages that came whole, and whether the input was refused. */
async function outcomeOf(text, attach) {
  const [stream, messages] = [newStream(), []];
  const outcome = { messages, isRefused: false };
  const record = (incoming) => {
    const { method, url, statusCode, httpVersion, rawHeaders } = incoming;
    const entry = { incoming, head: [method, url, statusCode, httpVersion, rawHeaders], body: "" };
    incoming.on("data", (data) => (entry.body += data.toString("latin1"))).on("error", () => {});
    messages.push(entry);
  };
  attach(stream, record, () => (outcome.isRefused = true));
  const cuts = [0, below(text.length), below(text.length), text.length].sort((a, b) => a - b);
  for (let i = 0; i < 3; i++) {
    await turn();
    if (!outcome.isRefused) stream.push(Buffer.from(text.slice(cuts[i], cuts[i + 1]), "latin1"));
  }
  await turn();
  if (!outcome.isRefused) stream.push(null);
  await turn();
  const whole = messages.filter(({ incoming }) => incoming.complete);
  const parts = whole.map(({ incoming, head, body }) => [...head, body, incoming.rawTrailers]);
  const isRefused = outcome.isRefused || whole.length < messages.length;
  stream.destroy();
  return [parts, isRefused];
}

function serve(stream, record, refuse) {
  createServer({ requireHostHeader: false }, record).on("clientError", refuse).emit("connection", stream);
}

function ask(stream, record, refuse) {
  request({ createConnection: () => stream }, record).on("error", refuse).end();
}

for (const [name, make, attach] of [
  ["requests", () => aRequest() + some(1, aRequest), serve],
  ["responses", aResponse, ask],
]) {
  let [hash, refusals] = [0, 0];
  for (let i = 1; i <= count; i++) {
    const text = pick(make, () => damage(make()), () => damage(damage(make())))();
    const [parts, isRefused] = await outcomeOf(text, attach);
    // What follows a whole response is no part of it, whichever way the connection is then dropped.
    const summary = JSON.stringify([parts, isRefused && !(attach === ask && parts.length > 0)]);
    if (seed !== undefined) console.log(JSON.stringify(text), summary);
    for (const character of summary) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
    refusals += parts.length === 0;
    if (i % 250 === 0 && seed === undefined) console.log(name, i, "refused", refusals, "hash", hash.toString(16));
  }
}
