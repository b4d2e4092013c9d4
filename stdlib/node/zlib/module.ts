// The object that `require("node:zlib")` gives.
import * as buffers from "./buffers.ts";
import { codes, constants } from "./constants.ts";
import { crc32 } from "./crc32.ts";
import * as streams from "./streams.ts";

const zlib = { crc32, ...streams, ...buffers, constants, codes };

for (const [name, value] of Object.entries(constants)) Object.defineProperty(zlib, name, { value });

export default zlib;
