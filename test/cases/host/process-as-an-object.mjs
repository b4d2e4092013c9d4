// `process` and `process.env` can be walked, copied and inherited from, and its output takes any view.
// The program does not name the class of Node's buffers, which other encodings would need.
const names = ["argv", "env", "exitCode", "pid", "platform", "stdout", "title", "versions"];
console.log(names.filter((name) => !Object.keys(process).includes(name)));
console.log(typeof process.arch, Reflect.set(process, "arch", "other"), Reflect.set(process, "platform", "other"));

process.env.SHARED = "1";
console.log(Object.getOwnPropertyDescriptor(process.env, "SHARED"));
const derived = Object.create(process.env);
derived.SHARED = "2";
derived.ADDED = "3";
console.log(Object.entries(derived), process.env.SHARED, process.env.ADDED);

try {
  process.umask(-1);
} catch (error) {
  console.log(error.code);
}

process.stdout.write("upper case\n", "UTF-8");
process.stdout.write(new Int8Array([97, 10]));
process.stdout.write(new Uint16Array([0x6262, 0x0a0a]));
process.stdout.write(new DataView(new Uint8Array([0, 99, 10]).buffer, 1));

const { write } = process.stdout;
process.stdout.write = () => {
  throw new Error("ignored");
};
console.log("lost");
process.stdout.write = write;

const folder = new URL(".", import.meta.url).href;
for (const path of [".", "..", "./a/../b.js", "../../c/./d/", "/e/../../f", "https://example.com/g"])
  console.log(import.meta.resolve(path) === new URL(path, folder).href);
