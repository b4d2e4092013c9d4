const picomatch = require("picomatch");

const paths = ["a.js", "src/b.ts", "src/x/c.test.ts", ".d.js"];
for (const pattern of ["*.js", "src/**/!(*.test).ts", "**/[[:alpha:]].{js,ts}"])
  console.log(
    picomatch.makeRe(pattern).source,
    paths.filter((path) => picomatch.isMatch(path, pattern)),
  );
