import { html, nothing } from 'lit-html/lit-html.js';
import { get, pipelinePath } from '../api.js';
import { chart, colour } from '../chart.js';
import { count, duration, plural, seconds } from '../format.js';
import { card } from '../parts.js';

const line = (label, data) => ({ label, data, borderColor: colour('accent'), backgroundColor: colour('accent'), borderWidth: 2, pointRadius: 2, spanGaps: true });

/** Crosses, so that they differ from the line's dots in more than colour. */
const marks = (label, data) => ({ label, data, showLine: false, pointStyle: 'crossRot', pointRadius: 7, pointHoverRadius: 8, borderWidth: 3, borderColor: colour('bad'), order: -1 });

function durations(runs) {
  // A resumed run's length is mostly its wait for a person.
  const of = (status) => runs.map((run) => (run.status === status && run.started_at && !run.resumes ? seconds(run.started_at, run.completed_at) : null));
  const summary = `${runs.filter((run) => run.status === 'FAILED').length} of the last ${plural(runs.length, 'run')} failed`;
  return card('Duration', chart(`Duration by run. ${summary}.`, runs, [line('Completed', of('COMPLETED')), marks('Failed', of('FAILED'))], duration),
    html`<span class="muted">${summary}</span>`);
}

function rows(load, points) {
  const isOutside = ({ staged, band }) => band !== null && (staged < band.least || staged > band.most);
  const edge = (name) => ({ data: points.map(({ band }) => band?.[name] ?? null), borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, pointStyle: 'rect', backgroundColor: colour('band'), order: 1 });
  const hasBand = points.some(({ band }) => band !== null);
  const summary = hasBand ? `${points.filter(isOutside).length} outside the band` : 'No alert band';
  return card(`Rows of ${load}`, chart(`Staged rows by run. ${summary}.`, points, [
    line('Staged', points.map((point) => point.staged)),
    ...(!hasBand ? [] : [
      marks('Outside the band', points.map((point) => (isOutside(point) ? point.staged : null))),
      { ...edge('most'), label: 'Alert band', hint: 'Alerts above', fill: '+1' },
      { ...edge('least'), label: 'Alerts below', unlisted: true },
    ]),
  ], count), html`<span class="muted">${summary}</span>`);
}

export async function pipelineTrends(pipeline) {
  const { runs, loads } = await get(`${pipelinePath(pipeline.name)}/trend`);
  return runs.length === 0 ? nothing
    : html`<div class="charts">${durations(runs)}${Object.entries(loads).filter(([, points]) => points.length).map(([load, points]) => rows(load, points))}</div>`;
}
