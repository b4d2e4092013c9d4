function commandLine(): string[] {
  const args = [$commandLineArgument(0), $programPath()];
  for (let i = 1; i < $commandLineCount(); i++) $append(args, $commandLineArgument(i));
  return args;
}

const argv = commandLine();

export const processObject: object = $builtinObject({
  properties: {
    get argv(): string[] {
      return argv;
    },
  },
});
