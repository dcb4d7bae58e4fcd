import { html } from 'lit-html/lit-html.js';
import { get, getAll, pipelinePath } from '../api.js';
import { ask, tell } from '../dialog.js';
import { bytes, count, words } from '../format.js';
import { card, choice, code, facts, filters, heading, named, pagedTable, pipelineLink, runLink, search, table, tabs, time } from '../parts.js';
import { link } from '../place.js';
import { badge } from '../status.js';
import { pipelineNames } from './runs.js';

const STATES = ['LATE', 'WAITING', 'ARRIVED', 'ACCEPTED', 'DUPLICATE', 'SUPERSEDED', 'UNDONE'];

const statement = (each) => html`
  <h3>Run ${each.batch_id}, into ${each.table} ${badge(each.status)}</h3>
  ${facts([['Written', time(each.written_at)], ['Accepted', time(each.accepted_at)], ['Size', bytes(each.bytes)], ['Control file', words(each.control)], ['SHA-256', code(each.sha256)]])}
  ${table([
    ['Total of', (total) => total.column ?? 'Rows'],
    ...['delivered', 'loaded', 'rejected', 'superseded'].map((name) => [words(name), (total) => total[name], 'number']),
  ], [each.rows, ...each.totals].filter(Boolean), 'An earlier release loaded it, and kept no totals.')}`;

const showStatement = ({ pipeline, load, file }) => getAll(`${pipelinePath(pipeline)}/statements`, { file }).then(
  (all) => ask({ title: file, text: 'What became of its rows.', wide: true, fields: all.filter((each) => each.load === load && each.file === file).map(statement) }),
  tell('There is no statement'));

const RECEIVED = [
  ['File', (file) => file.file, 'prose wide'],
  ['Pipeline', (file) => pipelineLink(file.pipeline), 'prose name'],
  ['Load', (file) => file.load],
  ['State', (file) => badge(file.state)],
  ['Size', (file) => bytes(file.bytes), 'number'],
  ['Run', (file) => runLink(file.batch_id)],
  ['Accepted', (file) => time(file.accepted_at)],
  ['Note', (file) => (['ACCEPTED', 'UNDONE'].includes(file.state)
    ? html`${file.note} <button class="small" @click=${() => showStatement(file)}>Statement</button>` : file.note), 'prose muted'],
];

export const EXPORT_COLUMNS = [
  ['File', (file) => file.file, 'prose wide'],
  ['Step', (file) => file.step],
  ['Run', (file) => runLink(file.batch_id)],
  ['Rows', (file) => count(file.rows), 'number'],
  ['Size', (file) => bytes(file.bytes), 'number'],
  ['Delivered', (file) => time(file.delivered_at)],
  ['SHA-256', (file) => html`<span title=${file.sha256}>${code(file.sha256.slice(0, 12))}</span>`],
];

async function received({ pipeline, state, file, cursor }) {
  const [page, names] = await Promise.all([get('/deliveries', { pipeline, state, file, cursor }), pipelineNames()]);
  return card('Files', pagedTable(RECEIVED, page, state || file ? 'No file is like that.' : 'There are no files.'), filters(html`
    ${choice('pipeline', 'Pipeline', named(names, 'All'), pipeline)}
    ${choice('state', 'State', [['', 'All'], ...STATES.map((each) => [each, words(each)])], state)}
    ${search('file', 'File', file)}`));
}

const exported = async ({ cursor }) => card('', pagedTable(EXPORT_COLUMNS, await get('/exports', { cursor }), 'No export has delivered a file.'));

const TABS = new Map([['received', received], ['exported', exported]]);

/** It is not drawn again by itself, since each look reads the files that are there. */
export default async function deliveries(query) {
  const tab = TABS.has(query.tab) ? query.tab : 'received';
  return {
    title: 'Deliveries',
    body: html`
      ${heading('Deliveries')}
      ${tabs('Views of deliveries', [...TABS.keys()].map((key) => [key, words(key), link('/deliveries', { tab: key })]), tab)}
      ${await TABS.get(tab)(query)}`,
  };
}
