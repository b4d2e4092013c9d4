export async function show(...probes: (() => unknown)[]): Promise<void> {
  for (const probe of probes) {
    try {
      console.dir(await probe(), { depth: 4, breakLength: Infinity, compact: true });
    } catch (error: any) {
      console.log("throws", error.name, { ...error }.code, error.message);
    }
  }
}
