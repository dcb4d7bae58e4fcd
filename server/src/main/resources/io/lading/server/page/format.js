const NUMBER = new Intl.NumberFormat('en-US');
const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });
const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

export const ZONE = CLOCK.resolvedOptions().timeZone;

export const count = (number) => (number === null || number === undefined ? '' : NUMBER.format(number));

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

/** The first of some names, of which there are `total`. */
export const some = (names, total) => `${names.join(', ')}${total > names.length ? ` and ${count(total - names.length)} more` : ''}`;

export const words = (constant) => constant[0].toUpperCase() + constant.slice(1).toLowerCase().replaceAll('_', ' ');

export const day = (time) => DAY.format(new Date(time));

export const hour = (time) => CLOCK.format(new Date(time)).slice(0, 5);

export function moment(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? '' : ` ${date.getFullYear()}`;
  return `${day(date)}${year}, ${CLOCK.format(date)}`;
}

export function duration(seconds) {
  if (seconds === null) {
    return '';
  }
  if (seconds < 60) {
    return `${seconds < 10 ? Number(seconds.toFixed(seconds < 1 ? 2 : 1)) : Math.floor(seconds)} s`;
  }
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${Math.floor(seconds % 60)} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const seconds = (start, end) => Math.max(0, new Date(end) - new Date(start)) / 1000;

/** Of anything with a start and an end. Without an end, it is counted up to `now` if that is given. */
export function took({ started_at: start, completed_at: end }, now) {
  return start && (end ?? now) ? duration(seconds(start, end ?? now)) : '';
}

export function bytes(size) {
  const power = size > 0 ? Math.min(4, Math.floor(Math.log10(size) / 3)) : 0;
  return size === null ? '' : `${Number((size / 1000 ** power).toFixed(1))} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

export const shortVersion = (hash) => hash.slice(0, 12);
