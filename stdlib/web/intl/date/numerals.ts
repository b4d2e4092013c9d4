// The numerals that some date patterns ask for, and which are not ten digits.
import { hiddenRegExp } from "../hidden-regexp.ts";

const HAN_DIGITS = "〇一二三四五六七八九";
const ROMAN_MONTHS = "i ii iii iv v vi vii viii ix x xi xii".split(" ");
const HEBREW_PLACES = ["א ב ג ד ה ו ז ח ט", "י כ ל מ נ ס ע פ צ", "ק ר ש ת תק תר תש תת תתק"].map((letters) => [
  "",
  ...letters.split(" "),
]);

/** Thousands are left out. 15 and 16 are written so as not to spell a name of God. */
function hebrew(value: int): string {
  const [ones, tens, hundreds] = HEBREW_PLACES.map((letters, place) => letters[Math.floor(value / 10 ** place) % 10]);
  const letters = (hundreds + tens + ones).replace(/יה$/, "טו").replace(/יו$/, "טז");
  return letters.length === 1 ? `${letters}׳` : `${letters.slice(0, -1)}״${letters.at(-1)}`;
}

function chineseDay(day: int): string {
  if (day % 10 === 0) return `${day === 10 ? "初" : HAN_DIGITS[day / 10]}十`;
  return "初十廿卅"[Math.floor(day / 10)] + HAN_DIGITS[day % 10];
}

/** `numerals` is a system for all fields, or a list such as "y=jpanyear;d=hanidays". Undefined for plain digits. */
export function numeralsFor(numerals: string, letter: string): ((value: int) => string) | undefined {
  const system = numerals.includes("=")
    ? hiddenRegExp(`${letter}=(\\w+)`).exec(numerals)?.[1]
    : "yMd".includes(letter) && numerals;
  if (system === "hebr") return (value) => (value > 0 && value % 1000 > 0 ? hebrew(value) : `${value}`);
  if (system === "hanidays") return chineseDay;
  if (system === "hanidec") return (value) => `${value}`.replace(/\d/g, (digit) => HAN_DIGITS[Number(digit)]);
  if (system === "romanlow") return (value) => ROMAN_MONTHS[value - 1];
  return system === "jpanyear" ? (value) => (value === 1 ? "元" : `${value}`) : undefined;
}
