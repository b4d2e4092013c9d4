// The intrinsics that the library's pattern compiler uses, for when it runs as part of a build.

export const $append = <T>(array: T[], value: T): void => void array.push(value);
export const $resizeArray = (array: unknown[], length: number): void => void (array.length = length);

export const $packedText = (constant: string): string => constant;
export const $stringUnit = (text: string, index: number): number => text.charCodeAt(index);
export const $stringFromUnit = (unit: number): string => String.fromCharCode(unit);
export const $substring = (text: string, from: number, to: number): string => text.slice(from, to);
export const $indexOfText = (text: string, needle: string, from: number): number => text.indexOf(needle, from);
export const $hasTextAt = (text: string, needle: string, at: number): boolean => at >= 0 && text.startsWith(needle, at);

export const $newBuilder = (): string[] => [];
export const $addCodePoint = (builder: string[], point: number): void => void builder.push(String.fromCodePoint(point));
export const $builtText = (builder: readonly string[]): string => builder.join("");
