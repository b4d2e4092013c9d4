// Corners of assert, buffer, console, events, path, querystring, readline, url and util.
const assert = require("node:assert");
const { resolveObjectURL } = require("node:buffer");
const { Console } = require("node:console");
const EventEmitter = require("node:events");
const { win32 } = require("node:path");
const querystring = require("node:querystring");
const readline = require("node:readline");
const { PassThrough, Writable } = require("node:stream");
const url = require("node:url");
const util = require("node:util");

process.removeAllListeners("warning");
function show(...attempts) {
  const outcome = (attempt) => {
    try {
      return attempt();
    } catch (error) {
      return error.code === "ERR_ASSERTION" ? error.message : (error.code ?? error.name);
    }
  };
  console.log(...attempts.map(outcome));
}

const lenient = new assert.Assert({ skipPrototype: true, diff: "full" });
show(() => lenient.deepEqual({}, new (class {})()), () => lenient.equal(1, "1"), () => new assert.Assert({ diff: 1 }));
show(() => assert.deepStrictEqual(new Error("a", { cause: 1 }), new Error("a", { cause: 2 })));

const short = Object.defineProperty(Uint8Array.of(1), "length", { value: 9 });
show(() => Buffer.concat([short]), () => Buffer.from("ff").indexOf(Buffer.from("f"), 1, "ucs2"));
show(() => Buffer.alloc(1).asciiWrite("ab", 1, 1), () => Buffer.alloc(8).writeBigInt64LE("x"));

const broken = () => new Writable({ write: (_chunk, _encoding, done) => done(new Error("lost")) });
const throwing = { write: () => null.x };
show(() => new Console(broken()).log("x"), () => new Console(throwing, throwing, false).log("x"));
show(() => new Console({ stdout: broken(), groupIndentation: -1 }), () => new Console(broken()).warn.name);
const [stdout, captured] = [console._stdout, new PassThrough()];
console._stdout = captured;
console.log("elsewhere");
console._stdout = stdout;
show(() => String(captured.read()), () => new EventEmitter().emit("error", { [util.inspect.custom]: () => null.x }));

show(...["a/../C:/x", "\\\\.\\pipe", "\\\\?\\a/../b"].map((path) => () => win32.normalize(path)));
show(() => win32.parse("\\\\?\\UNC\\a").root, () => win32.join("up", "CON:..\\..\\x"), () => url.pathToFileURL("\\\\nas\\a b", { windows: true }).href);
show(() => url.fileURLToPath("file:///C:/a%20b", { windows: true }), () => url.fileURLToPath("file:///a", { windows: true }));
show(() => querystring.unescape("a+b%", true), () => querystring.unescape("a+b", true), () => querystring.escape("\ud801t"));
const references = ["https:#h", "https:/a/b", "../../x", "//o", "?q", "mailto:c@d", "c@d", "."];
for (const base of ["http://u@h/b//c?q#f", "mailto:a@b?x", "a/b"]) show(...references.map((to) => () => url.resolve(base, to)));

const link = new URL("http://h/?a=~");
link.searchParams.append("b", "1");
show(() => link.href, () => link.searchParams.delete("a"), () => link.search, () => (link.search = "c"), () => link.href);
show(() => link.searchParams.get.call({}, "a"), () => link.searchParams.keys().next.call({}));
const name = URL.createObjectURL(new Blob(["abc"]));
show(() => resolveObjectURL(name).size, () => URL.revokeObjectURL(name), () => resolveObjectURL(name));

const decode = (label, options) => () => new TextDecoder(label, options).decode(Uint8Array.of(0x41, 0xa1, 0xd2, 0xff));
show(decode("koi8-r"), decode(" Latin2\n"), decode("latin1"), decode("greek", { fatal: true }), decode("\u00a0utf8"));
show(() => util.convertProcessSignalToExitCode("SIGINT"), () => util.promisify(require("node:fs").exists).name);

const input = new PassThrough();
const lines = readline.createInterface({ input, terminal: true, prompt: "a\tb", tabSize: 4 });
input.on("keypress", (_, { name, ctrl, meta, shift, code }) => console.log(name, ctrl, meta, shift, code));
input.write("\x1b[[A\x1b[2$\x1bOa\x1b[3P\x1b[6;5^\x1b\x1b ");
show(() => lines.getCursorPos(), () => readline.createInterface({ input, escapeCodeTimeout: "50" }));
setImmediate(() => lines.close());
