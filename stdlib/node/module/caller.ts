/** The file whose code is calling. */
export function callerPath(): string {
  const [position] = $tracePositions($captureTrace(1, undefined));
  return position === undefined ? $programPath() : $positionPath(position);
}
