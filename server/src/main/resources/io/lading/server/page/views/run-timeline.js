import { html } from 'lit-html/lit-html.js';
import { getAll } from '../api.js';
import { duration, words } from '../format.js';
import { card, empty } from '../parts.js';
import { icon, look } from '../status.js';
import { stepLink } from './run-graph.js';

const LONGEST_PAUSE_SECONDS = 60;
const TICKS = [0, 0.25, 0.5, 0.75];

/** In seconds from the start. A long wait with nothing running, as before a resume, is cut out. */
function place(attempts, now) {
  const second = (time) => new Date(time) / 1000;
  let origin = second(attempts[0].started_at);
  let reached = 0;
  let cut = 0;
  const bars = attempts.map((attempt) => {
    const pause = second(attempt.started_at) - origin - reached;
    if (pause > LONGEST_PAUSE_SECONDS) {
      origin += pause;
      cut += pause;
    }
    const bar = { attempt, start: second(attempt.started_at) - origin, end: second(attempt.completed_at ?? now) - origin };
    reached = Math.max(reached, bar.end);
    return bar;
  });
  return { bars, length: Math.max(reached, 0.01), cut };
}

/** A worker runs several steps at once, so its bars need as many rows. */
function rowsOf(bars) {
  const rows = [];
  for (const bar of bars) {
    (rows.find((row) => row.at(-1).end <= bar.start) ?? rows[rows.push([]) - 1]).push(bar);
  }
  return rows;
}

export async function runTimeline({ run, now }, steps) {
  const attempts = await getAll(`/runs/${run.batch_id}/attempts`);
  if (attempts.length === 0) {
    return card('', empty('No step has started yet.', 'hourglass'));
  }
  const { bars, length, cut } = place(attempts, now);
  const critical = new Set(steps.filter((step) => step.critical).map((step) => step.name));
  const draw = ({ attempt, start, end }) => {
    const isCritical = critical.has(attempt.step);
    const isShort = (end - start) / length <= 0.015;
    const label = `${attempt.step}: ${words(attempt.outcome)}, ${duration(end - start)}${isCritical ? ', on the critical path' : ''}`;
    return html`
      <a class="bar ${look(attempt.outcome).tone} ${isCritical ? 'critical' : ''} ${isShort ? 'short' : ''}" href=${stepLink(run, attempt.step)} title=${label} aria-label=${label}
         tabindex=${isCritical || attempt.outcome !== 'COMPLETED' ? 0 : -1}
         .style=${`left:${100 * start / length}%;width:${100 * (end - start) / length}%`}>
        ${isShort ? '' : html`${icon(look(attempt.outcome).icon)}${attempt.step}`}
      </a>`;
  };
  return card('By worker', html`
    <div class="scrolls">
      <div class="timeline">
        <span></span><div class="axis">${TICKS.map((share) => html`<span>${duration(share * length)}</span>`)}</div>
        ${[...Map.groupBy(bars, (bar) => bar.attempt.worker)].sort(([a], [b]) => a.localeCompare(b)).map(([worker, own]) => html`
          <span class="worker">${worker}</span>
          <div class="lane">${rowsOf(own).map((row) => html`<div>${row.map(draw)}</div>`)}</div>`)}
      </div>
    </div>
    <p class="legend">
      <span class="bar critical quiet"></span>The critical path: the chain of steps that decided the run's length.
      ${cut ? `Waits of ${duration(cut)}, with nothing running, are left out.` : ''}
    </p>`);
}
