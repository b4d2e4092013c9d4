// node:vm. An executable cannot evaluate text, so there are no contexts.
export function isContext(): boolean {
  return false;
}

export default { isContext };
