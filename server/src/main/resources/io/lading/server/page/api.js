// The page has no data but what it asks of the API.

const LARGEST_PAGE = 5000;

export class Problem extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export function withQuery(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? '') !== '')).toString();
  return given ? `${path}?${given}` : path;
}

export const address = (path, query) => withQuery(`api/v1${path}`, query);

async function call(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Problem(0, 'The coordinator does not answer.');
  });
  const body = await response.json().catch(() => null);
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
