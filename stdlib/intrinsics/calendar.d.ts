// Time values and the proleptic Gregorian calendar. A field that is not finite makes a result that is not either.

/** `field` is a `DateField`. @pure */
declare function $dateField(time: int, field: int): int;
/** MakeDay, in milliseconds. @pure */
declare function $startOfDay(year: number, month: number, day: number): number;
/** @pure */
declare function $makeTime(hours: number, minutes: number, seconds: number, milliseconds: number): number;
