import { html } from 'lit-html/lit-html.js';
import { get } from '../api.js';
import { words } from '../format.js';
import { card, heading, pagedTable, time } from '../parts.js';

const TONES = { '+': 'good', '-': 'bad', '@': 'muted' };

export const diff = (text) => html`<pre class="diff">${text.split('\n').map((line) => html`<span class=${TONES[line[0]] ?? ''}>${line}\n</span>`)}</pre>`;

/** What an apply stored comes after a line that says where from. */
function detail({ action, detail: text }) {
  const end = text.indexOf('\n');
  const brief = (line) => line.replace(/^([0-9a-f]{12})[0-9a-f]{52}/, 'Version $1');
  return action === 'apply' && end > 0 ? html`<details><summary>${brief(text.slice(0, end))}</summary>${diff(text.slice(end + 1))}</details>` : brief(text);
}

const COLUMNS = [
  ['When', (entry) => time(entry.done_at)],
  ['Who', (entry) => entry.actor],
  ['What', (entry) => html`<b>${words(entry.action)}</b> ${entry.subject}`],
  ['Detail', detail, 'prose'],
];

export default async function audit({ cursor }) {
  const page = await get('/audit', { cursor, limit: 50 });
  return { title: 'Audit', body: html`${heading('Audit')}${card('', pagedTable(COLUMNS, page, 'Nothing has been done yet.'))}` };
}
