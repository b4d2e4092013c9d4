// Runs postgres-client.js, compiled, against a PostgreSQL server of its own that demands TLS and SCRAM.
// It needs PostgreSQL's `initdb` and `postgres` on the PATH.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { AUTHORITY, certify, LOOPBACK } from "../cases/crypto/tls/certificates.mjs";
import { build, execute, outputReader } from "../support.js";
import { HERE, installPackages } from "./packages.js";

const EXPECTED = `[ { ssl: true, version: 'TLSv1.3' } ]
{
  id: 1,
  name: 'Zoë',
  bytes: true,
  facts: { sizes: [ 1, 2 ] },
  made: 2001-09-09T01:46:40.000Z
}
42P01
hello
49500
UNABLE_TO_VERIFY_LEAF_SIGNATURE
28P01
28000
`;

/** PostgreSQL refuses to run as root. */
const NOBODY = 65534;
const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : { uid: process.getuid(), gid: process.getgid() };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function createCluster(cwd, { key, cert }) {
  const write = (name, text) => {
    writeFileSync(join(cwd, name), text, { mode: 0o600 });
    chownSync(join(cwd, name), owner.uid, owner.gid);
  };
  chownSync(cwd, owner.uid, owner.gid);
  write("password", "secret");
  const flags = "-D data -U tester --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync";
  const { status, stderr, error } = execute("initdb", flags.split(" "), { cwd, ...owner });
  assert.equal(status, 0, error ? "This test needs PostgreSQL's initdb on the PATH" : stderr);
  write("data/server.key", key);
  write("data/server.crt", cert);
  write("data/pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256\n");
}

test("pg talks to PostgreSQL over TLS", async (t) => {
  installPackages();
  const program = build(join(HERE, "postgres-client.js"), process.argv.slice(2));
  const root = certify("root", { extensions: AUTHORITY });
  const cwd = mkdtempSync(join(tmpdir(), "postgres-"));
  process.on("exit", () => rmSync(cwd, { recursive: true }));
  createCluster(cwd, certify("server", { issuer: root, extensions: LOOPBACK }));

  const port = `${await freePort()}`;
  const flags = ["-D", "data", "-l", "-h", "127.0.0.1", "-p", port, "-k", ""];
  const server = spawn("postgres", flags, { cwd, ...owner, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(server, "exit");
  t.after(() => server.kill("SIGINT") && ended);
  await outputReader(server.stderr)(/ready to accept connections/);

  const { stdout, stderr, status } = execute(program, [port, root.cert]);
  assert.deepEqual({ stdout, status }, { stdout: EXPECTED, status: 0 }, stderr + stdout);
});
