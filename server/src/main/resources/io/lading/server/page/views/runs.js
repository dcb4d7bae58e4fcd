import { html } from 'lit-html/lit-html.js';
import { get, getAll } from '../api.js';
import { count, took, words } from '../format.js';
import { card, choice, filters, heading, named, pagedTable, pipelineLink, runLink, time } from '../parts.js';
import { link } from '../place.js';
import { badge } from '../status.js';

const STATUSES = ['FAILED', 'RUNNING', 'REPROCESSING', 'STOPPING', 'QUEUED', 'COMPLETED', 'CANCELLED'];

export const RUN_COLUMNS = [
  ['Run', (run) => runLink(run.batch_id)],
  ['Pipeline', (run) => pipelineLink(run.pipeline), 'prose name'],
  ['Status', (run) => badge(run.status)],
  ['Started', (run) => time(run.started_at)],
  ['Took', (run) => took(run), 'number'],
  ['Loaded', (run) => count(run.loaded), 'number'],
  ['Rejected', (run) => (run.rejected ? html`<a href=${link(`/runs/${run.batch_id}`, { tab: 'rejects' })}>${count(run.rejected)}</a>` : '0'), 'number'],
  ['Started by', (run) => run.triggered_by, 'prose muted'],
];

export const pipelineNames = async () => (await getAll('/pipelines', { runs: 'none' })).map((pipeline) => pipeline.name);

export default async function runs({ pipeline, status, cursor }) {
  const [page, names] = await Promise.all([get('/runs', { pipeline, status, cursor, limit: 50 }), pipelineNames()]);
  const chosen = filters(html`
    ${choice('pipeline', 'Pipeline', named(names, 'All'), pipeline)}
    ${choice('status', 'Status', [['', 'All'], ['RUNNING,REPROCESSING,STOPPING,QUEUED', 'Under way'], ...STATUSES.map((each) => [each, words(each)])], status)}`);
  return {
    title: 'Runs',
    refreshMillis: 5000,
    body: html`${heading('Runs', { actions: chosen })}${card('', pagedTable(RUN_COLUMNS, page, 'No run is like that.'))}`,
  };
}
