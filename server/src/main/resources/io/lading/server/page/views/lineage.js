import { html, nothing } from 'lit-html/lit-html.js';
import { getAll } from '../api.js';
import { plural } from '../format.js';
import { graph, isDrawable } from '../graph.js';
import { card, choice, code, empty, filters, heading, named, notice, pipelineLink, table, tabs } from '../parts.js';
import { link } from '../place.js';
import { traceBack, traceForward } from './row-trace.js';

const MOST_LISTED = 500;

function model(links, tables, chosen) {
  const known = new Map(tables.map((each) => [each.name, each]));
  const nodes = new Map();
  const node = (name, column, pipeline) => {
    const id = JSON.stringify([name, column]);
    const isFiles = known.get(name)?.is_files;
    if (pipeline || !nodes.has(id)) {
      nodes.set(id, {
        id,
        label: column ?? name,
        detail: column ? name : pipeline ?? (isFiles ? 'Files' : 'Source'),
        icon: isFiles ? 'file-earmark-text' : column ? 'layout-three-columns' : 'table',
        tone: isFiles ? 'quiet' : 'busy',
        href: link('/lineage', { table: name, column }),
        chosen: name === chosen.table && column === (chosen.column ?? null),
      });
    }
    return id;
  };
  const edges = links.map((each) => ({ from: node(each.from, each.from_column), to: node(each.to, each.to_column, each.pipeline) }));
  return [[...nodes.values()], edges.filter((edge) => edge.from !== edge.to)];
}

/** As far around the chosen table as can be drawn. */
function drawing(links, tables, chosen) {
  const farthest = links.reduce((most, each) => Math.max(most, Math.abs(each.distance)), 0);
  for (let reach = farthest; reach >= Math.min(1, farthest); reach--) {
    const parts = model(links.filter((each) => Math.abs(each.distance) <= reach), tables, chosen);
    if (isDrawable(...parts)) {
      return html`${graph(...parts)}${reach < farthest ? html`<p class="legend">It is drawn to a distance of ${reach}, of ${farthest}.</p>` : nothing}`;
    }
  }
  return empty(`There are too many links to draw.${chosen.table ? '' : ' Choose a table.'}`, 'bezier2');
}

async function tablesAndColumns(tables, query) {
  const known = tables.find((each) => each.name === query.table);
  const chosen = { table: known?.name, column: known?.columns.find((column) => column === query.column) };
  const links = await getAll('/lineage', chosen);
  const place = (name, column) => html`<a href=${link('/lineage', { table: name, column })}>${name}</a> ${code(column)}`;
  const pickers = filters(html`
    ${choice('table', 'Table', named(tables.map((each) => each.name), 'All'), chosen.table)}
    ${known?.columns.length ? choice('column', 'Column', named(known.columns, 'All'), chosen.column) : nothing}`);
  return html`
    ${query.table && !known ? notice('quiet', 'info-circle-fill', `No lineage is known for ${query.table}.`) : nothing}
    ${card(chosen.table ?? 'All tables', links.length ? drawing(links, tables, chosen) : empty('No applied pipeline makes one table from another.'), pickers)}
    ${links.length === 0 ? nothing : card(`${plural(links.length, 'link')}${links.length > MOST_LISTED ? `, of which the first ${MOST_LISTED}` : ''}`, table([
      ['From', (each) => place(each.from, each.from_column)],
      ['To', (each) => place(each.to, each.to_column)],
      ['Pipeline', (each) => pipelineLink(each.pipeline)],
      ['Step', (each) => each.step],
    ], links.slice(0, MOST_LISTED)))}`;
}

const TABS = new Map([['graph', ['Tables and columns', tablesAndColumns]], ['back', ['Trace a row back', traceBack]], ['forward', ['Trace a row forward', traceForward]]]);

export default async function lineage(query) {
  const tab = TABS.has(query.tab) ? query.tab : 'graph';
  return {
    title: 'Lineage',
    body: html`
      ${heading('Lineage')}
      ${tabs('Views of lineage', [...TABS].map(([key, [label]]) => [key, label, link('/lineage', { tab: key, table: query.table })]), tab)}
      ${await TABS.get(tab)[1](await getAll('/lineage/tables'), query)}`,
  };
}
