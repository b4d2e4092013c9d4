export const Fragment = "fragment";
export const jsx = (...args: unknown[]) => ({ jsx: args });
export const jsxs = (...args: unknown[]) => ({ jsxs: args });
export const createElement = (...args: unknown[]) => ({ createElement: args });
