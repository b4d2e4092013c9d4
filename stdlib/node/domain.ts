// node:domain is not implemented, so no domain is ever active.
export const active = null;

export default { active };
