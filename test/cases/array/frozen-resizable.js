// A typed array whose length can change refuses to lose its extensibility.
const resizable = new ArrayBuffer(4, { maxByteLength: 8 });
const growable = new SharedArrayBuffer(4, { maxByteLength: 8 });
for (const restrict of [Object.preventExtensions, Object.seal, Object.freeze, Reflect.preventExtensions]) {
  const views = [resizable, growable, new ArrayBuffer(4)].flatMap((buffer) => [
    new Uint8Array(buffer, 0, 0),
    new Uint8Array(buffer, 4),
  ]);
  for (const view of views) {
    try {
      console.log(restrict.name, restrict(view) === false, Object.isExtensible(view));
    } catch (error) {
      console.log(restrict.name, error.name, error.message);
    }
  }
}
