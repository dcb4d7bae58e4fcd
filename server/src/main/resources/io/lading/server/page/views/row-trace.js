import { html, nothing } from 'lit-html/lit-html.js';
import { keyed } from 'lit-html/directives/keyed.js';
import { get } from '../api.js';
import { count, shortVersion } from '../format.js';
import { card, choice, code, empty, named, runLink, table } from '../parts.js';
import { applyForm } from '../place.js';
import { badge, icon } from '../status.js';

const COLUMNS = [
  ['Step', (hop) => html`<span .style=${`padding-left:${Math.max(0, hop.depth - 1) * 18}px`}>${hop.depth ? icon('arrow-return-right') : nothing} ${hop.step}</span>`],
  ['Run', (hop) => runLink(hop.batch_id)],
  ['Source', (hop) => hop.note ?? hop.source, 'prose'],
  ['Line', (hop) => count(hop.line), 'number'],
  ['Source key', (hop) => code(hop.source_key)],
  ['Outcome', (hop) => badge(hop.outcome)],
  ['Table', (hop) => hop.table],
  ['Target key', (hop) => code(hop.target_key)],
  ['Version', (hop) => shortVersion(hop.version), 'muted'],
];

async function trace(way, title, picker, query) {
  const result = query.key && await get(`/trace/${way}`, query).catch((problem) => {
    if (problem.status !== 400) {
      throw problem;
    }
    return { refusal: problem.message };
  });
  const form = keyed(JSON.stringify(query), html`
    <form class="filters" @submit=${applyForm}>
      ${picker}<label>Key<input name="key" .value=${query.key ?? ''} required></label><button class="primary">Trace</button>
    </form>`);
  return card(title, result?.hops ? html`
    ${table(COLUMNS, result.hops, 'No lineage has that key. It is kept for rows that a load with a key has changed, and for steps with "lineage". A sensitive key is masked.')}
    ${result.cut ? html`<p class="legend">The trace stops here. The views etl.row_lineage and etl.step_lineage have the rest.</p>` : nothing}`
    : empty(result?.refusal ?? 'Give a key. One of several columns has bars between them.', 'search'), form);
}

export const traceBack = (tables, { table: name, key }) => trace('back', 'Where did this row come from?',
  choice('table', 'Table', named(tables.filter((each) => !each.is_files).map((each) => each.name)), name), { table: name, key });

export const traceForward = (tables, { load, key }) => trace('forward', 'What became of this source row?',
  choice('load', 'Load', named(tables.flatMap((each) => each.loads)), load), { load, key });
