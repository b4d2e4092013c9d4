// The three forms of node:fs, with their errors, in a folder of the test's own.
import fs from "node:fs";
import fsp from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "files-")));
process.chdir(home);

function attempt(action: () => unknown): void {
  try {
    console.log(JSON.stringify(action())?.replaceAll(home, "~"));
  } catch (error: any) {
    console.log(error.code, error.errno, error.syscall, error.path, error.message);
  }
}

attempt(() => fs.mkdirSync("a/b/c", { recursive: true }));
attempt(() => fs.mkdirSync("a/b", { recursive: true }));
attempt(() => fs.writeFileSync("a/é.txt", "crème\n", { mode: 0o600 }));
attempt(() => fs.appendFileSync("a/é.txt", "ff00", "hex"));
attempt(() => [fs.readFileSync("a/é.txt", "utf8"), fs.readFileSync("a/é.txt").length, fs.statSync("a/é.txt").mode]);
attempt(() => fs.symlinkSync("../é.txt", "a/b/link"));
attempt(() => [fs.readlinkSync("a/b/link"), fs.realpathSync("a/b/link"), fs.lstatSync("a/b/link").isSymbolicLink()]);
attempt(() => fs.cpSync("a", "copy", { recursive: true, filter: (path) => !path.endsWith("/c") }));
attempt(() => fs.readdirSync(".", { recursive: true }).sort());
attempt(() => fs.readdirSync("a", { withFileTypes: true }).map((entry) => [entry, entry.isDirectory()]));
attempt(() => fs.utimesSync("a/é.txt", 1.5, new Date(86_400_123)));
attempt(() => [fs.statSync("a/é.txt").mtime, `${fs.statSync("a/é.txt", { bigint: true }).atimeNs}`]);
attempt(() => [fs.existsSync("a"), fs.existsSync("a\0"), fs.statSync("none", { throwIfNoEntry: false })]);
attempt(() => fs.readFileSync("/proc/self/status", "utf8").startsWith("Name:"));
attempt(() => fs.readFileSync("none"));
attempt(() => fs.readFileSync("a"));
attempt(() => fs.readFileSync({} as string));
attempt(() => fs.readdirSync("a/é.txt"));
attempt(() => fs.mkdirSync("a"));
attempt(() => fs.mkdirSync("a/é.txt/d", { recursive: true }));
attempt(() => fs.renameSync("none", "other"));
attempt(() => fs.rmdirSync("a"));
attempt(() => fs.rmSync("a"));
attempt(() => fs.copyFileSync("a/é.txt", "copy/é.txt", fs.constants.COPYFILE_EXCL));
attempt(() => fs.openSync("a", "q"));
attempt(() => fs.closeSync(999));

// A name that is not UTF-8 can be listed, and goes with its folder.
fs.writeFileSync(Buffer.from("copy/\xff", "latin1"), "");
console.log(fs.readdirSync("copy", "buffer").at(-1));
fs.rmSync("copy", { recursive: true });

const handle = await fsp.open("data", "w+");
console.log((await handle.write("0123456789")).bytesWritten, (await handle.writev([Buffer.from("ab")], 2)).bytesWritten);
const { bytesRead, buffer } = await handle.read(Buffer.alloc(6, "."), 1, 4, 1);
await handle.truncate(5);
console.log(bytesRead, `${buffer}`, (await handle.stat()).size);
await handle.close();
await handle.stat().catch((error) => console.log(error.code, error.message));
await fsp.writeFile("pieces", ["one\n", Buffer.from("two\n")]);
for await (const text of (await fsp.open("pieces")).createReadStream({ encoding: "utf8" })) console.log(text.trim());
await fsp.readFile("data", { signal: AbortSignal.abort() }).catch((error) => console.log(error.name));
for await (const entry of await fsp.opendir("a/b/c/..")) if (entry.isDirectory()) console.log(entry.name);
console.log(await new Promise((resolve) => fs.stat("none", (error) => resolve(error!.message))));

const large = Buffer.alloc(5_000_001, "large");
await fsp.writeFile("large", large);
await pipeline(fs.createReadStream("large", { start: 1, end: 299_999 }), fs.createWriteStream("part"));
console.log((await fsp.readFile("large")).equals(large), fs.readFileSync("part").equals(large.subarray(1, 300_000)));
await pipeline(fs.createReadStream("none"), fs.createWriteStream("part")).catch((error) => console.log(error.message));

await new Promise<void>((resolve) => {
  const watcher = fs.watch("a", (event, name) => resolve((console.log(event, name), watcher.close())));
  fs.mkdirSync("a/new");
});
await fsp.rm(home, { recursive: true });
console.log(fs.existsSync(home));
