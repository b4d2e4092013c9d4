// dns.resolve and its kin, against a name server that this program runs on loopback.
import dgram from "node:dgram";
import dns, { promises } from "node:dns";
import { once } from "node:events";
import net from "node:net";

const HOST = "127.0.0.1";
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const short = (number) => [number >> 8, number & 255];
const long = (number) => [...short(number >>> 16), ...short(number & 0xffff)];
const text = (string) => join([string.length], string);
const name = (string) => join(...string.split(".").map(text), [0]);
/** Its name points at that of the question. */
const record = (type, data, ttl = 300) => join([0xc0, 12], short(type), short(1), long(ttl), short(data.length), data);

const RECORDS = {
  1: [record(1, [192, 0, 2, 1]), record(1, [192, 0, 2, 2])],
  2: [record(2, name("ns.test"))],
  5: [record(5, name("real.test"))],
  6: [record(6, join(name("ns.test"), name("admin.test"), ...[1, 2, 3, 4, 5].map(long)))],
  12: [record(12, name("host.test"))],
  15: [record(15, join(short(10), name("mail.test")))],
  16: [record(16, join(text("one"), text("two"))), record(16, text("three"))],
  28: [record(28, [0x20, 1, 0xd, 0xb8, ...Array(11).fill(0), 1], 60)],
  33: [record(33, join(short(1), short(2), short(443), name("web.test")))],
  35: [record(35, join(short(1), short(2), text("s"), text("SIP+D2U"), text(""), name("sip.test")))],
  52: [record(52, [3, 1, 1, 0xab, 0xcd])],
  257: [record(257, join([0], text("issue"), "ca.test"))],
};
RECORDS[255] = [1, 28, 15, 2, 16, 33, 35, 12, 6, 257].flatMap((type) => RECORDS[type]);
const CODES = { absent: 3, broken: 2, refused: 5 };
const asked = [];

function answer(request, isStream) {
  const end = request.indexOf(0, 12) + 5;
  const [label, type] = [request.toString("latin1", 13, 13 + request[12]).toLowerCase(), request.readUInt16BE(end - 4)];
  const reply = (flags, records, id = request.subarray(0, 2)) =>
    join(id, short(0x8180 | flags), short(1), short(records.length), long(0), request.subarray(12, end), ...records);
  asked.push(label);
  if (label === "silent" || (label === "late" && asked.indexOf(label) === asked.length - 1)) return [];
  if (label in CODES || label === "empty") return [reply(CODES[label] ?? 0, [])];
  if (label === "long") return [isStream ? reply(0, Array(300).fill(record(16, text("x".repeat(100))))) : reply(0x200, [])];
  if (label === "forged") return [reply(0, [record(1, [192, 0, 2, 66])], [request[0] ^ 1, request[1]]), reply(0, RECORDS[1])];
  return [reply(0, RECORDS[type])];
}

const streams = net.createServer((socket) =>
  socket.on("data", (request) => {
    const [reply] = answer(request.subarray(2), true);
    socket.end(join(short(reply.length), reply));
  }),
);
const datagrams = dgram.createSocket("udp4", (request, { port }) => answer(request).forEach((reply) => datagrams.send(reply, port, HOST)));
await once(streams.listen(0, HOST), "listening");
await once(datagrams.bind(streams.address().port, HOST), "listening");
const SERVER = `${HOST}:${streams.address().port}`;

async function show(label, action) {
  try {
    console.log(label, JSON.stringify(await action(), (_, value) => (value instanceof ArrayBuffer ? [...new Uint8Array(value)] : value)));
  } catch (error) {
    console.log(label, "throws", error.code, error.syscall ?? "", error.hostname?.slice(0, 20) ?? "");
  }
}
function newResolver(options, servers = [SERVER]) {
  const resolver = new promises.Resolver(options);
  resolver.setServers(servers);
  return resolver;
}

const resolver = newResolver();
for (const type of "A AAAA CNAME MX NS PTR SOA SRV TXT NAPTR TLSA CAA ANY".split(" ")) await show(type, () => resolver.resolve("a.test", type));
await show("ttl", () => resolver.resolve6("b.test.", { ttl: true }));
await show("reverse", () => resolver.reverse("192.0.2.1"));
await show("reverse", () => resolver.reverse("2001:db8::1"));
await show("reverse", () => resolver.reverse("no address"));
for (const label of ["absent", "broken", "refused", "empty", "forged", "x".repeat(64), "a."]) await show("A", () => resolver.resolve4(`${label}.test`));
await show("over TCP", async () => (await resolver.resolveTxt("long.test")).length);
await show("international", async () => (await resolver.resolve4("Bücher.test"), asked.at(-1)));
await show("type", () => resolver.resolve("a.test", "XYZ"));
await show("silence", () => newResolver({ timeout: 20, tries: 1 }).resolve4("silent.test"));
await show("a second try", () => newResolver({ timeout: 300, tries: 5 }).resolve4("late.test"));
await show("canceled", () => {
  const pending = resolver.resolve4("silent.test");
  resolver.cancel();
  return pending;
});

const gone = dgram.createSocket("udp4");
const NOBODY = `${HOST}:${gone.bindSync({ address: HOST }).port}`;
await once(gone.close(), "close");
await show("no server", () => newResolver({}, [NOBODY]).resolve4("a.test"));
await show("the next server", () => newResolver({}, [NOBODY, SERVER]).resolve4("a.test"));
await show("servers", () => newResolver({}, ["127.0.0.1:53", "[0::1]:5353", "::1"]).getServers());
await show("servers", () => newResolver({}, ["localhost"]));
await show("tries", () => newResolver({ tries: 0 }));

dns.setServers([SERVER]);
await show("the shared resolver", () => new Promise((resolve) => dns.resolveMx("c.test", (...args) => resolve(args))));
await show("the shared resolver", async () => [await promises.resolveNs("c.test"), promises.getServers()[0] === SERVER, dns.NODATA]);
streams.close();
datagrams.close();
