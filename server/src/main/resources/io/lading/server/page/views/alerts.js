import { html } from 'lit-html/lit-html.js';
import { get } from '../api.js';
import { words } from '../format.js';
import { card, choice, code, filters, heading, named, pagedTable, pipelineLink, runLink, time } from '../parts.js';
import { badge } from '../status.js';
import { pipelineNames } from './runs.js';

function delivery({ routes, delivered }) {
  if (routes === 0) {
    return html`<span class="muted">No route</span>`;
  }
  return delivered === routes ? badge('DELIVERED') : badge('UNSENT', `${routes - delivered} of ${routes} unsent`);
}

const COLUMNS = [
  ['Raised', (alert) => time(alert.raised_at)],
  ['Pipeline', (alert) => pipelineLink(alert.pipeline)],
  ['Run', (alert) => runLink(alert.batch_id)],
  ['Alert', (alert) => html`<b>${words(alert.headline)}</b><p>${alert.message}</p>${code(alert.command)}`, 'prose'],
  ['Delivery', delivery],
];

export default async function alerts({ pipeline, cursor }) {
  const [page, names] = await Promise.all([get('/alerts', { pipeline, cursor, limit: 50 }), pipelineNames()]);
  return {
    title: 'Alerts',
    refreshMillis: 10000,
    body: html`
      ${heading('Alerts', { actions: filters(choice('pipeline', 'Pipeline', named(names, 'All'), pipeline)) })}
      ${card('', pagedTable(COLUMNS, page, 'There has been no alert.'))}`,
  };
}
