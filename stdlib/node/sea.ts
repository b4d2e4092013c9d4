// node:sea. An executable of ingot's is not one of Node's; its assets are embedded files.
export function isSea(): boolean {
  return false;
}

export default { isSea };
