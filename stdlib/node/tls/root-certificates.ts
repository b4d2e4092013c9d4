// `rootCertificates`, for a program that imports it by name.
import { builtInRoots } from "./roots.ts";

export const rootCertificates = builtInRoots();
