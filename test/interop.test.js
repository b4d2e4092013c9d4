// TLS and HTTP/2 against programs that share no code with ours above the libraries: curl and the openssl command.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { AUTHORITY, certify, LOOPBACK } from "./cases/crypto/tls/certificates.mjs";
import { build, execute, outputReader, project, ROOT } from "./support.js";

const program = build(join(ROOT, "test/programs/peers/main.mjs"), ["--opt=0"]);
const root = certify("root", { extensions: AUTHORITY });
const identities = {
  root,
  server: certify("server", { issuer: root, extensions: LOOPBACK }),
  client: certify("client", { issuer: root }),
  expired: certify("expired", { issuer: root, extensions: LOOPBACK, days: 0 }),
  untrusted: certify("untrusted", { extensions: LOOPBACK }),
  misnamed: certify("misnamed", { issuer: root, extensions: "subjectAltName=DNS:other.test" }),
};
const filesOf = ([name, { key, cert }]) => [
  [`${name}.key`, key],
  [`${name}.pem`, cert],
];
const cwd = project(Object.fromEntries(Object.entries(identities).flatMap(filesOf)));

/** Gives the port that the server announces. It runs until the test ends. */
async function start(t, command, args) {
  const server = spawn(command, args, { cwd, stdio: ["pipe", "pipe", "ignore"] });
  t.after(() => server.kill());
  return (await outputReader(server.stdout)(/(?:port |ACCEPT .*:)(\d+)\D/))[1];
}

function run(line, input = "") {
  const [command, ...args] = line.split(" ");
  const { status, stdout, stderr, error } = execute(command, args, { cwd, input });
  assert.equal(status, 0, error ? `The tests need the ${command} command` : stderr);
  return stdout;
}

for (const [role, flag, version] of [
  ["https", "--http1.1", "1.1"],
  ["http2", "--http1.1", "1.1"],
  ["http2", "--http2", "2.0"],
]) {
  test(`curl ${flag} talks to the ${role} server`, async (t) => {
    const port = await start(t, program, [role, cwd]);
    const curl = `curl -q -sS --noproxy * --cacert root.pem ${flag} https://127.0.0.1:${port}/`;
    assert.equal(run(curl), `${version} TLSv1.3 anonymous false\n`);
    assert.equal(run(`${curl} --tls-max 1.2 --cert client.pem --key client.key`), `${version} TLSv1.2 client true\n`);
    // Many times any window or buffer on the way.
    const body = Array.from({ length: 400_000 }, (_, i) => i).join();
    assert.ok(run(`${curl} --data-binary @-`, body) === body);
  });
}

for (const protocol of ["-tls1_2", "-tls1_3"]) {
  test(`openssl s_client ${protocol} verifies the server, and resumes its session`, async (t) => {
    const port = await start(t, program, ["https", cwd]);
    const client = `openssl s_client ${protocol} -connect 127.0.0.1:${port} -CAfile root.pem -verify_return_error`;
    const get = (flags) => run(`${client} -ign_eof -alpn http/1.1 ${flags}`, "GET / HTTP/1.0\r\n\r\n");
    assert.match(get("-sess_out session"), /^New, [^]*ALPN protocol: http\/1.1[^]*HTTP\/1.1 200 OK/m);
    assert.match(get("-sess_in session"), /^Reused, [^]*HTTP\/1.1 200 OK/m);
  });
}

for (const [name, protocol, outcome] of [
  ["server", "-tls1_2", "TLSv1.2"],
  ["server", "-tls1_3", "TLSv1.3"],
  ["expired", "-tls1_3", "CERT_HAS_EXPIRED"],
  ["untrusted", "-tls1_3", "DEPTH_ZERO_SELF_SIGNED_CERT"],
  ["misnamed", "-tls1_3", "ERR_TLS_CERT_ALTNAME_INVALID"],
]) {
  test(`tls.connect and fetch give ${outcome} with openssl s_server`, async (t) => {
    const server = `s_server -www ${protocol} -accept 127.0.0.1:0 -cert ${name}.pem -key ${name}.key`;
    const port = await start(t, "openssl", server.split(" "));
    const env = { NODE_EXTRA_CA_CERTS: join(cwd, "root.pem") };
    assert.equal(execute(program, ["call", cwd, port], { env }).stdout, `${outcome} ${outcome}\n`);
  });
}
