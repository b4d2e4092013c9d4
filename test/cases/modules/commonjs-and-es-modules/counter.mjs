export let count = 0;
export const increment = () => count++;
export function receiver() {
  return this;
}
export default "the default";
