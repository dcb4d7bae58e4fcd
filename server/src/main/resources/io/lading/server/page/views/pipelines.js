import { html, nothing } from 'lit-html/lit-html.js';
import { get } from '../api.js';
import { count, moment, took, words } from '../format.js';
import { card, code, heading, pagedTable, pipelineLink, time } from '../parts.js';
import { link } from '../place.js';
import { badge, icon, look } from '../status.js';

export const stateOf = (pipeline) => (!pipeline.enabled ? badge('DISABLED') : pipeline.pause ? badge('PAUSED') : nothing);

export const startsBy = ({ schedule, triggers }) =>
  (schedule || triggers.length ? html`${code(schedule)} ${triggers.join(' and ')}` : html`<span class="muted">By hand</span>`);

const strip = (runs) => html`
  <span class="strip">${runs.toReversed().map((run) => html`
    <a class=${look(run.status).tone} href=${link(`/runs/${run.batch_id}`)} tabindex="-1"
       title="Run ${run.batch_id}: ${words(run.status)}, ${moment(run.submitted_at)}">${icon(look(run.status).icon)}</a>`)}</span>`;

const ofLast = (cell) => ({ recent_runs: [last] }) => (last ? cell(last) : '');

const COLUMNS = [
  ['Pipeline', (pipeline) => html`<b>${pipelineLink(pipeline.name)}</b> ${stateOf(pipeline)}`, 'prose wide'],
  ['Last run', ofLast((run) => html`<a href=${link(`/runs/${run.batch_id}`)}>${badge(run.status)}</a>`)],
  ['Started', ofLast((run) => time(run.started_at))],
  ['Took', ofLast((run) => took(run)), 'number'],
  ['Loaded', ofLast((run) => count(run.loaded)), 'number'],
  ['Recent runs', (pipeline) => strip(pipeline.recent_runs)],
  ['Next', (pipeline) => (pipeline.pause ? html`<span class="muted">Held</span>` : pipeline.next_slot ? time(pipeline.next_slot) : startsBy(pipeline)), 'prose'],
];

export const pipelineTable = (page) => pagedTable(COLUMNS, page, 'No pipeline has been applied. Store a project with: lading apply');

export default async function pipelines({ cursor }) {
  const page = await get('/pipelines', { cursor });
  return { title: 'Pipelines', refreshMillis: 10000, body: html`${heading('Pipelines')}${card('', pipelineTable(page))}` };
}
