import { html, nothing } from 'lit-html/lit-html.js';
import { get } from '../api.js';
import { count, plural, some, took, words } from '../format.js';
import { card, empty, heading, runLink, table, tabs, time } from '../parts.js';
import { link, vary } from '../place.js';
import { badge, icon } from '../status.js';
import { consequences } from './blocked.js';
import { pipelineTable } from './pipelines.js';
import { RUN_COLUMNS } from './runs.js';

const SPANS = new Map([['12h', '12 hours'], ['24h', '24 hours'], ['7d', '7 days']]);
const MOST_ALERTS = 3;

const tile = (label, value, symbol, tone, href) => html`
  <a class="tile" href=${href}><span>${label}<span class=${value ? tone : 'quiet'}>${icon(symbol)}</span></span><b>${count(value)}</b></a>`;

function tiles({ totals }) {
  const sum = (field, ...statuses) =>
    totals.filter((total) => !statuses.length || statuses.includes(total.status)).reduce((all, total) => all + total[field], 0);
  const runs = (label, symbol, tone, ...statuses) => tile(label, sum('runs', ...statuses), symbol, tone, link('/runs', { status: statuses.join() }));
  return html`
    <div class="tiles">
      ${runs('Failed', 'x-octagon-fill', 'bad', 'FAILED')}
      ${runs('Under way', 'play-circle-fill', 'busy', 'RUNNING', 'REPROCESSING', 'STOPPING', 'QUEUED')}
      ${runs('Completed', 'check-circle-fill', 'good', 'COMPLETED')}
      ${tile('Rows loaded', sum('loaded'), 'database-fill', 'busy', link('/runs'))}
      ${tile('Rows rejected', sum('rejected'), 'exclamation-diamond-fill', 'warn', link('/runs'))}
    </div>`;
}

const item = (tone, symbol, href, title, detail, when, more) => html`
  <li><a href=${href}>
    <span class=${tone}>${icon(symbol)}</span>
    <span class="what"><b>${title}</b><span>${detail}</span>${more ? html`<small>${more}</small>` : nothing}</span>
    <span class="muted">${time(when)}</span>${icon('chevron-right')}
  </a></li>`;

function troubles(glance) {
  const holdsUp = (run) => glance.blocked.filter((each) => each.batch_id === run.batch_id).flatMap(consequences).map(([name, value]) => `${name}: ${value}.`).join(' ');
  const failure = (tone, suffix) => (run) =>
    item(tone, 'x-octagon-fill', link(`/runs/${run.batch_id}`), `${run.pipeline}: run ${run.batch_id} failed${suffix}`, run.error, run.completed_at, holdsUp(run));
  // These stand above for as long as they are so.
  const alerts = glance.alerts.filter(({ kind, batch_id: run }) => kind !== 'STALE_TABLE' && !(run && ['RUN_FAILED', 'STALE_RUN'].includes(kind)));
  const unsent = glance.problems.filter((open) => open.problem === 'UNSENT_ALERT');
  return [
    ...glance.failures.map(failure('bad', '')),
    ...glance.stale.map((each) => item('bad', 'alarm-fill', link('/tables', { show: 'stale' }),
      `${each.pipeline}: ${each.count === 1 ? 'a table is' : 'tables are'} stale`, `Past fresh_within: ${some(each.steps, each.count)}`, each.since)),
    ...(glance.workers === 0 && glance.unended.length > 0
      ? [item('bad', 'cpu', link('/workers'), 'No worker is alive', 'Runs go on by themselves once one is.')] : []),
    ...glance.problems.filter((open) => !unsent.includes(open)).map((open) =>
      item('warn', 'alarm-fill', link(`/runs/${open.batch_id}`), `${open.pipeline}: run ${open.batch_id} is overdue`, words(open.detail), open.since)),
    ...unsent.slice(0, 1).map((open) =>
      item('warn', 'bell-slash-fill', link('/alerts'), 'Alerts are not getting through', open.detail, open.since)),
    ...alerts.slice(0, MOST_ALERTS).map((alert) => item('warn', 'exclamation-triangle-fill',
      alert.batch_id ? link(`/runs/${alert.batch_id}`, { tab: alert.kind === 'SEVERE_REJECTS' ? 'rejects' : null }) : link('/alerts', { pipeline: alert.pipeline }),
      `${alert.pipeline}: ${alert.headline}`, alert.message, alert.raised_at)),
    ...(alerts.length > MOST_ALERTS ? [item('warn', 'bell-fill', link('/alerts'), 'There are more alerts', 'See them all.')] : []),
    ...glance.other_failures.slice(0, MOST_ALERTS).map(failure('quiet', ', and a later one has started')),
  ];
}

export default async function home({ since = '24h', cursor }) {
  const [glance, pipelines] = await Promise.all([get('/overview', { since }), get('/pipelines', { cursor, limit: 25 })]);
  const trouble = troubles(glance);
  const underWay = [
    ['Run', (run) => runLink(run.batch_id)], RUN_COLUMNS[1], ['Status', (run) => badge(run.status)], RUN_COLUMNS[3],
    ['So far', (run) => took(run, glance.now), 'number'], RUN_COLUMNS[5], RUN_COLUMNS[7],
  ];
  return {
    title: 'Overview',
    refreshMillis: 5000,
    body: html`
      ${heading('Overview', {
        below: `The last ${SPANS.get(since) ?? since}, with ${plural(glance.workers, 'worker')} alive now.`,
        actions: tabs('Span', [...SPANS].map(([key, label]) => [key, label, vary({ since: key })]), since, 'segments'),
      })}
      ${card('Needs attention', trouble.length ? html`<ul class="troubles">${trouble}</ul>` : empty('Nothing has failed, and nothing is overdue.', 'check-circle'))}
      ${tiles(glance)}
      ${glance.unended.length ? card('Under way', table(underWay, glance.unended)) : nothing}
      ${card('Pipelines', pipelineTable(pipelines))}`,
  };
}
