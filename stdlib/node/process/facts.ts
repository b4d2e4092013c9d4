// Properties of `process` that packages look at to learn where they are running.

export const features = {
  inspector: false,
  debug: false,
  uv: true,
  ipv6: true,
  tls_alpn: true,
  tls_sni: true,
  tls_ocsp: true,
  tls: true,
  cached_builtins: true,
  require_module: true,
  typescript: "transform",
};

export const config = {
  target_defaults: {},
  variables: {
    host_arch: $architectureName(),
    target_arch: $architectureName(),
    node_shared_openssl: true,
    node_module_version: 147,
  },
};

/** An executable takes none of Node's options. */
export const allowedNodeEnvironmentFlags = new Set<string>();

/** Stack traces give places in the source whatever this says. */
export const sourceMapsEnabled = false;
