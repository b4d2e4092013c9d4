// Which of Node's tests may be run: those that need only the public modules, their own files and their own servers.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const NETWORK = /['"](node:)?(net|https?|http2|tls)['"]|\bfetch\(|WebSocket\(/;
const CLIENT = /\b(connect|createConnection|request|get|fetch|ClientRequest|WebSocket|createSocket|addRequest)\(/;
const FIXED_PORT =
  /common\.PORT|port: *['"]?[1-9]|listen\(['"]?[1-9]|(connect|createConnection|request|get)\((\{\s*port: *)?['"]?\d|[pP]ort *[+-] *\d|localhost:\d|\.1:\d/;
const OTHER_HOST =
  /ECONNREFUSED|ENOENT|ENOTSOCK|ENOTFOUND|EAI_|UNREACH|EADDRNOTAVAIL|lookup|\b(?!127\.0\.0\.1\b)\d+\.\d+\.\d+\.\d+\b|:\/\/(?!localhost|127\.0\.0\.1|\[::1|\$|['"`])|\bhost(name)?: *['"](?!localhost|127\.0\.0\.1|::1)/;
const FLAGS = /^\/\/ (Flags|Env):/m;
const INTERNALS = /['"](node:)?(internal\/|_(http|tls|stream)_)|process\.binding/;
const STARTS_NODE =
  /execPath|argv(0|\[0\])|\bfork\b|spawnPromisified|ThrowAndAbort|common\/(child_process|debugger|inspector|assertSnapshot|watch|snapshot|sea)/;
const FAR_REACHING_MODULES = /['"](node:)?(dns|dgram|cluster|inspector)\b|common\/(dns|internet|udp)/;
const FILE_MODULES = /['"](node:)?(fs|child_process|net)\b/;
const SYSTEM_PATH = /['"`]\/(dev|etc|proc|sys|tmp|usr|var|run|root|home)\b/;

function mayCallElsewhere(code) {
  if (!NETWORK.test(code) || !CLIENT.test(code)) return false;
  return !/\.listen\(/.test(code) || FIXED_PORT.test(code) || OTHER_HOST.test(code);
}

function isEligible(source) {
  const code = source.replace(/^\s*(\/\/|\/?\*).*$/gm, "");
  if (FLAGS.test(source) || INTERNALS.test(code) || STARTS_NODE.test(code)) return false;
  if (FAR_REACHING_MODULES.test(code) || mayCallElsewhere(code)) return false;
  return !(FILE_MODULES.test(code) && SYSTEM_PATH.test(code));
}

/** The names of the eligible tests that `isWanted` picks, in an order that the seed decides. */
export function shuffledTests(folder, isWanted, seed) {
  return readdirSync(folder)
    .filter((name) => /^test-.*\.m?js$/.test(name) && isWanted(name))
    .filter((name) => isEligible(readFileSync(join(folder, name), "utf8")))
    .map((name) => ({ name, rank: createHash("sha1").update(`${seed} ${name}`).digest("hex") }))
    .toSorted((a, b) => a.rank.localeCompare(b.rank))
    .map(({ name }) => name);
}
