// Typed arrays, resizable buffers and DataView.
const samples = [-1, 255.5, 256, 2 ** 31, 65519.99, 65520, 2 ** -25 * 1.0001, NaN];
const types = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array];
for (const Type of [...types, Float16Array, Float32Array, Float64Array]) {
  const view = new Type(samples);
  const converted = new Type(new Float64Array(samples));
  const filled = new Type(11).fill(-2, 1, 10);
  console.log(Type.name, view.join(), converted.join() === view.join(), view.indexOf(256), view.includes(NaN));
  console.log(" ", new Type([-129, 2 ** 40 + 3]).join(), filled[0], filled[9], filled[10], view.toReversed().at(-1));
}
console.log(new BigUint64Array([-1n, 2n]).with(1, 2n ** 64n + 5n).join(), new Float32Array([1, -0]).indexOf(0));

const shared = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8);
new Uint16Array(shared.buffer).set(shared.subarray(0, 4));
console.log("overlapping set", shared.join(), shared.copyWithin(1, 0, 5).join());

const buffer = new ArrayBuffer(4, { maxByteLength: 16 });
const tracking = new Uint16Array(buffer).fill(7);
const fixed = new Uint8Array(buffer, 1, 3);
for (const length of [9, 2, 6]) {
  buffer.resize(length);
  console.log(length, tracking.join(), fixed.length, fixed.byteOffset, tracking.subarray(1).length);
}
const moved = buffer.transfer(8);
console.log(buffer.detached, tracking.length, tracking[0], moved.resizable, new Uint8Array(moved).join());
console.log(new Uint8Array(moved.transferToFixedLength(3).slice(-3, 1)).join());

const data = new DataView(new ArrayBuffer(12), 1);
data.setFloat64(1, Math.PI);
console.log(data.getUint16(1), data.getInt32(3, true), data.getFloat16(1), String(data.getBigInt64(1, true)));
data.setBigUint64(0, -1n);
console.log(data.getFloat64(0), data.getFloat32(0), data.getInt8(0), data.byteLength);

class Bytes extends Uint8Array {}
console.log(new Bytes(4).subarray(1) instanceof Bytes, Bytes.from("123", Number).map((x) => x * 100).toHex());

const decoded = Uint8Array.fromBase64(" -_8 =", { alphabet: "base64url" });
console.log(decoded.toHex(), decoded.toBase64(), decoded.toBase64({ omitPadding: true }));
console.log(JSON.stringify([new Uint8Array(4).setFromBase64("Zm9vYmFy"), new Uint8Array(1).setFromHex("aBcD")]));

// A DataView's accessors are inlined into loops: every size in both byte orders, unaligned, and past the end.
function scanView(view: DataView): string {
  let total = 0;
  try {
    for (let at = 1; ; at += 3) {
      const little = at % 2 === 0;
      view.setInt32(at, -at * 0x1234567 * 300, little);
      total += view.getInt8(at) + view.getInt16(at + 1) + view.getUint16(at, true) + view.getUint32(at) + view.getInt32(at, little);
      view.setFloat32(at, at / 3, little);
      view.setUint16(at, at * 999.5);
      total += view.getFloat32(at, little) % 7;
      view.setFloat64(at, total);
      total += view.getUint8(at + 7) + view.getFloat64(at) / 8;
    }
  } catch (error) {
    return `${total} ${error}`;
  }
}
console.log(scanView(new DataView(new ArrayBuffer(80), 3)));
