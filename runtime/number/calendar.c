// Time values and the proleptic Gregorian calendar (ECMA-262, 21.4.1).
//
// The arithmetic takes years to start in March, which puts the leap day last. An era is 400 of them.
#include "generated/intrinsics/calendar.h"
#include "generated/layout.h"
#include <math.h>

enum { MS_PER_SECOND = 1000, MS_PER_MINUTE = 60000, MS_PER_HOUR = 3600000, MS_PER_DAY = 86400000 };
enum { DAYS_PER_ERA = 146097, MONTHS_PER_ERA = 4800, DAYS_FROM_YEAR_ZERO_TO_EPOCH = 719468, EPOCH_WEEKDAY = 4 };
// V8's bounds, well outside the range of dates.
#define MAX_YEAR 1e6
#define MAX_MONTH 1e7

INLINE int64_t floor_divide(int64_t dividend, int64_t divisor) { return dividend / divisor - (dividend % divisor < 0); }
INLINE int64_t modulo(int64_t dividend, int64_t divisor) {
  return dividend - floor_divide(dividend, divisor) * divisor;
}
INLINE int64_t days_before_year(int64_t year_of_era) { return year_of_era * 365 + year_of_era / 4 - year_of_era / 100; }
INLINE int64_t days_before_month(int64_t month_from_march) { return (153 * month_from_march + 2) / 5; }

// Fields are mostly read several at a time, so the last day is kept.
static int64_t calendar_field(int64_t days_from_epoch, int64_t field) {
  static int64_t known_day = INT64_MIN, fields[DATE_FIELD_DAY + 1];
  if (days_from_epoch == known_day) return fields[field];
  int64_t days = days_from_epoch + DAYS_FROM_YEAR_ZERO_TO_EPOCH, era = floor_divide(days, DAYS_PER_ERA);
  uint32_t day_of_era = days - era * DAYS_PER_ERA;
  uint32_t leap_days = day_of_era / 1460 - day_of_era / 36524 + (day_of_era == DAYS_PER_ERA - 1);
  uint32_t year_of_era = (day_of_era - leap_days) / 365, day_of_year = day_of_era - days_before_year(year_of_era);
  uint32_t month_from_march = (5 * day_of_year + 2) / 153;
  known_day = days_from_epoch;
  fields[DATE_FIELD_YEAR] = era * 400 + year_of_era + (month_from_march >= 10);
  fields[DATE_FIELD_MONTH] = (month_from_march + 2) % 12;
  fields[DATE_FIELD_DAY] = day_of_year - days_before_month(month_from_march) + 1;
  return fields[field];
}

int64_t rt_date_field(int64_t time, int64_t field) {
  int64_t days = floor_divide(time, MS_PER_DAY), within_day = time - days * MS_PER_DAY;
  if (field <= DATE_FIELD_DAY) return calendar_field(days, field);
  if (field == DATE_FIELD_HOURS) return within_day / MS_PER_HOUR;
  if (field == DATE_FIELD_MINUTES) return within_day / MS_PER_MINUTE % 60;
  if (field == DATE_FIELD_SECONDS) return within_day / MS_PER_SECOND % 60;
  return field == DATE_FIELD_MILLISECONDS ? within_day % MS_PER_SECOND : modulo(days + EPOCH_WEEKDAY, 7);
}

double rt_start_of_day(double year, double month, double day) {
  if (!(fabs(year) <= MAX_YEAR && fabs(month) <= MAX_MONTH)) return NAN;
  int64_t months = (int64_t)year * 12 + (int64_t)month - 2, month_of_era = modulo(months, MONTHS_PER_ERA);
  int64_t days = floor_divide(months, MONTHS_PER_ERA) * DAYS_PER_ERA + days_before_year(month_of_era / 12) +
                 days_before_month(month_of_era % 12);
  return ((double)(days - DAYS_FROM_YEAR_ZERO_TO_EPOCH - 1) + trunc(day)) * MS_PER_DAY;
}

double rt_make_time(double hours, double minutes, double seconds, double milliseconds) {
  return trunc(hours) * MS_PER_HOUR + trunc(minutes) * MS_PER_MINUTE + trunc(seconds) * MS_PER_SECOND +
         trunc(milliseconds);
}
