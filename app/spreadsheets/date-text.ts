import { type Notation, type Readings, UNREADABLE } from './notation.ts';
import { serialDate } from './number-cell.ts';

const MAX_LENGTH = 60;
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'];
const TIME = /(?:,? |t)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|[+-]\d\d:?\d\d)?$/;

let monthNames: string[][] | undefined;

/** `YYYY-MM-DD`, or `YYYY-MM` where no day is written: with the month first, and the day first. */
export function readDateText(written: string): Readings {
  if (written.length > MAX_LENGTH) return UNREADABLE;
  const text = folded(written).trim().replace(TIME, '');
  const named = text
    .match(/[a-z]{3,}/g)
    ?.filter((word) => !/^(mon|tue|wed|thu|fri|sat|sun)/.test(word));
  const numbers = text.match(/\d+/g) ?? [];
  const both = (date: string | undefined): Readings => [date, date];
  // "30-Nov" is how Excel shows a day without its year. It is not November 2030.
  if (named?.length && numbers.length === 1 && /^\d\d?\D/.test(text)) return UNREADABLE;
  if (named?.length) return both(named.length > 1 ? undefined : withName(named[0], numbers));
  if (/^\d{5}(\.\d+)?$/.test(text)) return both(serialDate(Number(text)));
  const yearFirst =
    /^(\d{4})(\d\d)(\d\d)?$/.exec(text) ??
    // "2026.1" is left out: it may be October, stored as a number.
    /^(\d{4})(?!\.\d$) ?(?:[-/._ 年]|-?m) ?(\d\d?)(?:月|(?:[-/. 月] ?(\d\d?)日?))?$/.exec(text);
  if (yearFirst) return both(dateOf(yearFirst[1], yearFirst[2], yearFirst[3]));
  const [a, b, c] = numbers;
  if (/^\d\d?[-/. ]\d{4}$/.test(text)) return both(dateOf(b, a));
  if (!/^\d\d?([-/.]) ?\d\d?\1 ?(\d\d|\d{4})$/.test(text)) return UNREADABLE;
  // Wherever dates are written with dots, the day comes first.
  if (text.includes('.') && dateOf(c, b, a)) return both(dateOf(c, b, a));
  return [dateOf(c, a, b), dateOf(c, b, a)];
}

function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** "November 2026", "Nov-26", "30 Nov 2026", "Nov 30, 2026" or "2026-Nov-30". */
function withName(word: string | undefined, numbers: string[]): string | undefined {
  monthNames ??= Array.from({ length: 12 }, (_, month) =>
    LANGUAGES.map((language) =>
      folded(new Date(2000, month, 15).toLocaleString(language, { month: 'long' })),
    ),
  );
  const start = word === 'mrz' ? 'marz' : (word ?? '');
  const months = monthNames.flatMap((names, index) =>
    names.some((name) => name.startsWith(start)) ? [index + 1] : [],
  );
  if (months.length !== 1 || numbers.length > 2) return undefined;
  const [year, day] = numbers[0]?.length === 4 ? numbers : numbers.toReversed();
  return dateOf(year, String(months[0]), day);
}

function dateOf(year = '', month = '', day?: string): string | undefined {
  const period = `${year.length === 2 ? `20${year}` : year}-${month.padStart(2, '0')}`;
  if (!/^(19|20|21)\d\d-(0[1-9]|1[0-2])$/.test(period)) return undefined;
  if (day === undefined) return period;
  const date = `${period}-${day.padStart(2, '0')}`;
  return day.length <= 2 && new Date(date).getUTCDate() === Number(day) ? date : undefined;
}

export function dateNotationOf(locale: string): Notation {
  const order = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
  return order.indexOf('day') < order.indexOf('month') ? 1 : 0;
}
