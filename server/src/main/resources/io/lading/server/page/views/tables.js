import { html, nothing } from 'lit-html/lit-html.js';
import { getAll } from '../api.js';
import { count, plural, some } from '../format.js';
import { card, choice, filters, groupedBySet, heading, named, notice, runLink, search, table, tableLink, time } from '../parts.js';
import { link } from '../place.js';
import { badge } from '../status.js';

const MOST_NEIGHBOURS = 2;

const latest = (items, field) => items.filter((item) => item[field]).toSorted((a, b) => new Date(b[field]) - new Date(a[field]))[0];

/** With what its writers come to. */
const summed = (each) => ({
  ...each,
  set: each.writers.find((writer) => writer.set)?.set,
  last: latest(each.writers, 'loaded_at'),
  stale: each.writers.some((writer) => writer.stale),
  watched: each.writers.some((writer) => writer.fresh_within),
  outstanding: each.writers.reduce((rows, writer) => rows + (writer.outstanding?.rows ?? 0), 0),
});

export const readTables = async () => (await getAll('/tables')).map(summed);

export const freshness = ({ stale, watched }) => (stale ? badge('STALE') : watched ? badge('FRESH') : nothing);

export const lastLoaded = (writer) => (writer?.loaded_at ? html`${time(writer.loaded_at)} ${runLink(writer.batch_id)}` : 'Never');

/** Only a load can be held against a source. */
export function lastProven(writers) {
  const failed = writers.some(({ verified_at: verified, proven_at: proven }) => verified && !(new Date(proven) >= new Date(verified) - 1000));
  return writers.some((writer) => writer.load)
    ? html`${time(latest(writers, 'proven_at')?.proven_at) || html`<span class="muted">Never</span>`} ${failed ? badge('DOUBTFUL', 'The last verify did not prove it') : nothing}` : '';
}

export const outstanding = (writers) => writers.map(({ outstanding: rejects, load, problem }) => (problem ? 'Not known '
  : rejects ? html`<a href=${link(`/runs/${rejects.batch_id}`, { tab: 'rejects', load })}>${count(rejects.rows)}</a> ` : nothing));

export const ledgerProblems = (writers) => [...new Set(writers.map((writer) => writer.problem).filter(Boolean))]
  .map((problem) => notice('warn', 'exclamation-triangle-fill', `Some outstanding rejects are not known. ${problem}`));

const neighbours = (names) => some(names.slice(0, MOST_NEIGHBOURS), names.length);

const COLUMNS = [
  ['Table', (each) => html`<b>${tableLink(each.name)}</b> ${freshness(each)}`, 'prose wide'],
  ['Last loaded', (each) => lastLoaded(each.last)],
  ['Last proven', (each) => lastProven(each.writers), 'prose'],
  ['Outstanding rejects', (each) => (each.outstanding || each.writers.some((writer) => writer.problem) ? outstanding(each.writers) : ''), 'number'],
  ['Schema changes', (each) => count(each.schema_change_count || null), 'number'],
  ['Fed by', (each) => neighbours(each.fed_by), 'prose name muted'],
  ['Feeds', (each) => neighbours(each.feeds), 'prose name muted'],
];

const SHOWN = new Map([
  ['', ['All', () => true]],
  ['stale', ['Stale', (each) => each.stale]],
  ['rejects', ['With outstanding rejects', (each) => each.outstanding > 0]],
  ['changed', ['With schema changes', (each) => each.schema_change_count > 0]],
]);

function sumUp(members) {
  const [stale, rejects, changed] = ['stale', 'rejects', 'changed'].map((key) => members.filter(SHOWN.get(key)[1]).length);
  const last = latest(members.flatMap((each) => each.writers), 'loaded_at');
  return html`
    <span class="muted">${last ? html`Last loaded ${time(last.loaded_at)}` : 'Never loaded'}</span>
    ${stale ? badge('STALE', `${count(stale)} stale`) : nothing}
    ${rejects ? badge('DOUBTFUL', `${count(rejects)} with rejects`) : nothing}
    ${changed ? html`<span class="muted">${count(changed)} with schema changes</span>` : nothing}`;
}

export default async function tables({ name = '', pipeline, show = '' }) {
  const all = await readTables();
  const writers = all.flatMap((each) => each.writers);
  const wanted = all.filter((SHOWN.get(show) ?? SHOWN.get(''))[1])
    .filter((each) => each.name.includes(name.toLowerCase()) && (!pipeline || each.writers.some((writer) => writer.pipeline === pipeline)));
  const draw = (items) => table(COLUMNS, items, all.length ? 'No table is like that.' : 'No applied pipeline writes a table.');
  return {
    title: 'Tables',
    refreshMillis: 15000,
    body: html`
      ${heading('Tables')}
      ${ledgerProblems(writers)}
      ${card(plural(wanted.length, 'table'), groupedBySet(wanted, draw, sumUp, Boolean(name || show)), filters(html`
        ${choice('pipeline', 'Pipeline', named([...new Set(writers.map((writer) => writer.pipeline))].sort(), 'All'), pipeline)}
        ${choice('show', 'Show', [...SHOWN].map(([key, [label]]) => [key, label]), show)}
        ${search('name', 'Name', name)}`))}`,
  };
}
