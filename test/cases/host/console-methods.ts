// Format specifiers, groups, counters and tables, and writing through a replaced process.stdout.write.
class Named {
  toString() {
    return "named";
  }
}
const loop: any = {};
loop.self = loop;
console.log("%s|%s|%s|%s|%s|%s", "a", -0, 5n, { a: { b: 1 } }, new Named(), Symbol("s"));
console.log("%d|%i|%f|%d|%j|%j|%c|%O|%o|%%|%x|%s", "0x10", 4.9, "1.5x", {}, [1], loop, "css", { a: 1 }, [2]);
console.log("100%", 1, "%s");
console.log("%%");
console.log();

console.group("outer");
console.info("two\nlines");
console.group();
console.debug({ a: 1 });
console.groupEnd();
console.groupEnd();
console.count();
console.count();
console.countReset();
console.count();

console.table([{ a: 1, b: "日本" }, { a: { x: 1, y: 2, z: 3 }, c: [1, 2, 3, 4] }, 5]);
console.table({ first: { a: 1, b: 2 } }, ["b"]);
console.table(new Map([["k", 1]]));
console.table(new Set([true]));

const captured: unknown[] = [];
const { write } = process.stdout;
process.stdout.write = process.stderr.write = (chunk: unknown) => captured.push(chunk) > 0;
console.log("out", 1);
console.error("err");
console.assert(false, "is %s", "false");
console.time("t");
console.timeEnd("t");
process.stdout.write = write;
console.log(String(captured.pop()).endsWith("ms\n"), captured);
process.stdout.write(new Uint8Array([111, 107, 10]), () => console.log("written"));
