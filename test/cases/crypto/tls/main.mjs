// TLS on loopback: which peers are refused, that they get no data, and what is negotiated with the rest.
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { duplexPair } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import tls from "node:tls";
import { AUTHORITY, certify, LOOPBACK } from "./certificates.mjs";

const root = certify("root", { extensions: AUTHORITY });
const middle = certify("middle", { issuer: root, extensions: AUTHORITY });
const good = certify("good", { issuer: root, extensions: LOOPBACK });
const chained = certify("chained", { issuer: middle, extensions: LOOPBACK });
const byLeaf = certify("by-leaf", { issuer: good, extensions: LOOPBACK });
const host = "127.0.0.1";
const ca = root.cert;

async function listening(server) {
  await once(server.listen(0, host), "listening");
  return server.address().port;
}

/** The client writes at once. Prints what it then met, and what the server got. */
async function attempt(title, serverOptions, clientOptions, describe = () => "") {
  let received = "";
  const server = tls.createServer(serverOptions, (socket) => socket.on("error", () => {}).on("data", (chunk) => socket.end((received += chunk))));
  const client = tls.connect({ host, port: await listening(server), ca, ...clientOptions });
  let details = "";
  client.on("secureConnect", () => (details = describe(client))).write("secret");
  const outcome = await text(client).catch((error) => (title.startsWith("client") ? "" : error.code));
  await once(server.close(), "close");
  console.log(`${title}: ${outcome} [${received}]`, details);
}

await attempt("trusted", good, {}, (socket) => [socket.authorized, socket.getProtocol(), socket.getPeerCertificate(true).issuerCertificate.subject.CN]);
await attempt("TLS 1.2", good, { maxVersion: "TLSv1.2" }, (socket) => socket.getCipher());
await attempt("untrusted", good, { ca: undefined });
await attempt("self-signed", certify("self", { extensions: LOOPBACK }), {});
await attempt("expired", certify("expired", { issuer: root, extensions: LOOPBACK, days: 0 }), {});
await attempt("chain left out", chained, {});
await attempt("chain sent", { ...chained, cert: chained.cert + middle.cert }, {});
await attempt("signed by a leaf", { ...byLeaf, cert: byLeaf.cert + good.cert }, {}, () => "accepted");
for (const servername of ["other.test", "one.wild.test", "two.deep.wild.test", "wild.test", "good"]) await attempt(servername, good, { servername });
await attempt("wrong address", certify("localhost", { issuer: root }), {});
await attempt("own check", good, { checkServerIdentity: () => Object.assign(new Error("pinned"), { code: "PINNED" }) });
await attempt("only false allows", good, { ca: undefined, rejectUnauthorized: 0 });
await attempt("allowed", good, { ca: undefined, rejectUnauthorized: false }, (socket) => [socket.authorized, socket.authorizationError]);
await attempt("client trusted", { ...good, ca, requestCert: true }, good);
await attempt("client untrusted", { ...good, ca, requestCert: true }, chained);
await attempt("client unknown", { ...good, ca, requestCert: true }, {});
await attempt("ALPN", { ...good, ALPNProtocols: ["b", "a"] }, { ALPNProtocols: ["a", "b"] }, (socket) => socket.alpnProtocol);
const SNICallback = (_, answer) => setImmediate(answer, null, tls.createSecureContext(good));
await attempt("SNI", { ...chained, SNICallback }, { servername: "localhost" }, (socket) => socket.getPeerX509Certificate().subject);

const certificate = new X509Certificate(good.cert);
console.log(certificate.subjectAltName, certificate.checkHost("a.wild.test"), certificate.verify(new X509Certificate(ca).publicKey), certificate.ca);

// Much data both ways over a plain stream, with a reader that is slow to start.
const [near, far] = duplexPair();
const echo = new tls.TLSSocket(far, { isServer: true, ...good });
echo.pipe(echo);
const bulk = Buffer.alloc(700_001, "0123456789");
const wrapped = tls.connect({ socket: near, ca }).end(bulk);
await once(wrapped, "secureConnect");
console.log("stream", (await buffer(wrapped)).equals(bulk));

// A proxy that tunnels, and an agent that resumes its session.
const server = https.createServer(good, (request, response) => response.end(`${request.url} ${request.socket.isSessionReused()}`));
const port = await listening(server);
const proxy = http.createServer().on("connect", (request, socket) => {
  console.log("tunnel", request.url === `${host}:${port}`);
  socket.write("HTTP/1.1 200 OK\r\n\r\n");
  socket.pipe(net.connect(port, host)).pipe(socket);
});
const agents = [new https.Agent({ ca }), new https.Agent({ ca, proxyEnv: { https_proxy: `http://${host}:${await listening(proxy)}` } })];
for (const agent of [agents[0], ...agents]) console.log(await text((await once(https.get(`https://${host}:${port}/path`, { agent }), "response"))[0]));
await fetch(`https://${host}:${port}/`).catch((error) => console.log(error.message, error.cause.code));
tls.setDefaultCACertificates([ca]);
console.log(await (await fetch(`https://${host}:${port}/fetched`)).text());
server.close();
proxy.close();
