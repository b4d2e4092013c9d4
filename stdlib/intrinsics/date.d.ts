// The clock and time zones. A time is in milliseconds since 1970, within a few days of the range of dates; an offset
// is in milliseconds east of Greenwich.

/** @mutates */
declare function $currentTime(): int;
/** @reads */
declare function $localOffset(time: int): int;
/** As the tz database has it: "CET", or "-03". @allocates */
declare function $localZoneAbbreviation(time: int): string;
/** Such as "Europe/Paris". Empty if the system does not say. @allocates */
declare function $localZoneIdentifier(): string;
/** Whether there is a file for the zone that TZ or /etc/localtime names. @mutates */
declare function $systemHasLocalZone(): boolean;
/** For when TZ has changed. @mutates */
declare function $forgetLocalZone(): void;
