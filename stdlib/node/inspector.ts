// node:inspector is not implemented, so no debugger is ever listening.
export function url(): undefined {
  return undefined;
}

export default { url };
