import { html, nothing } from 'lit-html/lit-html.js';
import { runActions } from '../actions.js';
import { get, getAll, pipelinePath } from '../api.js';
import { draftNotice } from '../draft.js';
import { count, duration, plural, shortVersion, took, words } from '../format.js';
import { card, code, empty, facts, groupedBySet, heading, notice, pipelineLink, runLink, runbook, table, tabs, time } from '../parts.js';
import { link } from '../place.js';
import { badge, icon, isEnded } from '../status.js';
import { consequences } from './blocked.js';
import { EXPORT_COLUMNS } from './deliveries.js';
import { runGraph } from './run-graph.js';
import { runRejects } from './run-rejects.js';
import { runAttempts, runSteps } from './run-steps.js';
import { runTimeline } from './run-timeline.js';

const TABS = new Map([['graph', runGraph], ['timeline', runTimeline], ['steps', runSteps], ['attempts', runAttempts], ['rejects', runRejects]]);
const MOST_PANELS = 3;
const OUTCOMES = ['staged', 'rejected', 'superseded', 'inserted', 'updated', 'unchanged', 'deleted'];

function failures({ run, failures: failed, blocked, steps, is_latest: isLatest, owner }) {
  const panel = ({ step, error, source }) => html`
    <h2>${icon('x-octagon-fill')}${step} failed</h2>
    <pre>${error}</pre>
    ${facts([['Source', code(source)]])}`;
  const others = steps.FAILED - MOST_PANELS;
  return html`
    ${!failed.length ? nothing : html`
      <section class="failure">
        ${failed.slice(0, MOST_PANELS).map(panel)}
        ${others > 0 ? html`<a href=${link(`/runs/${run.batch_id}`, { tab: 'steps', status: 'FAILED' })}>${plural(others, 'more step')} failed</a>` : nothing}
        ${facts([...consequences(blocked), ['Runbook', runbook(owner.runbook)], ['Owner', owner.email]])}
      </section>`}
    ${!failed.length && run.error ? notice(run.status === 'FAILED' ? 'bad' : 'quiet', 'info-circle-fill', run.error) : nothing}
    ${run.error && !isLatest ? notice('quiet', 'info-circle-fill', 'A later run has started, so this one cannot be resumed.') : nothing}`;
}

/** Why its counts are not what they seem. */
function remarks({ idle_loads: idle, undone_by: undos }) {
  const reasons = (tone, symbol, loads) => (loads.length
    ? notice(tone, symbol, loads.map(({ load, reason }) => html`<p><b>${load}</b> took no file. ${reason}</p>`)) : nothing);
  return html`
    ${reasons('warn', 'exclamation-triangle-fill', idle.filter((each) => each.lacks_delivery))}
    ${reasons('quiet', 'info-circle-fill', idle.filter((each) => !each.lacks_delivery))}
    ${undos.map((id) => notice('warn', 'arrow-counterclockwise', html`Run ${runLink(id)} has undone loads of this run.`))}`;
}

function startedBy({ triggered_by: text }) {
  const undone = text.match(/^undo of run (\d+)/)?.[1];
  return undone ? html`<a href=${link(`/runs/${undone}`)}>${text}</a>` : text;
}

function progress(step) {
  const chunks = (rows) => count(Math.ceil(rows / step.chunk_rows));
  const done = step.rows_total
    ? `${count(step.rows_done)} of ${count(step.rows_total)} rows, ${chunks(step.rows_done)} of ${chunks(step.rows_total)} chunks`
    : step.rows_done > 0 && `${count(step.rows_done)} rows`;
  return html`
    <li>
      <b>${step.name}</b>
      <progress aria-label=${step.name} max=${step.rows_total || 1} value=${step.rows_total ? step.rows_done : nothing}></progress>
      <span class="muted">${[done, step.seconds_left !== null && `about ${duration(step.seconds_left)} left`].filter(Boolean).join(', ') || 'Running'}</span>
    </li>`;
}

