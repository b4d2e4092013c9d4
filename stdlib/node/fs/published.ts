// The default export of node:fs, in a program that has it. Importing it from its own file would link all of the module.
export const published: { module?: object } = {};
