// Certificates for the tests, made with the openssl command.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** With no issuer it signs itself. With `days` of 0 it has expired as soon as it is made. */
export function certify(name, { issuer, days = 2, extensions = "" } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "certificates-"));
  const openssl = (words) => execFileSync("openssl", words.split(" "), { cwd, stdio: "pipe" });
  const files = { extensions, "issuer-key": issuer?.key ?? "", issuer: issuer?.cert ?? "" };
  try {
    for (const [file, contents] of Object.entries(files)) writeFileSync(join(cwd, file), contents);
    openssl(`req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout key -out request`);
    const signer = issuer ? "-CA issuer -CAkey issuer-key" : "-key key";
    openssl(`x509 -req -in request -days ${days} -extfile extensions ${signer} -out cert`);
    return { key: readFileSync(join(cwd, "key"), "utf8"), cert: readFileSync(join(cwd, "cert"), "utf8") };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export const AUTHORITY = "basicConstraints=critical,CA:TRUE";
export const LOOPBACK = "subjectAltName=DNS:localhost,DNS:*.wild.test,IP:127.0.0.1";
