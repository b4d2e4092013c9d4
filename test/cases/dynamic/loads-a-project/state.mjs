export let count = 0;
export function increase() {
  count++;
}
export const unusedByTheProgram = "kept";
