const path = require("node:path");

console.log(path === require("path/posix"), path.posix === path, require.resolve("path"));
for (const text of ["", ".", "/", "//a", "a/", "/a/b.tar.gz", "../a/./b/../..", "/../.hidden", "a//b./", ".."]) {
  const parts = path.parse(text);
  const forms = [path.normalize(text), path.dirname(text), path.basename(text, ".gz"), path.format(parts)];
  console.log(JSON.stringify([...forms, path.join("x", text), path.relative("/a/c", path.resolve("/a", text)), parts]));
}
try {
  path.join("a", 1);
} catch (error) {
  console.log(error.code, error.message);
}
console.log(["", "f", "fo", "foo\xff"].map((text) => btoa(text)), globalThis.atob(" Zm9v/w== "));
import("node:path").then(({ default: whole, join }) => console.log(whole === path, join === path.join));
