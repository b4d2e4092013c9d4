// Whether a certificate is for a host (RFC 6125).
import { plainError } from "../internal/errors.ts";
import { isIP } from "../net/address.ts";
import type { CertificateFields } from "../openssl/certificate.ts";

/** Only ASCII is folded: other letters could fold into it. Resolvers take three more characters for a dot. */
function labelsOf(name: string): string[] {
  return name
    .replace(/\.$/, "")
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .split(/[.\u3002\uff0e\uff61]/);
}

/** A wildcard stands only in the first label, for no more than that, and never for a whole registered domain. */
function matchesHost([label, ...domain]: string[], pattern: string): boolean {
  if (!pattern) return false;
  const labels = labelsOf(pattern);
  const [first, ...rest] = labels;
  if (labels.some((each) => !/^[\x21-\x7f]+$/.test(each))) return false;
  if (rest.length !== domain.length || rest.some((each, index) => each !== domain[index])) return false;
  if (!first.includes("*") || first.includes("xn--")) return first === label;
  const [prefix, suffix, more] = first.split("*");
  if (more !== undefined || rest.length < 2) return false;
  return label.length >= prefix.length + suffix.length && label.startsWith(prefix) && label.endsWith(suffix);
}

/** Parts of a name may be JSON strings, in which nothing separates. */
function splitAltNames(text: string): string[] {
  const names = [""];
  for (const [piece] of text.matchAll(/, |"(?:[^"\\]|\\.)*"|[^]/g)) {
    if (piece === '"')
      throw Object.assign(new SyntaxError("Invalid subject alternative name string"), {
        code: "ERR_TLS_CERT_ALTNAME_FORMAT",
      });
    if (piece === ", ") names.push("");
    else names[names.length - 1] += piece[0] === '"' ? JSON.parse(piece) : piece;
  }
  return names;
}

function canonicalAddress(text: string): string | undefined {
  const bytes = new Uint8Array(16);
  const version = $parseAddress(text, bytes);
  return version === 0 ? undefined : `${version}:${bytes}`;
}

function reasonAgainst(host: string, { subject, subjectaltname = "" }: CertificateFields): string | undefined {
  const names = splitAltNames(subjectaltname ?? "");
  const ofKind = (prefix: string): string[] =>
    names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  const [domains, addresses] = [ofKind("DNS:"), ofKind("IP Address:")];
  if (isIP(host)) {
    const wanted = canonicalAddress(host);
    if (wanted !== undefined && addresses.some((address) => canonicalAddress(address) === wanted)) return undefined;
    return `IP: ${host} is not in the cert's list: ${addresses.filter(canonicalAddress).join(", ")}`;
  }
  const matches = (pattern: string): boolean => matchesHost(labelsOf(host), pattern);
  if (domains.length > 0)
    return domains.some(matches) ? undefined : `Host: ${host}. is not in the cert's altnames: ${subjectaltname}`;
  if (!subject?.CN) return "Cert does not contain a DNS name";
  return [subject.CN].flat().some(matches) ? undefined : `Host: ${host}. is not cert's CN: ${subject.CN}`;
}

export function checkServerIdentity(hostname: unknown, cert: CertificateFields): Error | undefined {
  const host = `${hostname}`.replace(/\.$/, "");
  const reason = reasonAgainst(host, cert);
  if (reason === undefined) return undefined;
  const error = plainError(
    "ERR_TLS_CERT_ALTNAME_INVALID",
    `Hostname/IP does not match certificate's altnames: ${reason}`,
  );
  return Object.assign(error, { reason, host, cert });
}
