import { html } from 'lit-html/lit-html.js';
import { get } from '../api.js';
import { count, duration, took, words } from '../format.js';
import { card, choice, filters, pageOf, pagedTable, search, time } from '../parts.js';
import { badge } from '../status.js';
import { stepLink } from './run-graph.js';

const PAGE = 100;

export function runSteps({ run, steps: counts }, steps, { status, name = '', cursor }) {
  const wanted = steps.filter((step) => (!status || step.status === status) && step.name.toLowerCase().includes(name.toLowerCase()));
  const chosen = filters(html`
    ${search('name', 'Name', name)}
    ${choice('status', 'Status', [['', 'All'], ...Object.keys(counts).map((each) => [each, words(each)])], status)}`);
  return card('Steps', pagedTable([
    ['Step', (step) => html`<a href=${stepLink(run, step.name)}>${step.name}</a>`],
    ['Status', (step) => badge(step.status)],
    ['Started', (step) => time(step.started_at)],
    ['Took', (step) => duration(step.seconds), 'number'],
    ['Rows', (step) => count(step.rows), 'number'],
    ['Attempts', (step) => step.attempts, 'number'],
    ['Message', (step) => step.error ?? step.note, 'prose'],
  ], pageOf(wanted, cursor, PAGE), 'No step is like that.'), chosen);
}

export async function runAttempts({ run, now }, steps, { cursor }) {
  return card('', pagedTable([
    ['Step', (attempt) => html`<a href=${stepLink(run, attempt.step)}>${attempt.step}</a>`],
    ['Attempt', (attempt) => attempt.attempt, 'number'],
    ['Outcome', (attempt) => badge(attempt.outcome)],
    ['Worker', (attempt) => attempt.worker],
    ['Started', (attempt) => time(attempt.started_at)],
    ['Took', (attempt) => took(attempt, now), 'number'],
    ['Message', (attempt) => attempt.message ?? attempt.source, 'prose'],
  ], await get(`/runs/${run.batch_id}/attempts`, { cursor }), 'No step has started yet.'));
}
