// The pieces that views are made of. lit-html sets every value as text, never as markup.
import { html, nothing } from 'lit-html/lit-html.js';
import { repeat } from 'lit-html/directives/repeat.js';
import { pipelinePath } from './api.js';
import { moment, plural } from './format.js';
import { applyForm, here, link, vary } from './place.js';
import { icon } from './status.js';

export const time = (value) => (value ? html`<time datetime=${value} title=${value}>${moment(value)}</time>` : '');

export const runLink = (id) => (id ? html`<a href=${link(`/runs/${id}`)}>#${id}</a>` : '');

export const pipelineLink = (name) => html`<a href=${link(pipelinePath(name))}>${name}</a>`;

export const tableLink = (name) => html`<a href=${link(`/tables/${encodeURIComponent(name)}`)}>${name}</a>`;

export const code = (text) => ((text ?? '') === '' ? '' : html`<code>${text}</code>`);

export const empty = (text, symbol = 'inbox') => html`<p class="empty">${icon(symbol)}${text}</p>`;

export const heading = (title, { above, beside, below, actions } = {}) => html`
  <header class="heading">
    <div>
      ${above ? html`<p class="crumbs">${above}</p>` : nothing}
      <div class="title"><h1 tabindex="-1">${title}</h1>${beside}</div>
      ${below ? html`<p class="muted">${below}</p>` : nothing}
    </div>
    <div class="actions">${actions}</div>
  </header>`;

export const card = (title, body, aside) => html`
  <section class="card">${title ? html`<header><h2>${title}</h2>${aside}</header>` : nothing}${body}</section>`;

export const notice = (tone, symbol, body) => html`<div class="notice ${tone}">${icon(symbol)}<div>${body}</div></div>`;

/** Pairs of a name and a value. Those without a value are left out. */
export const facts = (pairs) => html`
  <dl class="facts">${pairs.filter(([, value]) => value).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;

const cell = (title, value, kind = '') =>
  html`<td class="${kind} ${[null, '', nothing].includes(value) ? 'blank' : ''}" data-title=${title}>${value}</td>`;

/** Each column is its title, what makes its cell from an item, and perhaps a class. A run keeps its row, and so the focus, as others come. */
export function table(columns, items, whenEmpty) {
  return items.length === 0 ? empty(whenEmpty) : html`
    <div class="scrolls" tabindex="0">
      <table>
        <thead><tr>${columns.map(([title, , kind]) => html`<th scope="col" class=${kind ?? ''}>${title}</th>`)}</tr></thead>
        <tbody>${repeat(items, (item, index) => (item.submitted_at ? `run ${item.batch_id}` : index), (item) => html`<tr>${columns.map(([title, content, kind]) => cell(title, content(item), kind))}</tr>`)}</tbody>
      </table>
    </div>`;
}

/** The items of a load of many tables are one group that opens. `draw` makes a table of some items, and `sumUp` words a group's. */
export function groupedBySet(items, draw, sumUp, isOpen = false) {
  const sets = Map.groupBy(items.filter((item) => item.set), (item) => item.set);
  const single = items.filter((item) => !item.set);
  return html`
    ${repeat(sets, ([set]) => set, ([set, own]) => html`
      <details class="group" ?open=${isOpen || here().query.open === set}>
        <summary><b>${set}</b><span class="muted">${plural(own.length, 'table')}</span>${sumUp(own)}</summary>
        ${draw(own)}
      </details>`)}
    ${single.length || !sets.size ? draw(single) : nothing}`;
}

/** A page of a list that is all at hand. */
export function pageOf(items, cursor, size) {
  const start = Number(cursor) || 0;
  return { items: items.slice(start, start + size), next: start + size < items.length && start + size };
}

export function pager(next) {
  const first = here().query.cursor ? html`<a class="button" href=${vary({ cursor: null })}>${icon('chevron-bar-left')}First</a>` : nothing;
  const more = next ? html`<a class="button" href=${vary({ cursor: next })}>Next${icon('chevron-right')}</a>` : nothing;
  return first === nothing && more === nothing ? nothing : html`<nav class="pager" aria-label="Pages">${first}${more}</nav>`;
}

export const pagedTable = (columns, page, whenEmpty) => html`${table(columns, page.items, whenEmpty)}${pager(page.next)}`;

/** Each is a key, a label and an address. */
export const tabs = (label, all, chosen, kind = 'tabs') => html`
  <nav class=${kind} aria-label=${label}>
    ${all.map(([key, text, target]) => html`<a href=${target} aria-current=${key === chosen ? 'true' : nothing}>${text}</a>`)}
  </nav>`;

/** Each option is a value and a label. */
export const choice = (name, label, options, chosen = '') => html`
  <label>${label}
    <select name=${name}>${options.map(([value, text]) => html`<option value=${value} .selected=${value === chosen}>${text}</option>`)}</select>
  </label>`;

export const search = (name, label, value = '') => html`<label>${label}<input type="search" name=${name} .value=${value}></label>`;

export const filters = (fields) => html`<form class="filters" @change=${applyForm} @submit=${applyForm}>${fields}</form>`;

export const named = (names, none) => [...(none ? [['', none]] : []), ...names.map((name) => [name, name])];

/** A runbook is the user's text, and only a web address is made a link. */
export const runbook = (text) => (/^https?:\/\//i.test(text ?? '') ? html`<a href=${text} rel="noreferrer">${text}</a>` : text);
