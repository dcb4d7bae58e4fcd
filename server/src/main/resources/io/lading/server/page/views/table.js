import { html, nothing } from 'lit-html/lit-html.js';
import { verifyButton } from '../actions.js';
import { Problem } from '../api.js';
import { plural } from '../format.js';
import { card, code, empty, facts, heading, pipelineLink, runLink, table, tableLink, time } from '../parts.js';
import { link } from '../place.js';
import { freshness, lastLoaded, lastProven, ledgerProblems, outstanding, readTables } from './tables.js';

const writer = (each) => html`
  <div class="detail">
    <div class="heading">
      <div class="title"><h3>${each.load ?? each.step}</h3>${freshness({ stale: each.stale, watched: each.fresh_within })}</div>
      ${each.load ? verifyButton({ name: each.pipeline }, [each.load], 'small') : nothing}
    </div>
    ${facts([
      ['Pipeline', pipelineLink(each.pipeline)],
      ['Source', code(each.source)],
      ['Last loaded', lastLoaded(each)],
      ['Last found nothing new', each.confirmed_at !== each.loaded_at && time(each.confirmed_at)],
      ['Fresh within', each.fresh_within],
      ['Loaded through', code(each.position)],
      ['Outstanding rejects', each.outstanding && outstanding([each])],
      ['Last proven', lastProven([each])],
      ['Last verification', each.proof],
    ])}
  </div>`;

export default async function tableView(query, name) {
  const all = await readTables();
  const own = all.find((each) => each.name === name);
  if (!own) {
    throw new Problem(404, `No applied pipeline writes ${name}.`);
  }
  const written = new Set(all.map((each) => each.name));
  const neighbours = (title, names, whenNone) => card(title, names.length === 0 ? empty(whenNone, 'bezier2') : html`
    <ul class="names">${names.map((each) => html`<li>${written.has(each) ? tableLink(each) : html`<a href=${link('/lineage', { table: each })}>${each}</a>`}</li>`)}</ul>`);
  return {
    title: name,
    refreshMillis: 15000,
    body: html`
      ${heading(name, {
        above: html`<a href=${link('/tables')}>Tables</a>`,
        beside: freshness(own),
        actions: html`
          <a class="button" href=${link('/lineage', { table: name })}>Lineage</a>
          <a class="button" href=${link('/lineage', { tab: 'back', table: name })}>Trace a row</a>`,
      })}
      ${ledgerProblems(own.writers)}
      ${card('Written by', own.writers.map(writer))}
      <div class="charts">${neighbours('Fed by', own.fed_by, 'No source is known.')}${neighbours('Feeds', own.feeds, 'No applied pipeline reads it.')}</div>
      ${card('Schema changes', table([
        ['When', (each) => time(each.met_at)], ['Run', (each) => runLink(each.batch_id)], ['Change', (each) => each.change, 'prose'],
      ], own.schema_changes, 'No run has met a change in its columns.'),
      own.schema_change_count > own.schema_changes.length ? html`<span class="muted">The latest of ${plural(own.schema_change_count, 'change')}</span>` : nothing)}`,
  };
}
