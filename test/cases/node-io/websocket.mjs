// The WebSocket client, against a server that writes frames by hand: sound ones, broken ones, and seeded noise.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { constants, deflateRawSync } from "node:zlib";

function frame(first, data = "") {
  const payload = Buffer.from(data);
  const { length } = payload;
  const size = length < 126 ? [length] : length < 65536 ? [126, length >> 8, length] : [127, 0, 0, 0, 0, 0, length >> 16, length >> 8, length];
  return Buffer.concat([Buffer.from([first, ...size]), payload]);
}

/** Calls back with the opcode and the payload of each of the client's frames. */
function readFrames(socket, onFrame) {
  let held = Buffer.alloc(0);
  socket.on("data", (chunk) => {
    for (held = Buffer.concat([held, chunk]); held.length >= 6; ) {
      const short = held[1] & 127;
      const start = short < 126 ? 6 : short === 126 ? 8 : 14;
      if (held.length < start) return;
      const end = start + (short < 126 ? short : short === 126 ? held.readUInt16BE(2) : held.readUInt32BE(6));
      if (held.length < end) return;
      const [opcode, key] = [held[0] & 15, held.subarray(start - 4, start)];
      const payload = held.subarray(start, end).map((byte, i) => byte ^ key[i & 3]);
      held = held.subarray(end);
      onFrame(opcode, payload);
    }
  });
}

let script;
const server = createServer((request, response) => response.writeHead(403).end());
server.on("upgrade", (request, socket) => {
  const { fields = "", frames = [], accept, echoes, onFrame } = script;
  const hash = createHash("sha1").update(`${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
  const head = `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept ?? hash.digest("base64")}\r\n${fields}\r\n`;
  socket.on("error", () => {}).on("end", () => socket.end());
  socket.write(Buffer.concat([Buffer.from(head), ...frames]));
  if (!echoes) return void socket.resume().end();
  readFrames(socket, (opcode, payload) => {
    onFrame?.(opcode, payload, request);
    if (opcode === 8) socket.end(frame(0x88, payload));
    else if (opcode < 8) socket.write(frame(0x80 | opcode, payload));
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `ws://127.0.0.1:${server.address().port}/`;

/** Gives the events, as text. */
function converse(given, options, prepare) {
  script = given;
  const socket = new WebSocket(url, options);
  const events = [];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => events.push(`open ${socket.protocol}`);
  socket.onmessage = ({ data }) => events.push(typeof data === "string" ? data.slice(-20) : `${data.byteLength} bytes`);
  socket.onerror = (event) => events.push(event.constructor.name);
  prepare?.(socket, events);
  return once(socket, "close").then(([{ code, reason, wasClean }]) => [...events, code, reason, wasClean].join("|"));
}

for (const args of [["ftp://a"], [`${url}#a`], [url, ["a", "A"]], [url, "a b"]]) {
  try {
    new WebSocket(...args);
  } catch (error) {
    console.log(error.name);
  }
}

const seen = [];
const onFrame = (opcode, payload, { headers }) => seen.push(`${opcode}:${payload.length}:${headers.token}`);
const echo = { echoes: true, fields: "Sec-WebSocket-Protocol: b\r\n", onFrame };
console.log(
  await converse(echo, { protocols: ["a", "b"], headers: { token: "t" } }, (socket, events) => {
    socket.addEventListener("open", () => ["h\u00e9", new Uint16Array(100), "x".repeat(70_000), new Blob(["abc"])].forEach((data) => socket.send(data)));
    socket.addEventListener("message", () => events.length === 5 && socket.close(4000, "bye"));
  }),
  seen.splice(0),
);

const closing = frame(0x88, [3, 232]);
const fragments = [frame(0x01, [0xc3]), frame(0x89, "ping"), frame(0x80, [0xa9]), closing];
console.log(await converse({ echoes: true, frames: fragments, onFrame }), seen.splice(0));

const packed = deflateRawSync("packed text", { finishFlush: constants.Z_SYNC_FLUSH }).subarray(0, -4);
const deflating = { echoes: true, fields: "Sec-WebSocket-Extensions: permessage-deflate\r\n", frames: [frame(0xc1, packed)] };
console.log(await converse(deflating, [], (socket) => socket.addEventListener("message", () => socket.close())));

for (const [name, given, options] of [
  ["wrong accept", { accept: "wrong" }],
  ["protocol not offered", { fields: "Sec-WebSocket-Protocol: c\r\n" }, "a"],
  ["unknown extension", { fields: "Sec-WebSocket-Extensions: other\r\n" }],
  ["no closing frame", { frames: [frame(0x81, "last")] }],
  ["masked", { frames: [Buffer.from([0x81, 0x80, 0, 0, 0, 0])] }],
  ["bad text", { frames: [frame(0x81, [0xff])] }],
  ["stray continuation", { frames: [frame(0x80, "a"), frame(0x81, "after")] }],
  ["compressed unasked", { frames: [frame(0xc1, packed)] }],
  ["huge", { frames: [Buffer.from([0x82, 127, 0, 0, 1, 0, 0, 0, 0, 0])] }],
])
  console.log(`${name}:`, await converse(given, options));

let state = 1;
const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
const FIRST_BYTES = [0x81, 0x81, 0x82, 0x82, 0x01, 0x02, 0x80, 0x80, 0x00, 0x8a, 0x0a, 0x83, 0xa1];
const noisy = () => frame(FIRST_BYTES[below(FIRST_BYTES.length)], "n".repeat([1, 2, 125, 126, 300][below(5)]));
const outcomes = createHash("sha1");
for (let i = 0; i < 100; i++) outcomes.update(await converse({ frames: Array.from({ length: 4 }, noisy) }));
console.log(outcomes.digest("hex"));
server.close();
