import { html, nothing } from 'lit-html/lit-html.js';
import { getAll } from '../api.js';
import { count, plural } from '../format.js';
import { graph, isDrawable } from '../graph.js';
import { card, choice, code, empty, filters, groupedBySet, heading, named, notice, pipelineLink, table, tabs } from '../parts.js';
import { link } from '../place.js';
import { traceBack, traceForward } from './row-trace.js';

const MOST_LISTED = 1000;

const sourceKind = (name) => (name.startsWith('api://') ? ['API', 'cloud-arrow-down'] : ['Files', 'file-earmark-text']);

/** With no table chosen, the tables of a set are one node, and so are their sources. */
function model(links, tables, chosen) {
  const known = new Map(tables.map((each) => [each.name, each]));
  const setOf = (name) => !chosen.table && known.get(name)?.set;
  const nodes = new Map();
  const group = (name, set, label, symbol) => {
    const members = (nodes.get(label)?.members ?? new Set()).add(name);
    nodes.set(label, { id: label, label, members, detail: plural(members.size, 'table'), icon: symbol, tone: 'busy', href: link('/tables', { open: set }) });
    return label;
  };
  const node = (name, column, pipeline) => {
    const id = JSON.stringify([name, column]);
    const [kind, symbol] = known.get(name)?.is_files ? sourceKind(name) : [];
    if (setOf(name)) {
      return group(name, setOf(name), setOf(name), 'collection');
    }
    if (pipeline || !nodes.has(id)) {
      nodes.set(id, {
        id,
        label: column ?? name,
        detail: column ? name : pipeline ?? kind ?? 'Source',
        icon: symbol ?? (column ? 'layout-three-columns' : 'table'),
        tone: kind ? 'quiet' : 'busy',
        href: link('/lineage', { table: name, column }),
        chosen: name === chosen.table && column === (chosen.column ?? null),
      });
    }
    return id;
  };
  const made = new Set(links.map((each) => each.to));
  const edges = links.map((each) => ({
    from: setOf(each.to) && !made.has(each.from) ? group(each.from, setOf(each.to), `Sources of ${setOf(each.to)}`, 'database') : node(each.from, each.from_column),
    to: node(each.to, each.to_column, each.pipeline),
  }));
  return [[...nodes.values()], [...new Map(edges.filter((edge) => edge.from !== edge.to).map((edge) => [JSON.stringify(edge), edge])).values()]];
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
  const [links, allGaps] = await Promise.all([getAll('/lineage', chosen), getAll('/lineage/gaps')]);
  const near = new Set([chosen.table, ...links.flatMap((each) => [each.from, each.to])]);
  // A step whose tables are not known may touch any.
  const gaps = allGaps.filter((gap) => !chosen.table || gap.tables.length === 0 || gap.tables.some((name) => near.has(name)));
  const sets = new Map(tables.map((each) => [each.name, each.set]));
  const listed = links.slice(0, MOST_LISTED).map((each) => ({ ...each, set: !chosen.table && each.step.startsWith('load_') && sets.get(each.to) }));
  const place = (name, column) => html`<a href=${link('/lineage', { table: name, column })}>${name}</a> ${code(column)}`;
  const pickers = filters(html`
    ${choice('table', 'Table', named(tables.map((each) => each.name), 'All'), chosen.table)}
    ${known?.columns.length ? choice('column', 'Column', named(known.columns, 'All'), chosen.column) : nothing}`);
  return html`
    ${query.table && !known ? notice('quiet', 'info-circle-fill', `No lineage is known for ${query.table}.`) : nothing}
    ${card(chosen.table ?? 'All tables', links.length ? drawing(links, tables, chosen) : empty('No applied pipeline makes one table from another.'), pickers)}
    ${gaps.length === 0 ? nothing : card('Where lineage could not be followed', table([
      ['Pipeline', (gap) => pipelineLink(gap.pipeline)],
      ['Step', (gap) => gap.step],
      ['Not known', (gap) => gap.unknowns.join('; '), 'prose'],
    ], gaps))}
    ${links.length === 0 ? nothing : card(`${plural(links.length, 'link')}${links.length > MOST_LISTED ? `, of which the first ${count(MOST_LISTED)}` : ''}`,
      groupedBySet(listed, (some) => table([
        ['From', (each) => place(each.from, each.from_column)],
        ['To', (each) => place(each.to, each.to_column)],
        ['Pipeline', (each) => pipelineLink(each.pipeline)],
        ['Step', (each) => each.step],
      ], some), () => nothing))}`;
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
