// The options of node:fs: each is honoured, or refused before anything has changed.
import fs from "node:fs";
import { once } from "node:events";
import { tmpdir } from "node:os";

const root = fs.realpathSync(fs.mkdtempSync(`${tmpdir()}/options-`));
process.chdir(root);
async function show(name, action) {
  try {
    console.log(name, JSON.stringify(await action(), (_, value) => (typeof value === "bigint" ? `${value}n` : value))?.replaceAll(root, "~"));
  } catch (error) {
    console.log(name, "throws", error.name, error.code);
  }
}
const text = (path) => fs.readFileSync(path, "latin1");

fs.mkdirSync("a/b/c", { recursive: true });
for (const path of ["a/b/c/f", "a/g", "h"]) fs.writeFileSync(path, "hello");
fs.symlinkSync("a", "link");
fs.symlinkSync("..", "a/up");

const glob = (pattern, options) => fs.globSync(pattern, options).sort();
await show("maxDepth", () => [0, 1, 2].map((maxDepth) => glob("**", { maxDepth })));
await show("maxDepth of a plain path", () => glob("a/b/c/f", { maxDepth: 1 }));
await show("negative maxDepth", () => glob("**", { maxDepth: -1 }));
await show("followSymlinks", () => [glob("**/g"), glob("**/g", { followSymlinks: true })]);
await show("named classes", () => [glob("[[:alpha:]]"), glob("[![:digit:]h]")]);
await show("recursive bytes", () => fs.readdirSync("a/b", { recursive: true, encoding: "buffer" }).map((name) => name.toString("hex")));
await show("recursive: 1", () => fs.readdirSync("a", { recursive: 1 }));
await show("mkdir", () => fs.mkdirSync("x/y", { recursive: "yes" }));
await show("realpath", () => [fs.realpathSync("link/up/h"), fs.realpathSync.native("link/b/../g")]);
await show("symlink type", () => fs.symlinkSync("h", "other", "folder"));
await show("bufferSize", () => fs.opendirSync(".", { bufferSize: 0 }));
await show("a busy Dir", () => {
  const dir = fs.opendirSync(".");
  dir.read(() => dir.close());
  dir.readSync();
});
await show("stat aborted", () => fs.promises.stat(".", { signal: AbortSignal.abort() }));
await show("Stats", () => [new fs.Stats(1, 0o100644, 3).isFile(), new fs.Dirent("a", fs.constants.UV_DIRENT_DIR, ".").isDirectory()]);
await show("times", () => {
  fs.utimesSync("h", 1.25, new Date(-1500));
  const { atimeNs, mtimeNs, mtimeMs } = fs.statSync("h", { bigint: true });
  return [atimeNs, mtimeNs, mtimeMs];
});

const room = Buffer.alloc(8);
await show("into a buffer", () => [fs.readFileSync("h", { buffer: room }).length, room.toString("hex")]);
await show("into a made buffer", () => fs.promises.readFile("h", { buffer: (size) => new Uint8Array(size), encoding: "utf8" }));
await show("into too small a buffer", () => fs.readFileSync("h", { buffer: Buffer.alloc(2) }));
await show("flush", () => fs.writeFileSync("h", "lost", { flush: "yes" }));
await show("signal", () => fs.promises.writeFile("h", "lost", { signal: {} }));
await show("truncate a descriptor", () => fs.truncateSync(fs.openSync("h", "r+")));
await show("odd hex", () => fs.writeSync(fs.openSync("h", "r+"), "abc", 0, "hex"));
await show("far position", () => fs.readSync(fs.openSync("h"), room, 0, 1, 2n ** 62n));
await show("retryDelay", () => fs.rmSync("h", { retryDelay: -1 }));
await show("untouched", () => text("h"));

await show("clone if possible", () => (fs.copyFileSync("h", "copy", fs.constants.COPYFILE_FICLONE), text("copy")));
await show("cp pair", () => fs.cpSync("a", "z", { dereference: true, verbatimSymlinks: true }));
await show("cp filter", async () => {
  await fs.promises.cp("a", "z", { recursive: true, filter: async (src) => !src.endsWith("c") && !src.endsWith("up") });
  return fs.readdirSync("z", { recursive: true }).sort();
});
await show("cp filter fails", () => fs.promises.cp("a", "y", { recursive: true, filter: () => Promise.reject(new URIError()) }));

await show("the fs option", async () => {
  const calls = [];
  const noting = (name) => (...args) => (calls.push(name), fs[name](...args));
  const own = Object.fromEntries(["open", "write", "writev", "fsync", "close"].map((name) => [name, noting(name)]));
  const stream = fs.createWriteStream("s", { fs: own, flush: true });
  stream.write("a");
  await once(stream.end("b"), "close");
  return [calls, text("s")];
});
await show("short writes", async () => {
  const write = (fd, bytes, offset, _, position, done) => fs.write(fd, bytes, offset, 1, position, done);
  await once(fs.createWriteStream("s", { fs: { open: fs.open, close: fs.close, write }, start: 1 }).end("abc"), "close");
  return text("s");
});
await show("a handle outlasts its writes", async () => {
  const handle = await fs.promises.open("s", "w");
  const pieces = async function* () {
    yield "one ";
    await new Promise(setImmediate);
    yield "two";
  };
  await Promise.all([handle.writeFile(pieces()), handle.close()]);
  return [text("s"), handle.fd];
});
await show("autoClose of a web stream", async () => {
  const handle = await fs.promises.open("h");
  const body = await new Response(handle.readableWebStream({ autoClose: true })).text();
  await new Promise(setImmediate);
  return [body, handle.fd];
});

// A worker reads a large buffer in place, and a long listing lies outside the heap.
await show("large buffers", async () => {
  const bytes = Buffer.alloc(3_000_000, "0123456");
  await Promise.all(["p", "q"].map((name) => fs.promises.writeFile(name, bytes)));
  return (await Promise.all(["p", "q"].map((name) => fs.promises.readFile(name)))).map((read) => read.equals(bytes));
});
await show("a long listing", async () => {
  const names = Array.from({ length: 200 }, (_, index) => `${index}`.padStart(200, "0"));
  fs.mkdirSync("long");
  for (const name of names) fs.writeFileSync(`long/${name}`, "");
  const listings = await Promise.all([1, 2, 3].map(() => fs.promises.readdir("long")));
  return listings.map((listing) => listing.join() === names.join());
});
fs.rmSync(root, { recursive: true });
