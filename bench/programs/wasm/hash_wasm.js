// Hashes a megabyte again and again with hash-wasm, and derives keys from the digests.
import { argon2id, bcrypt, blake3, sha256, sha512, xxhash64 } from "hash-wasm";

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;
const data = Uint8Array.from({ length: 1 << 20 }, (_, index) => (index * 2654435761) >>> 24);
const salt = "0123456789abcdef";

let digest = "";
for (let round = 0; round < Math.ceil(8 * scale); round++) {
  for (let pass = 0; pass < 4; pass++) {
    for (const hash of [sha256, sha512, blake3, xxhash64]) {
      digest = await hash(data);
      data.set(Buffer.from(digest), 64 * pass);
    }
  }
  const key = await argon2id({ password: digest, salt, parallelism: 1, iterations: 2, memorySize: 8192, hashLength: 16 });
  digest = await bcrypt({ password: key, salt, costFactor: 8 });
  data.set(Buffer.from(digest), 512);
}
console.log("digest", digest);
