import { html, nothing } from 'lit-html/lit-html.js';
import { fillWindow, pipelineActions, verifyButton } from '../actions.js';
import { get, getAll, pipelinePath } from '../api.js';
import { draftNotice } from '../draft.js';
import { count, shortVersion } from '../format.js';
import { card, code, facts, groupedBySet, heading, notice, pagedTable, runLink, runbook, table, tabs, time } from '../parts.js';
import { link, vary } from '../place.js';
import { badge } from '../status.js';
import { diff } from './audit.js';
import { pipelineTrends } from './pipeline-trends.js';
import { startsBy, stateOf } from './pipelines.js';
import { RUN_COLUMNS } from './runs.js';

async function runs(pipeline, { cursor }) {
  const [trends, page] = await Promise.all([pipelineTrends(pipeline), get('/runs', { pipeline: pipeline.name, cursor, limit: 20 })]);
  return html`${trends}${card('Runs', pagedTable(RUN_COLUMNS.filter(([title]) => title !== 'Pipeline'), page, 'It has not run yet.'))}`;
}

async function missing(pipeline, { cursor }) {
  return card('', pagedTable([
    ['From', (gap) => time(gap.window.start)],
    ['Up to', (gap) => time(gap.window.end)],
    ['Why', (gap) => badge(gap.reason)],
    ['Run', (gap) => runLink(gap.batch_id)],
    ['Action', (gap) => fillWindow(pipeline, gap), 'number'],
  ], await get(`${pipelinePath(pipeline.name)}/missing-windows`, { cursor, limit: 50 }), 'No window is missing.'));
}

async function versions(pipeline, { cursor, version = pipeline.version }) {
  const path = `${pipelinePath(pipeline.name)}/versions`;
  const [page, chosen] = await Promise.all([get(path, { cursor, limit: 10 }), get(`${path}/${encodeURIComponent(version)}`)]);
  return html`
    ${card('', pagedTable([
      ['Version', (each) => html`<a href=${vary({ version: each.version })}>${code(shortVersion(each.version))}</a>
        ${each.version === pipeline.version ? badge('COMPLETED', 'Applied') : nothing}`],
      ['Stored', (each) => time(each.stored_at)],
    ], page))}
    ${chosen.diff ? card(`What ${shortVersion(version)} changed`, diff(chosen.diff)) : nothing}
    ${card(`The files of ${shortVersion(version)}`, Object.entries(chosen.files).map(([name, text]) =>
      html`<details class="file" ?open=${name.startsWith('pipelines/')}><summary>${name}</summary><pre>${text}</pre></details>`))}`;
}

async function proofs(pipeline) {
  const draw = (loads) => table([
    ['Table', (each) => html`<b>${each.table}</b>`],
    ['Load', (each) => each.load],
    ['Last proven', (each) => time(each.proven_at) || 'Never'],
    ['Last verified', (each) => time(each.verified_at)],
    ['Result', (each) => each.summary, 'prose muted'],
    ['Action', (each) => verifyButton(pipeline, [each.load], 'small'), 'number'],
  ], loads, 'It loads no table.');
  const sumUp = (loads) => html`<span class="muted">${count(loads.filter((each) => each.proven_at).length)} proven</span>`;
  return card('Tables', groupedBySet(await getAll(`${pipelinePath(pipeline.name)}/proofs`), draw, sumUp), verifyButton(pipeline));
}

const TABS = new Map([['runs', ['Trends and runs', runs]], ['proofs', ['Proofs', proofs]],
  ['missing', ['Missing windows', missing]], ['versions', ['Versions', versions]]]);

export default async function pipelineView(query, name) {
  const [pipeline, draft] = await Promise.all([get(pipelinePath(name)), draftNotice(name)]);
  const { pause, owner } = pipeline;
  const tab = TABS.has(query.tab) ? query.tab : 'runs';
  return {
    title: name,
    refreshMillis: tab === 'runs' && 10000,
    body: html`
      ${heading(name, { above: html`<a href=${link('/pipelines')}>Pipelines</a>`, beside: stateOf(pipeline), actions: pipelineActions(pipeline) })}
      ${facts([
        ['Starts', startsBy(pipeline)], ['Next slot', pause && pipeline.schedule ? 'Held by the pause' : time(pipeline.next_slot)],
        ['Steps', count(pipeline.steps)], ['Owner', owner.email],
        ['Backup', owner.backup], ['Runbook', runbook(owner.runbook)], ['Files', html`<a href=${link('/deliveries', { pipeline: name })}>Deliveries</a>`],
        ['Writes', html`<a href=${link('/tables', { pipeline: name })}>Tables</a>`],
      ])}
      ${pause ? notice('warn', 'pause-circle-fill', html`Paused by ${pause.by} since ${time(pause.since)}: ${pause.reason}`) : nothing}
      ${draft}
      ${tabs('Views of the pipeline', [...TABS].map(([key, [label]]) => [key, label, link(pipelinePath(name), { tab: key })]), tab)}
      ${await TABS.get(tab)[1](pipeline, query)}`,
  };
}
