// The page has no data but what it asks of the API. Every call goes through here, so none can hang.

const LARGEST_PAGE = 5000;
const PATIENCE_MILLIS = 3000;
const PROBE_MILLIS = 10000;
const LONGEST_READ_MILLIS = 600000;

export class Problem extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }

  /** Whether it may pass by itself. */
  get isOutage() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

export function withQuery(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? '') !== '')).toString();
  return given ? `${path}?${given}` : path;
}

export const address = (path, query) => withQuery(`api/v1${path}`, query);

/** Has the page ask again for all that it shows. */
export const reload = () => dispatchEvent(new Event('lading-reload'));

const answers = () => fetch(address('/session'), { signal: AbortSignal.timeout(PROBE_MILLIS) }).then(({ status }) => status < 500, () => false);

/** A dry run may take many minutes, so silence proves nothing. Work is given up when a trivial call beside it gets no answer either. */
export function unlessAway(begin, longestMillis = LONGEST_READ_MILLIS) {
  const request = new AbortController();
  const deadline = performance.now() + longestMillis;
  return new Promise((resolve, reject) => {
    const giveUp = () => {
      reject(new Problem(0, 'The coordinator does not answer.'));
      request.abort();
    };
    const watch = () => setTimeout(async () => {
      if (!request.signal.aborted) {
        (performance.now() < deadline && await answers() ? watch : giveUp)();
      }
    }, PATIENCE_MILLIS);
    watch();
    begin(request.signal).then(resolve).then(() => request.abort(), giveUp);
  });
}

async function call(url, options) {
  const [response, text] = await unlessAway(async (signal) => {
    const head = await fetch(url, { ...options, signal });
    return [head, await head.text()];
  }, options ? Infinity : undefined);
  const body = /json/.test(response.headers.get('Content-Type')) ? JSON.parse(text) : null;
  if (response.status === 401 && url !== address('/session')) {
    reload();
  }
  if (!response.ok || body === null) {
    throw new Problem(response.status, body?.detail ?? `The answer was HTTP ${response.status}, and not from Lading.`);
  }
  return body;
}

export const get = (path, query) => call(address(path, query));

export const send = (method, path, body = {}, headers = {}) =>
  call(address(path), { method, headers: { 'Content-Type': 'application/json', ...headers }, body: JSON.stringify(body) });

export async function getAll(path, query) {
  let page = await get(path, { ...query, limit: LARGEST_PAGE });
  let items = page.items;
  while (page.next) {
    page = await get(path, { ...query, limit: LARGEST_PAGE, cursor: page.next });
    items = items.concat(page.items);
  }
  return items;
}

export const pipelinePath = (name) => `/pipelines/${encodeURIComponent(name)}`;
