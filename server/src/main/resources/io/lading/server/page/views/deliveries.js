import { html } from 'lit-html/lit-html.js';
import { get, pipelinePath } from '../api.js';
import { bytes } from '../format.js';
import { card, choice, empty, filters, heading, named, pagedTable, runLink, time } from '../parts.js';
import { badge } from '../status.js';
import { pipelineNames } from './runs.js';

const COLUMNS = [
  ['File', (file) => file.file],
  ['Load', (file) => file.load],
  ['State', (file) => badge(file.state)],
  ['Size', (file) => bytes(file.bytes), 'number'],
  ['Run', (file) => runLink(file.batch_id)],
  ['Accepted', (file) => time(file.accepted_at)],
  ['Note', (file) => file.note, 'prose muted'],
];

/** It is not drawn again by itself, since each look reads the files that are there. */
export default async function deliveries({ pipeline, cursor }) {
  const names = await pipelineNames();
  const name = pipeline ?? names[0];
  const list = !name ? empty('No pipeline has been applied.') : await get(`${pipelinePath(name)}/deliveries`, { cursor }).then(
    (page) => pagedTable(COLUMNS, page, 'The pipeline has no files.'),
    (problem) => empty(problem.message, 'exclamation-triangle'));
  return {
    title: 'Deliveries',
    body: html`${heading('Deliveries', { actions: filters(choice('pipeline', 'Pipeline', named(names), name)) })}${card('', list)}`,
  };
}
