import { html, nothing } from 'lit-html/lit-html.js';
import { get } from '../api.js';
import { card, heading, pagedTable } from '../parts.js';
import { link } from '../place.js';

const COLUMNS = [
  ['Process', (member) => html`<b>${member.name}</b>`],
  ['Role', (member) => `${member.slots ? 'Worker' : 'Coordinator'}${member.of_cluster ? '' : ' of one run'}`],
  ['Slots in use', ({ slots, running }) => (slots
    ? html`<span class="share"><progress aria-hidden="true" max=${slots} value=${running.length}></progress>${running.length} of ${slots}</span>` : nothing)],
  ['Running', (member) => (member.running.length === 0 ? '' : html`<span class="badges">${member.running.map(({ batch_id: run, step }) =>
    html`<a href=${link(`/runs/${run}`, { step })}>${step} in #${run}</a>`)}</span>`), 'prose'],
];

export default async function workers({ cursor }) {
  const page = await get('/workers', { cursor });
  return {
    title: 'Workers',
    refreshMillis: 3000,
    body: html`${heading('Workers', { below: 'The processes whose leases are alive.' })}${card('', pagedTable(COLUMNS, page, 'None is alive.'))}`,
  };
}
