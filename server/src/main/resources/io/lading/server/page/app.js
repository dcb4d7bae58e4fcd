// Finds the view for the address, and keeps it true: through outages, changes of sign-in, and time.
import { html, nothing, render } from 'lit-html/lit-html.js';
import { keyed } from 'lit-html/directives/keyed.js';
import { Problem, get, unlessAway } from './api.js';
import { closeDialogs } from './dialog.js';
import { moment } from './format.js';
import { notice } from './parts.js';
import { here } from './place.js';
import { settleScroll } from './scroll.js';
import { forgetIdentity, identify, signInForm } from './session.js';
import { shell } from './shell.js';

const CHECK_MILLIS = 3000;
const SLOW_MILLIS = 4000;

/** A view takes the query and the path's part, and gives its title, its body, and how soon to draw it again. */
const VIEWS = [
  [/^\/$/, 'home'],
  [/^\/runs$/, 'runs'],
  [/^\/runs\/(\d+)$/, 'run'],
  [/^\/pipelines$/, 'pipelines'],
  [/^\/pipelines\/([^/]+)$/, 'pipeline'],
  [/^\/tables$/, 'tables'],
  [/^\/tables\/([^/]+)$/, 'table'],
  [/^\/lineage$/, 'lineage'],
  [/^\/deliveries$/, 'deliveries'],
  [/^\/workers$/, 'workers'],
  [/^\/alerts$/, 'alerts'],
  [/^\/audit$/, 'audit'],
];

const root = document.getElementById('app');
/** It has a place and a time only if it is a view. */
let shown = { hash: null };
let lacksModule = false;
let turn = 0;
let timer;

function banner(tone, text) {
  const age = shown.at && shown.hash === location.hash ? ` What you see is from ${moment(shown.at)}.` : '';
  render(text ? notice(tone, tone === 'bad' ? 'x-octagon-fill' : 'hourglass-split', `${text}${age}`) : nothing, document.getElementById('banner'));
}

/** Unless it has to be drawn, it only makes sure that the same person is signed in and that the control store answers. */
async function load({ path, query }, mustDraw) {
  const isAnother = await identify();
  if (isAnother) {
    closeDialogs();
  }
  if (lacksModule) {
    // A browser remembers a module that it could not fetch.
    location.reload();
  }
  if (!mustDraw && !isAnother) {
    await get('/pulse');
    return null;
  }
  const [pattern, name] = VIEWS.find(([each]) => each.test(path)) ?? [];
  if (!name) {
    throw new Problem(404, 'There is no such page.');
  }
  const { default: view } = await unlessAway(() => import(`./views/${name}.js`)).catch((problem) => {
    lacksModule = true;
    throw problem;
  });
  return view(query, decodeURIComponent(path.match(pattern)[1] ?? ''));
}

function draw(view, hash, place) {
  document.title = `${view.title} · Lading`;
  render(shell(keyed(place.path, view.body)), root);
  if (shown.hash !== null && shown.place?.path !== place.path) {
    document.querySelector('h1').focus({ preventScroll: true });
  }
  if (shown.hash !== hash || !shown.place) {
    settleScroll(place, shown.place);
  }
  shown = { hash, place, at: Date.now(), refreshMillis: view.refreshMillis || Infinity };
}

/** What was there stays through an outage. */
function drawProblem(problem, hash) {
  if (problem.status === 401) {
    forgetIdentity();
    closeDialogs();
    render(signInForm(), root);
    shown = { hash };
  } else if (shown.hash !== hash || !problem.isOutage) {
    render(shell(html`<h1 tabindex="-1">This cannot be shown</h1>`), root);
    shown = { hash };
  }
  if (!shown.place) {
    document.title = 'Lading';
  }
}

async function show(mustDraw) {
  const own = ++turn;
  const { hash } = location;
  const place = here();
  clearTimeout(timer);
  root.classList.toggle('loading', hash !== shown.hash);
  const slow = setTimeout(() => own === turn && banner('warn', 'The coordinator has not answered yet.'), SLOW_MILLIS);
  const { view, problem } = await load(place, mustDraw).then((loaded) => ({ view: loaded }), (error) => ({ problem: error }));
  clearTimeout(slow);
  if (own !== turn) {
    return;
  }
  root.classList.remove('loading');
  if (problem) {
    drawProblem(problem, hash);
  } else if (view) {
    draw(view, hash, place);
  }
  banner('bad', problem?.status === 401 ? '' : problem?.message);
  if (!problem || problem.isOutage || problem.status === 401 || problem.status >= 500) {
    again(Boolean(problem));
  }
}

function again(afterProblem) {
  const left = () => (afterProblem ? 0 : shown.at + shown.refreshMillis - Date.now());
  timer = setTimeout(() => (document.hidden ? again(afterProblem) : show(left() < 1)), afterProblem ? CHECK_MILLIS : Math.min(CHECK_MILLIS, left()));
}

addEventListener('hashchange', () => show(true));
addEventListener('lading-reload', () => show(true));
show(true);
