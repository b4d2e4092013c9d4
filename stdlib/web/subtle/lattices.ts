// ML-DSA signatures and ML-KEM key encapsulation (FIPS 204 and 203).
import { pkeyOf, PrivateKeyObject, PublicKeyObject } from "../../node/crypto/asymmetric-keys.ts";
import { generateKey, type Pkey, postQuantumKey } from "../../node/openssl/pkey.ts";
import { hasPostQuantum, requirePostQuantum } from "../../node/openssl/post-quantum.ts";
import { type Algorithm, dataError, NO_PARAMS } from "./algorithm.ts";
import { signer } from "./curves.ts";

const ENCAPSULATION: Partial<Algorithm> = {
  operations: { encapsulate: NO_PARAMS },
  usages: { private: ["decapsulateKey", "decapsulateBits"], public: ["encapsulateKey", "encapsulateBits"] },
};

function lattice(name: string, role: Partial<Algorithm>): Algorithm {
  const type = name.toLowerCase();
  function read(part: string, bytes: Uint8Array): Pkey {
    const key = postQuantumKey(type, part, bytes);
    if (!key) throw dataError("Invalid keyData");
    return key;
  }
  return {
    ...role,
    name,
    operations: { generate: NO_PARAMS, import: NO_PARAMS, ...role.operations },
    isModern: true,
    isAvailable: hasPostQuantum,
    jwkNames: () => [name],
    describe(object) {
      if (pkeyOf(object).type !== type) throw dataError("Invalid key type");
      return { name };
    },
    *generate() {
      requirePostQuantum(type);
      return new PrivateKeyObject(yield* generateKey(name, {}));
    },
    readPublic: (bytes) => new PublicKeyObject(read("pub", bytes)),
    readSeed: (bytes) => new PrivateKeyObject(read("seed", bytes)),
  };
}

export const latticeAlgorithms = [
  ...[44, 65, 87].map((set) => lattice(`ML-DSA-${set}`, signer(["ContextParams", { "context?": "bytes" }]))),
  ...[512, 768, 1024].map((set) => lattice(`ML-KEM-${set}`, ENCAPSULATION)),
];
