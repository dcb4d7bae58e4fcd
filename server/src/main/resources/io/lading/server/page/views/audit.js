import { html } from 'lit-html/lit-html.js';
import { get, pipelinePath } from '../api.js';
import { shortVersion, words } from '../format.js';
import { card, filters, heading, pagedTable, search, time } from '../parts.js';
import { link, vary } from '../place.js';

const TONES = { '+': 'good', '-': 'bad', '@': 'muted' };

export const diff = (text) => html`<pre class="diff">${text.split('\n').map((line) => html`<span class=${TONES[line[0]] ?? ''}>${line}\n</span>`)}</pre>`;

/** What an apply stored comes after a line that says where from. */
function detail({ action, detail: text }) {
  const end = text.indexOf('\n');
  const brief = (line) => line.replace(/^([0-9a-f]{12})[0-9a-f]{52}/, 'Version $1');
  return action === 'apply' && end > 0 ? html`<details><summary>${brief(text.slice(0, end))}</summary>${diff(text.slice(end + 1))}</details>` : brief(text);
}

const OF_PIPELINES = ['apply', 'run', 'backfill', 'pause', 'unpause'];

function subject({ action, subject: text, detail: more }) {
  const run = text.match(/\brun (\d+)/)?.[1];
  if (OF_PIPELINES.includes(action)) {
    return html`<a href=${link(pipelinePath(text), action === 'apply' ? { tab: 'versions', version: more.slice(0, 64) } : {})}>${text}</a>`;
  }
  return action === 'drop alert' ? html`<a href=${link('/alerts')}>${shortVersion(text)}</a>` : run ? html`<a href=${link(`/runs/${run}`)}>${text}</a>` : text;
}

const COLUMNS = [
  ['When', (entry) => time(entry.done_at)],
  ['Who', (entry) => html`<a href=${vary({ words: entry.actor, cursor: null })}>${entry.actor}</a>`],
  ['What', (entry) => html`<b>${words(entry.action)}</b> ${subject(entry)}`],
  ['Detail', detail, 'prose'],
];

export default async function audit({ words: wanted, cursor }) {
  const page = await get('/audit', { words: wanted, cursor, limit: 50 });
  return {
    title: 'Audit',
    body: html`
      ${heading('Audit', { actions: filters(search('words', 'Who or what', wanted)) })}
      ${card('', pagedTable(COLUMNS, page, wanted ? 'No entry is like that.' : 'Nothing has been done yet.'))}`,
  };
}
