// Finds the view for the address, draws it, and draws it again while it is live.
import { html, nothing, render } from 'lit-html/lit-html.js';
import { keyed } from 'lit-html/directives/keyed.js';
import { Problem } from './api.js';
import { here } from './place.js';
import { forgetIdentity, identify, signInForm } from './session.js';
import { shell } from './shell.js';

const RETRY_MILLIS = 5000;

/** A view takes the path's part and the query, and gives its title, its body, and how soon to ask again. */
const VIEWS = [
  [/^\/$/, 'home'],
  [/^\/runs$/, 'runs'],
  [/^\/runs\/(\d+)$/, 'run'],
  [/^\/pipelines$/, 'pipelines'],
  [/^\/pipelines\/([^/]+)$/, 'pipeline'],
  [/^\/lineage$/, 'lineage'],
  [/^\/deliveries$/, 'deliveries'],
  [/^\/workers$/, 'workers'],
  [/^\/alerts$/, 'alerts'],
  [/^\/audit$/, 'audit'],
];

const root = document.getElementById('app');
let shown = { hash: null, path: null, body: nothing };
let turn = 0;
let timer;

async function load({ path, query }) {
  await identify();
  const [pattern, name] = VIEWS.find(([each]) => each.test(path)) ?? [];
  if (!name) {
    throw new Problem(404, 'There is no such page.');
  }
  const { default: view } = await import(`./views/${name}.js`);
  return view(query, decodeURIComponent(path.match(pattern)[1] ?? ''));
}

async function show() {
  const own = ++turn;
  const { hash } = location;
  const place = here();
  clearTimeout(timer);
  root.classList.toggle('loading', hash !== shown.hash);
  const view = await load(place).catch((problem) => ({ problem }));
  if (own !== turn) {
    return;
  }
  root.classList.remove('loading');
  if (view.problem?.status === 401) {
    forgetIdentity();
    render(signInForm(), root);
  } else if (view.problem) {
    // What was there stays through an outage.
    const stale = shown.hash === hash;
    document.title = 'Lading';
    render(shell(keyed(place.path, stale ? shown.body : html`<h1 tabindex="-1">This cannot be shown</h1>`), view.problem.message), root);
    againIn([0, 502, 503, 504].includes(view.problem.status) && RETRY_MILLIS);
  } else {
    document.title = `${view.title} · Lading`;
    render(shell(keyed(place.path, view.body)), root);
    if (shown.path !== null && shown.path !== place.path) {
      document.querySelector('h1').focus();
      scrollTo(0, 0);
    }
    shown = { hash, path: place.path, body: view.body };
    againIn(view.refreshMillis);
  }
}

function againIn(millis) {
  if (millis) {
    timer = setTimeout(() => (document.hidden ? againIn(millis) : show()), millis);
  }
}

addEventListener('hashchange', show);
addEventListener('lading-reload', show);
show();
