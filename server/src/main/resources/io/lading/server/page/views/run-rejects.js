import { html, nothing } from 'lit-html/lit-html.js';
import { address, get, getAll } from '../api.js';
import { count, words } from '../format.js';
import { card, code, empty, pagedTable, table } from '../parts.js';
import { link, vary } from '../place.js';
import { icon } from '../status.js';

export async function runRejects({ run }, steps, { load, column, error_type: type, rule, cursor }) {
  const path = `/runs/${run.batch_id}`;
  const filter = { load, column, error_type: type, rule };
  const [causes, page] = await Promise.all([getAll(`${path}/reject-causes`), get(`${path}/rejects`, { ...filter, cursor, limit: 50 })]);
  if (causes.length === 0) {
    return card('', empty(run.rejected ? 'Its rejects are no longer kept.' : 'The run has rejected no rows.', 'check-circle'));
  }
  const only = (cause) => vary({ load: cause.load, column: cause.column, error_type: cause.error_type, rule: cause.rule, cursor: null });
  const tools = html`
    <div class="actions">
      ${type ? html`<a class="button" href=${only({})}>Show all</a>` : nothing}
      <a class="button" href=${address(`${path}/rejects.csv`, filter)} download>${icon('download')}Download CSV</a>
    </div>`;
  return html`
    ${card('By cause', table([
      ['Cause', (cause) => html`<a href=${only(cause)}>${words(cause.error_type)}</a> ${cause.rule}`],
      ['Load', (cause) => cause.load],
      ['Column', (cause) => cause.column],
      ['For example', (cause) => code(cause.example), 'prose'],
      ['Faults', (cause) => html`<span class="share"><progress aria-hidden="true" max=${causes[0].faults} value=${cause.faults}></progress>${count(cause.faults)}</span>`, 'number'],
    ], causes))}
    ${card(type ? `${words(type)} in ${column ?? load}` : 'All faults', pagedTable([
      ['File', (fault) => fault.file],
      ['Line', (fault) => count(fault.line), 'number'],
      ['Key', (fault) => (fault.key === null ? '' : html`<a href=${link('/lineage', { tab: 'forward', load: fault.load, key: fault.key })}>${code(fault.key)}</a>`), 'prose'],
      ['Column', (fault) => fault.column],
      ['Raw value', (fault) => code(fault.raw_value), 'prose'],
      ['Cause', (fault) => html`${words(fault.error_type)} <span class="muted">${fault.detail}</span>`, 'prose'],
    ], page, 'No fault is like that.'), tools)}`;
}
