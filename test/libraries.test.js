// System libraries: what the build says of them, what happens without them, and `--static`.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { AUTHORITY, certify, LOOPBACK } from "./cases/crypto/tls/certificates.mjs";
import { build, execute, ingot, project, ROOT } from "./support.js";

function buildIn(cwd, ...flags) {
  const { status, stderr } = ingot(["build", "main.mjs", "-o", "program", "--opt=0", ...flags], { cwd });
  assert.equal(status, 0, stderr);
  return stderr;
}

test("this machine has the libraries that the tests use, and their archives", () => {
  const findings = ingot(["doctor", "--json"])
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const libraries = findings.filter(({ name }) => name === "library");
  assert.ok(libraries.length > 0);
  assert.deepEqual(
    libraries.filter(({ status, detail }) => status !== "ok" || detail.includes("--static needs")),
    [],
  );
  assert.equal(execute("openssl", ["version"]).status, 0, "The tests need the openssl command");
});

test("without its library, a function works as it does with it, or names the package", () => {
  const cwd = project({
    "main.mjs": `
      import crypto from "node:crypto";
      import { promisify } from "node:util";
      import zlib from "node:zlib";
      const packed = await promisify(zlib.gzip)("text ".repeat(9000));
      const keys = [crypto.pbkdf2Sync("a", "b", 9, 9, "sha1"), await promisify(crypto.scrypt)("a", "b", 9, { N: 4 })];
      console.log(crypto.hash("sha256", packed), zlib.gunzipSync(packed).length, ...keys);
      console.log(typeof zlib.createBrotliCompress);
      for (const use of [() => crypto.getCurves(), () => zlib.brotliCompressSync("")])
        try { use(); } catch (error) { console.log(error.code, error.message); }`,
    // The loader stops at the first file of the name, so these hide the system's.
    "hidden/libz.so.1": "",
    "hidden/libcrypto.so.3": "",
    "hidden/libbrotlienc.so.1": "",
  });
  assert.match(buildIn(cwd), /libcrypto.so.3 \(libssl3\)[^]*libz.so.1 \(zlib1g\)/);
  const run = (env) => execute(join(cwd, "program"), [], { env }).stdout.trim().split("\n");
  const [[usual, ...offered], [portable, ...refused]] = [run({}), run({ LD_LIBRARY_PATH: join(cwd, "hidden") })];
  assert.match(usual, /^\w{64} 45000 <Buffer/);
  assert.deepEqual([portable, offered], [usual, ["function"]]);
  assert.match(
    refused.join("\n"),
    /^undefined\nERR_MISSING_LIBRARY .*libcrypto.so.3.*libssl3.*\nERR_MISSING_LIBRARY .*libbrotli1/,
  );
});

test("a static executable fetches over TLS, and trusts NODE_EXTRA_CA_CERTS", async (t) => {
  const root = certify("root", { extensions: AUTHORITY });
  const cwd = project({
    "root.pem": root.cert,
    "main.mjs": `
      import { existsSync, readFileSync } from "node:fs";
      import https from "node:https";
      import tls from "node:tls";
      import { brotliCompressSync } from "node:zlib";
      const reply = (_, response) => response.setHeader("content-encoding", "br").end(brotliCompressSync("hello"));
      const server = https.createServer(${JSON.stringify(certify("server", { issuer: root, extensions: LOOPBACK }))}, reply);
      server.listen(0, "127.0.0.1", async () => {
        const url = "https://127.0.0.1:" + server.address().port;
        console.log(await fetch(url).then((response) => response.text(), (error) => error.cause.code));
        const maps = existsSync("/proc") ? readFileSync("/proc/self/maps", "utf8") : undefined;
        console.log(tls.rootCertificates.length > 100, maps?.includes(".so") ?? tls.getCACertificates().length > 100);
        server.close();
      });`,
  });
  assert.equal(buildIn(cwd, "--static"), "");
  const run = (env) => execute(join(cwd, "program"), [], { env }).stdout;
  assert.equal(run({}), "UNABLE_TO_VERIFY_LEAF_SIGNATURE\ntrue false\n");
  assert.equal(run({ NODE_EXTRA_CA_CERTS: join(cwd, "root.pem") }), "hello\ntrue false\n");

  const skip = execute("unshare", ["--map-root-user", "--root=/", "true"]).status !== 0 && "it needs user namespaces";
  await t.test("also in a root that holds nothing of the system", { skip }, () => {
    const unset = { SSL_CERT_DIR: undefined, SSL_CERT_FILE: undefined, NODE_EXTRA_CA_CERTS: undefined };
    const inRoot = (env) =>
      execute("unshare", ["--map-root-user", `--root=${cwd}`, "/program"], { env: { ...unset, ...env } }).stdout;
    assert.equal(inRoot({}), "UNABLE_TO_VERIFY_LEAF_SIGNATURE\ntrue true\n");
    assert.equal(inRoot({ NODE_EXTRA_CA_CERTS: "/root.pem" }), "hello\ntrue true\n");
  });
});

test("post-quantum keys work from OpenSSL 3.5, and name that version before it", () => {
  const { stdout, stderr } = execute(build(join(ROOT, "test/programs/post-quantum.mjs"), ["--opt=0"]));
  const [version, isSupported, ...outcomes] = stdout.trim().split(/\s/);
  const [major, minor] = version.split(".").map(Number);
  const isRecent = major > 3 || minor >= 5;
  assert.equal(isSupported, `${isRecent}`, stderr);
  assert.deepEqual(outcomes, Array(5).fill(isRecent ? "true" : "ERR_MISSING_LIBRARY"));
});
