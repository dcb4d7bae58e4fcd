import { html, nothing } from 'lit-html/lit-html.js';
import { count, duration, plural, words } from '../format.js';
import { graph, isDrawable } from '../graph.js';
import { card, empty, facts, pageOf, pagedTable, time } from '../parts.js';
import { link } from '../place.js';
import { badge, look } from '../status.js';

const MOST_NEIGHBOURS = 8;
const MOST_LEVELS = 40;
const TABLES_IN_A_PAGE = 50;
const TROUBLE_FIRST = ['FAILED', 'RUNNING', 'CANCELLED', 'READY', 'BLOCKED', 'PENDING', 'COMPLETED', 'SKIPPED'];

export const stepLink = (run, step) => link(`/runs/${run.batch_id}`, { tab: 'graph', step });

const troubleFirst = (steps) =>
  steps.toSorted((a, b) => TROUBLE_FIRST.indexOf(a.status) - TROUBLE_FIRST.indexOf(b.status) || b.critical - a.critical);

const loadsOf = (steps) => [...Map.groupBy(steps, (step) => step.load).values()];

/** The steps of a set of tables become one, apart from those of the chosen step's load. */
function folded(steps, chosen) {
  const names = new Map(steps.map((step) => [step.name, step.set && step.load !== chosen?.load ? `set ${step.set}` : step.name]));
  return [...Map.groupBy(steps, (step) => names.get(step.name))].map(([name, own]) => {
    const after = [...new Set(own.flatMap((step) => step.after).map((parent) => names.get(parent)))].filter((parent) => parent && parent !== name);
    return name === own[0].name ? { ...own[0], after }
      : { name, after, set: own[0].set, tables: loadsOf(own).length, status: troubleFirst(own)[0].status, critical: own.some((step) => step.critical) };
  });
}

const target = (run, step) => (step.tables ? link(`/runs/${run.batch_id}`, { tab: 'graph', open: step.set }) : stepLink(run, step.name));

const labelOf = (step) => (step.tables ? step.set : step.name);

function edgesAmong(steps) {
  const byName = new Map(steps.map((step) => [step.name, step]));
  return steps.flatMap((step) => step.after.filter((parent) => byName.has(parent))
    .map((parent) => ({ from: parent, to: step.name, strong: step.critical && byName.get(parent).critical })));
}

function drawing({ run }, steps, chosen) {
  const nodes = steps.map((step) => ({
    ...look(step.status),
    id: step.name,
    label: labelOf(step),
    detail: [words(step.status), step.tables ? plural(step.tables, 'table') : duration(step.seconds)].filter(Boolean).join(' · '),
    href: target(run, step),
    chosen: step === chosen,
  }));
  return graph(nodes, edgesAmong(steps));
}

/** Every step as a cell, in rows by how many steps lie before it. A deep graph has several depths in a row. */
function map({ run }, steps, chosen) {
  const depths = new Map();
  steps.forEach((step) => depths.set(step.name, step.after.reduce((deepest, parent) => Math.max(deepest, depths.get(parent) ?? 0), 0) + 1));
  const perRow = Math.ceil([...depths.values()].reduce((a, b) => Math.max(a, b)) / MOST_LEVELS);
  const rows = Map.groupBy(steps, (step) => Math.floor((depths.get(step.name) - 1) / perRow));
  const cell = (step) => html`<a class="bi bi-${look(step.status).icon} ${look(step.status).tone}" href=${target(run, step)} tabindex="-1"
    title="${labelOf(step)}: ${words(step.status)}" aria-current=${step === chosen ? 'true' : nothing}></a>`;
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
    <p class="legend">Around ${labelOf(chosen)}, which waits for ${plural(parents.length, 'step')} and has ${count(children.length)} waiting for it.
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

/** Each table of a set by its most telling step: the one in trouble, or else the last. */
const tablesOf = ({ run }, steps, { open, cursor }) => pagedTable([
  ['Load', (step) => html`<a href=${stepLink(run, step.name)}>${step.load}</a>`],
  ['Status', (step) => badge(step.status)],
  ['Rows', (step) => count(step.rows), 'number'],
  ['Message', (step) => step.error ?? step.note, 'prose'],
], pageOf(troubleFirst(loadsOf(steps.filter((step) => step.set === open))
  .map((own) => own.find((step) => step.status !== 'COMPLETED') ?? own.at(-1))), cursor, TABLES_IN_A_PAGE));

export function runGraph(view, all, query) {
  if (all.length === 0) {
    return card('', empty('The run has not started, so it has no steps yet.', 'hourglass'));
  }
  const steps = folded(all, all.find((step) => step.name === query.step));
  const named = steps.find((step) => (step.tables ? step.set === query.open : step.name === query.step));
  const chosen = named ?? troubleFirst(steps)[0];
  const more = chosen.tables ? tablesOf(view, all, { ...query, open: chosen.set }) : detail(chosen);
  const summary = html`<span class="badges">${Object.entries(view.steps).map(([status, n]) => badge(status, `${count(n)} ${status.toLowerCase()}`))}</span>`;
  return card(plural(all.length, 'step'), isDrawable(steps, edgesAmong(steps))
    ? html`${drawing(view, steps, named ?? (chosen.status === 'FAILED' && chosen))}${named ? more : nothing}`
    : html`${neighbourhood(view, steps, chosen)}${more}${map(view, steps, chosen)}`, summary);
}
