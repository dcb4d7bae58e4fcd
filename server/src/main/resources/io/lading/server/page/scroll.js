// The browser restores a scroll position before the view is there, so the page keeps one for each entry of the history.
const STORE = 'lading-scroll';
const positions = JSON.parse(sessionStorage.getItem(STORE) ?? '{}');
let entry = null;

history.scrollRestoration = 'manual';
addEventListener('scroll', () => { positions[entry] = scrollY; });
addEventListener('pagehide', () => sessionStorage.setItem(STORE, JSON.stringify(positions)));

/** For a view that has just been drawn. On a first visit, another path starts at its top, and another page of a list at the list's. */
export function settleScroll(place, before) {
  history.replaceState(history.state ?? { entry: crypto.getRandomValues(new Uint32Array(2)).join('-') }, '');
  ({ entry } = history.state);
  const known = positions[entry];
  // Graphs get their size after this turn.
  queueMicrotask(() => {
    if (known !== undefined || place.path !== before?.path) {
      scrollTo(0, known ?? 0);
    } else if (place.query.cursor !== before.query.cursor) {
      document.querySelector('.card:has(.pager)')?.scrollIntoView();
    }
    positions[entry] = scrollY;
  });
}
