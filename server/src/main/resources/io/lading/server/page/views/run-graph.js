import { html, nothing } from 'lit-html/lit-html.js';
import { count, duration, plural, words } from '../format.js';
import { graph, isDrawable } from '../graph.js';
import { card, empty, facts, time } from '../parts.js';
import { link } from '../place.js';
import { badge, look } from '../status.js';

const MOST_NEIGHBOURS = 8;
const MOST_LEVELS = 40;
const TROUBLE_FIRST = ['FAILED', 'RUNNING', 'CANCELLED', 'READY', 'BLOCKED', 'PENDING', 'COMPLETED', 'SKIPPED'];

export const stepLink = (run, step) => link(`/runs/${run.batch_id}`, { tab: 'graph', step });

const troubleFirst = (steps) =>
  steps.toSorted((a, b) => TROUBLE_FIRST.indexOf(a.status) - TROUBLE_FIRST.indexOf(b.status) || b.critical - a.critical);

function edgesAmong(steps) {
  const byName = new Map(steps.map((step) => [step.name, step]));
  return steps.flatMap((step) => step.after.filter((parent) => byName.has(parent))
    .map((parent) => ({ from: parent, to: step.name, strong: step.critical && byName.get(parent).critical })));
}

function drawing({ run }, steps, chosen) {
  const nodes = steps.map((step) => ({
    ...look(step.status),
    id: step.name,
    label: step.name,
    detail: [words(step.status), duration(step.seconds)].filter(Boolean).join(' · '),
    href: stepLink(run, step.name),
    chosen: step === chosen,
  }));
  return graph(nodes, edgesAmong(steps));
}

/** Every step as a cell, in rows by how many steps lie before it. A deep graph has several depths in a row. */
function map({ run }, steps, chosen) {
  const depths = new Map();
  steps.forEach((step) => depths.set(step.name, step.after.reduce((deepest, parent) => Math.max(deepest, depths.get(parent)), 0) + 1));
  const perRow = Math.ceil([...depths.values()].reduce((a, b) => Math.max(a, b)) / MOST_LEVELS);
  const rows = Map.groupBy(steps, (step) => Math.floor((depths.get(step.name) - 1) / perRow));
  const cell = (step) => html`<a class="bi bi-${look(step.status).icon} ${look(step.status).tone}" href=${stepLink(run, step.name)} tabindex="-1"
    title="${step.name}: ${words(step.status)}" aria-current=${step === chosen ? 'true' : nothing}></a>`;
  return html`
    <div class="map" aria-hidden="true">
      ${[...rows].sort(([a], [b]) => a - b).map(([row, some]) => html`<span class="muted">Depth ${row * perRow + 1}</span><div>${some.map(cell)}</div>`)}
    </div>`;
}

function neighbourhood(view, steps, chosen) {
  const names = new Set(chosen.after);
  const parents = steps.filter((step) => names.has(step.name));
  const children = steps.filter((step) => step.after.includes(chosen.name));
  const shown = [parents, [chosen], children].flatMap((some) => troubleFirst(some).slice(0, MOST_NEIGHBOURS));
  return html`
    ${drawing(view, shown, chosen)}
    <p class="legend">Around ${chosen.name}, which waits for ${plural(parents.length, 'step')} and has ${count(children.length)} waiting for it.
      Up to ${MOST_NEIGHBOURS} of each are drawn, trouble first.</p>`;
}

const detail = (step) => html`
  <div class="detail">
    <div class="title"><h3>${step.name}</h3>${badge(step.status)}</div>
    ${facts([
      ['Started', time(step.started_at)], ['Took', duration(step.seconds)], ['Rows', count(step.rows)],
      ['Attempts', step.attempts], ['Worker', step.worker],
    ])}
    ${step.error ?? step.note ? html`<pre>${step.error ?? step.note}</pre>` : nothing}
  </div>`;

export function runGraph(view, steps, query) {
  if (steps.length === 0) {
    return card('', empty('The run has not started, so it has no steps yet.', 'hourglass'));
  }
  const named = steps.find((step) => step.name === query.step);
  const chosen = named ?? troubleFirst(steps)[0];
  const summary = html`<span class="badges">${Object.entries(view.steps).map(([status, n]) => badge(status, `${count(n)} ${status.toLowerCase()}`))}</span>`;
  return card(plural(steps.length, 'step'), isDrawable(steps, edgesAmong(steps))
    ? html`${drawing(view, steps, named ?? (chosen.status === 'FAILED' && chosen))}${named ? detail(named) : nothing}`
    : html`${neighbourhood(view, steps, chosen)}${detail(chosen)}${map(view, steps, chosen)}`, summary);
}
