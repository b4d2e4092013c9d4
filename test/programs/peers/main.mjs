// The compiled side of interop.test.js. Its arguments are a role, the folder of the certificates, and a port to call.
import { readFileSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { createServer } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { connect } from "node:tls";

const [role, folder, port] = process.argv.slice(2);
const [key, cert, ca] = ["server.key", "server.pem", "root.pem"].map((name) => readFileSync(join(folder, name)));

function answer(request, response) {
  if (request.method === "POST") return void request.pipe(response);
  const { socket } = request;
  const client = socket.getPeerCertificate().subject?.CN ?? "anonymous";
  response.end(`${request.httpVersion} ${socket.getProtocol()} ${client} ${socket.authorized}\n`);
}

function serve(create) {
  const server = create({ key, cert, ca, requestCert: true, rejectUnauthorized: false, allowHTTP1: true }, answer);
  server.listen(0, "127.0.0.1", () => console.log(`port ${server.address().port}.`));
}

async function call() {
  const socket = connect({ host: "127.0.0.1", port: Number(port), ca });
  socket.write("GET / HTTP/1.0\r\n\r\n");
  const protocolIn = (page) => /Protocol *: (\S+)/.exec(page)[1];
  const byTls = await text(socket).then(protocolIn, (error) => error.code);
  const fetched = fetch(`https://127.0.0.1:${port}/`).then((response) => response.text());
  console.log(byTls, await fetched.then(protocolIn, (error) => error.cause.code));
}

if (role === "call") await call();
else serve(role === "http2" ? createSecureServer : createServer);
