// os.constants.

function numbersOf(names: string, numberOf: (name: string) => int): Record<string, int> {
  const numbers: Record<string, int> = Object.create(null);
  for (const name of names.split(" ")) numbers[name] = numberOf(name);
  return numbers;
}

export const constants = {
  __proto__: null,
  UV_UDP_REUSEADDR: 4,
  dlopen: numbersOf("RTLD_LAZY RTLD_NOW RTLD_GLOBAL RTLD_LOCAL", (name) => $systemFlag(name)),
  errno: numbersOf($errorCodes(), (code) => $errorNumber(code)),
  signals: Object.freeze(numbersOf($signalNames(), (name) => $signalNumber(name))),
  priority: {
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  },
};
