// The bytes that the server sends: framing, pipelining, and refusals that leave it serving.
import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";

const limits = { headersTimeout: 400, requestTimeout: 400, connectionsCheckingInterval: 20 };
const server = createServer(limits, (request, response) => {
  response.sendDate = false;
  if (request.url === "/empty") return response.writeHead(204, { "X-List": ["a", "b"] }).end();
  if (request.url === "/parts") return response.write("é", () => response.end("end"));
  if (request.url === "/headers") return response.setHeader("Content-Type", "text/json").end(JSON.stringify(request.headers));
  if (request.url === "/throw") throw response;
  if (request.url !== "/echo") return response.end(request.url);
  let body = "";
  request.on("data", (chunk) => (body += chunk)).on("end", () => response.end(body + JSON.stringify(request.trailers)));
});
process.on("uncaughtException", (response: any) => response.end("recovered"));
server.on("upgrade", (_request, socket, head) => socket.end(`upgraded ${head}`));
await once(server.listen(0, "127.0.0.1"), "listening");

/** Sends the pieces apart, and shows all that comes back before the server hangs up. */
async function talk(...pieces: string[]): Promise<void> {
  const socket = connect((server.address() as AddressInfo).port, "127.0.0.1").setNoDelay();
  let answer = "";
  const closed = new Promise((resolve) => socket.on("close", resolve));
  socket.on("data", (chunk) => (answer += chunk)).on("error", () => {});
  for (const piece of pieces) await new Promise((resolve) => socket.write(piece.replaceAll("|", "\r\n"), () => setTimeout(resolve, 1)));
  await closed;
  console.log(answer.replaceAll("\r\n", "|").replace(/Date: [^|]*\|/, ""));
}

const [open, last] = ["HTTP/1.1|Host: a|", "HTTP/1.1|Host: a|Connection: close|"];
await talk(`GET /parts ${open}|HEAD /two ${open}|GET /empty ${open}|GET /four ${last}|`);
await talk("GET /old HTTP/1.0||");
await talk(`GET /headers ${last}Cookie: a|cookie:  b |X: 1|x: 2|Age: 1|Age: 2|Set-Cookie: c||`);
await talk("PO", `ST /echo ${last}Transfer-Encoding: chunked||3`, ";x=y|ab", "c|", "A|0123456789|0|Sum: 1", "||");
await talk(`POST /unread ${open}Content-Length: 4||ab`, `cdPOST /echo ${last}Content-Length: 2|Expect: 100-continue||`, "ok");
await talk(`GET / ${open}Connection: Upgrade|Upgrade: other||early`);
await talk(`GET /throw ${last}|`);

await talk("\x16\x03nonsense");
await talk("GET / HTTP/1.1||");
await talk(`GET / ${open}Bad Name: 1||`);
await talk(`GET / ${open}Folded: 1| 2||`);
await talk(`POST /echo ${open}Content-Length: 1|Content-Length: 2||ab`);
await talk(`POST /echo ${open}Content-Length: -1||`);
await talk(`POST /echo ${open}Content-Length: 1|Transfer-Encoding: chunked||0||`);
await talk(`POST /echo ${open}Transfer-Encoding: chunked||z|`);
await talk(`GET / ${open}Big: ${"x".repeat(17_000)}||`);
await Promise.all([talk("GET / HTTP/1.1|Ho"), talk(`POST /echo ${open}Content-Length: 9||a`)]);
await talk(`GET /still-serving ${last}|`);
server.close(() => console.log("closed"));
