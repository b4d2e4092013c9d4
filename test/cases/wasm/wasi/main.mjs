// node:wasi. The calls are made as a module would make them, with addresses in its memory.
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WASI } from "node:wasi";

const folder = mkdtempSync(join(tmpdir(), "wasi-"));
symlinkSync("..", join(folder, "out"));
const wasi = new WASI({ version: "preview1", args: ["tool", "é"], env: { A: 1 }, preopens: { "/data": folder } });
const { wasi_snapshot_preview1: calls } = wasi.getImportObject();
const memory = new WebAssembly.Memory({ initial: 1 });
const bytes = Buffer.from(memory.buffer);
const [RESULT, VECTOR, TEXT, OTHER_TEXT, FOLDER] = [0, 128, 1024, 2048, 3];
const [READ_WRITE_SEEK, CREATE] = [0b110_0110n, 1];

const text = (value, address = TEXT) => [address, bytes.write(value, address)];
const result = (offset = 0) => bytes.readUInt32LE(RESULT + offset);
const open = (path, how, rights) => calls.path_open(FOLDER, 1, ...text(path), how, rights, 0n, 0, RESULT);

function transfer(call, fd, [address, length]) {
  bytes.writeUInt32LE(address, VECTOR);
  bytes.writeUInt32LE(length, VECTOR + 4);
  return [call(fd, VECTOR, 1, RESULT), result()];
}

function run() {
  transfer(calls.fd_write, 1, text("to standard output\n"));
  console.log(calls.args_sizes_get(RESULT, RESULT + 4), result(), result(4), calls.environ_get(RESULT, TEXT));
  console.log(bytes.toString("utf8", TEXT, TEXT + 3), calls.args_get(RESULT, 65_535));
  console.log(calls.fd_prestat_get(FOLDER, RESULT), result(4), calls.fd_prestat_get(FOLDER + 1, RESULT));

  console.log(open("absent", 0, 2n), open("../outside", CREATE, READ_WRITE_SEEK), open("note", CREATE, READ_WRITE_SEEK));
  const fd = result();
  console.log(fd, transfer(calls.fd_write, fd, text("hello, world")), calls.fd_seek(fd, -5n, 2, RESULT), result());
  console.log(transfer(calls.fd_read, fd, [OTHER_TEXT, 100]), bytes.toString("utf8", OTHER_TEXT, OTHER_TEXT + 5));
  console.log(calls.fd_sync(fd), calls.fd_close(fd), calls.fd_close(fd), open("out/outside", 0, 2n) > 0);

  console.log(calls.path_create_directory(FOLDER, ...text("inner")), calls.path_create_directory(FOLDER, ...text("inner")));
  console.log(calls.path_rename(FOLDER, ...text("note"), FOLDER, ...text("inner/note", OTHER_TEXT)));
  console.log(calls.path_filestat_get(FOLDER, 0, ...text("inner/note"), RESULT), bytes[RESULT + 16], result(32));
  console.log(calls.path_remove_directory(FOLDER, ...text("inner")), calls.fd_readdir(FOLDER, TEXT, 200, 0n, RESULT), result());
  console.log(calls.clock_time_get(0, 0n, RESULT), Math.abs(Number(bytes.readBigUInt64LE(RESULT)) / 1e6 - Date.now()) < 60_000);
  console.log(calls.random_get(TEXT + 500, 32), bytes.subarray(TEXT + 500, TEXT + 532).some(Boolean));
  calls.proc_exit(3);
}

console.log(wasi.start({ exports: { memory, _start: run } }), readFileSync(join(folder, "inner/note"), "utf8"));
rmSync(folder, { recursive: true });
