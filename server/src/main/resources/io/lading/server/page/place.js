// All that a view shows is named in the address, so that it can be sent to a colleague.
import { reload, withQuery } from './api.js';

export function here() {
  const [, path, search] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return { path: path || '/', query: Object.fromEntries(new URLSearchParams(search)) };
}

export const link = (path, query) => `#${withQuery(path, query)}`;

/** This place, with some of its query changed. */
export const vary = (changes) => link(here().path, { ...here().query, ...changes });

/** Going where one is asks again. */
export const go = (target) => (target === location.hash ? reload() : location.assign(target));

/** Handles a form by putting its fields into the address. */
export function applyForm(event) {
  event.preventDefault();
  go(vary({ cursor: null, ...Object.fromEntries(new FormData(event.currentTarget)) }));
}
