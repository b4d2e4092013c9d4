// The system libraries that a program may open. The compiler reads this table too, so it imports nothing.

export interface SystemLibrary {
  readonly file: string;
  readonly purpose: string;
  /** Debian's packages: the one with the file, and the one with the archives. */
  readonly package: string;
  readonly archivePackage: string;
  /** What `--static` links, as for `-l`, each before those that it needs. */
  readonly archives: readonly string[];
  /** What happens on a system that lacks it, if that is no error. */
  readonly otherwise?: string;
}

const openssl = { package: "libssl3", archivePackage: "libssl-dev" };
const brotli = { package: "libbrotli1", archivePackage: "libbrotli-dev" };

export const LIBRARIES = {
  ssl: { ...openssl, file: "libssl.so.3", purpose: "TLS", archives: ["ssl", "crypto"] },
  crypto: { ...openssl, file: "libcrypto.so.3", purpose: "ciphers, signatures and keys", archives: ["crypto"] },
  zlib: {
    file: "libz.so.1",
    purpose: "gzip and deflate",
    package: "zlib1g",
    archivePackage: "zlib1g-dev",
    archives: ["z"],
    otherwise: "they are slower, and run on the main thread",
  },
  brotliEncoder: {
    ...brotli,
    file: "libbrotlienc.so.1",
    purpose: "Brotli compression",
    archives: ["brotlienc", "brotlicommon"],
  },
  brotliDecoder: {
    ...brotli,
    file: "libbrotlidec.so.1",
    purpose: "Brotli decompression",
    archives: ["brotlidec", "brotlicommon"],
  },
  zstd: {
    file: "libzstd.so.1",
    purpose: "Zstandard",
    package: "libzstd1",
    archivePackage: "libzstd-dev",
    archives: ["zstd"],
  },
  nghttp2: {
    file: "libnghttp2.so.14",
    purpose: "node:http2",
    package: "libnghttp2-14",
    archivePackage: "libnghttp2-dev",
    archives: ["nghttp2"],
  },
  sqlite: {
    file: "libsqlite3.so.0",
    purpose: "node:sqlite",
    package: "libsqlite3-0",
    archivePackage: "libsqlite3-dev",
    archives: ["sqlite3"],
  },
} satisfies Record<string, SystemLibrary>;

export type LibraryName = keyof typeof LIBRARIES;
