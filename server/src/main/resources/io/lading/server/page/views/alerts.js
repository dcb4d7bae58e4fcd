import { html } from 'lit-html/lit-html.js';
import { get } from '../api.js';
import { words } from '../format.js';
import { card, choice, code, filters, heading, named, pagedTable, pipelineLink, runLink, time } from '../parts.js';
import { badge } from '../status.js';
import { pipelineNames } from './runs.js';

const ROUTE_STATES = { DELIVERED: 'Delivered', UNSENT: 'Not sent yet', DROPPED: 'Not sent' };

const route = ({ route: name, state, error }) => html`
  <li>${badge(state, ROUTE_STATES[state])} ${name}
    <span class="muted">${[state === 'DROPPED' && 'The route was taken out of lading.yaml.', error].filter(Boolean).join(' Its last try: ')}</span></li>`;

const delivery = ({ deliveries }) => (deliveries.length ? html`<ul class="routes">${deliveries.map(route)}</ul>` : html`<span class="muted">No route</span>`);

const COLUMNS = [
  ['Raised', (alert) => time(alert.raised_at)],
  ['Pipeline', (alert) => pipelineLink(alert.pipeline), 'prose name'],
  ['Run', (alert) => runLink(alert.batch_id)],
  ['Alert', (alert) => html`<b>${words(alert.headline)}</b><p>${alert.message}</p>${code(alert.command)}`, 'prose'],
  ['Delivery', delivery, 'prose wide'],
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