const countsOf = (run, loads) => table([
  ['Load', (load) => html`<b>${load.load}</b>`],
  ['Source', (load) => load.source, 'prose muted'],
  ['Table', (load) => html`<a href=${load.mode === 'view' ? link('/lineage', { table: load.dataset }) : link(`/tables/${encodeURIComponent(load.dataset)}`)}>${load.table}</a>
    <span class="muted">${load.mode}</span>`],
  ...OUTCOMES.map((outcome) => [words(outcome), ({ account }) => (outcome === 'rejected' && account.rejected
    ? html`<a href=${link(`/runs/${run.batch_id}`, { tab: 'rejects' })}>${count(account.rejected)}</a>`
    : html`<span class=${account[outcome] ? '' : 'muted'}>${count(account[outcome])}</span>`), 'number']),
], loads);

/** In a set, the tables in which most has changed come first. */
function rowCounts({ run, loads }) {
  const changes = ({ set, account }) => (set ? account.rejected + account.inserted + account.updated + account.deleted : 0);
  const sumUp = (own) => OUTCOMES.map((outcome) => [outcome, own.reduce((rows, load) => rows + load.account[outcome], 0)])
    .filter(([, rows]) => rows).map(([outcome, rows]) => html`<span>${count(rows)} ${outcome}</span>`);
  return groupedBySet(loads.toSorted((a, b) => changes(b) - changes(a)), (some) => countsOf(run, some), sumUp);
}

const drift = (changes) => table([['Load', (each) => html`<b>${each.load}</b>`], ['Change', (each) => each.change, 'prose']], changes);

/** Their receipts are in another database, without which the run can still be shown. */
const exportedFiles = async (id) => card('Exported files', await getAll('/exports', { run: id }).then(
  (files) => table(EXPORT_COLUMNS.filter(([title]) => title !== 'Run'), files, 'No receipt is kept.'),
  (problem) => (problem.status === 503 ? empty(problem.message, 'exclamation-triangle') : Promise.reject(problem))));

/** A run outlasts its pipeline. */
const unlessRemoved = (problem) => (problem.status === 404 ? nothing : Promise.reject(problem));

export default async function runView(query, id) {
  const [view, steps] = await Promise.all([get(`/runs/${id}`), getAll(`/runs/${id}/steps`)]);
  const { run } = view;
  const [draft, exports] = await Promise.all([
    run.error && view.is_latest ? draftNotice(run.pipeline).catch(unlessRemoved) : nothing,
    view.has_exported ? exportedFiles(id) : nothing,
  ]);
  const tab = TABS.has(query.tab) ? query.tab : 'graph';
  const running = steps.filter((step) => step.status === 'RUNNING');
  const label = (key) => (key === 'rejects' && run.rejected ? html`Rejects <span class="count">${count(run.rejected)}</span>` : words(key));
  return {
    title: `Run ${id} of ${run.pipeline}`,
    refreshMillis: isEnded(run) ? tab !== 'rejects' && 15000 : 1000 + steps.length,
    body: html`
      ${heading(`Run ${id}`, {
        above: pipelineLink(run.pipeline),
        beside: html`${badge(run.status)}${view.idle_loads.some((each) => each.lacks_delivery) ? badge('NO_DELIVERY') : nothing}`,
        actions: runActions(view),
      })}
      ${facts([
        ['Started', time(run.started_at)],
        [run.resumes ? 'With its waits' : isEnded(run) ? 'Took' : 'So far', took(run, view.now)],
        ['Window', view.window],
        ['Started by', startedBy(run)],
        ['Resumed', run.resumes && `${run.resumes}×`],
        ...Object.entries(view.params).map(([name, value]) => [name, code(value) || html`<span class="muted">Empty</span>`]),
        ['Version', html`<a href=${link(pipelinePath(run.pipeline), { tab: 'versions', version: view.version })}>${code(shortVersion(view.version))}</a>`],
      ])}
      ${failures(view)}
      ${draft}
      ${remarks(view)}
      ${view.drift.length ? card('Changes in the source', drift(view.drift)) : nothing}
      ${running.length ? card('Running now', html`<ul class="progress">${running.slice(0, 12).map(progress)}</ul>`,
        running.length > 12 ? html`<span class="muted">and ${running.length - 12} more</span>` : nothing) : nothing}
      ${tabs('Views of the run', [...TABS.keys()].map((key) => [key, label(key), link(`/runs/${id}`, { tab: key })]), tab)}
      ${await TABS.get(tab)(view, steps, query)}
      ${view.loads.length ? card('Row counts', rowCounts(view)) : nothing}
      ${exports}`,
  };
}
