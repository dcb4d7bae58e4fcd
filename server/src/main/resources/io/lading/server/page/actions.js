// The buttons that change something. A viewer gets none.
import { html, nothing } from 'lit-html/lit-html.js';
import { get, pipelinePath, reload, send } from './api.js';
import { ask, tell } from './dialog.js';
import { draftNotice } from './draft.js';
import { go, link } from './place.js';
import { dryRun, undo, verify } from './repairs.js';
import { mayOperate } from './session.js';
import { icon, isEnded } from './status.js';

const DOUBLE_CLICK_MILLIS = 500;

const button = (label, symbol, act, kind = '') => html`<button class=${kind} @click=${act}>${icon(symbol)}${label}</button>`;

/** One for each dialog, so that pressing again after a lost answer starts no second run. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

const reason = (required) => html`<label>Reason<input name="reason" ?required=${required} maxlength="1000" autocomplete="off"></label>`;

/** A second press, before the answer to the first, does nothing. */
const atOnce = (title, change) => async ({ currentTarget: pressed }) => {
  pressed.disabled = true;
  await change().then(reload, tell(title));
  setTimeout(() => { pressed.disabled = false; }, DOUBLE_CLICK_MILLIS);
};

const parameterFields = (params, values = {}) => params.map(({ name, default_value: fallback }) =>
  html`<label>${name}<input name="param ${name}" .value=${values[name] ?? fallback ?? ''} ?required=${fallback === null}></label>`);

const parameterValues = (params, form) => Object.fromEntries(params.map(({ name }) => [name, form.get(`param ${name}`)]));

/** What a person has to see or give before a run goes on: files that are not applied, and parameters that the run has no value for. */
async function beforeGoingOn({ run, params: values }) {
  const [{ params }, draft] = await Promise.all([get(pipelinePath(run.pipeline)), draftNotice(run.pipeline)]);
  const lacking = params.filter((each) => each.default_value === null && !(each.name in values));
  return {
    isNeeded: lacking.length > 0 || draft !== nothing,
    fields: html`${draft}${parameterFields(lacking)}`,
    body: (form) => ({ params: parameterValues(lacking, form) }),
  };
}

async function resume(view) {
  const path = `/runs/${view.run.batch_id}/resume`;
  const { isNeeded, fields, body } = await beforeGoingOn(view);
  return !isNeeded ? send('POST', path) : ask({
    title: `Resume run ${view.run.batch_id}`,
    text: 'It goes on under the applied definition.',
    fields,
    button: 'Resume the run',
    submit: (form) => send('POST', path, body(form)),
  });
}

async function reprocess(view) {
  const { fields, body } = await beforeGoingOn(view);
  ask({
    title: `Reprocess run ${view.run.batch_id}`,
    text: 'Converts its staged text again under the applied definition, without the source, and runs again what follows.',
    fields,
    button: 'Reprocess',
    submit: (form) => send('POST', `/runs/${view.run.batch_id}/reprocess`, body(form)),
  });
}

export function runActions(view) {
  const { run, is_latest: isLatest } = view;
  const hasLoads = view.loads.length > 0 && !view.is_undo;
  const path = `/runs/${run.batch_id}`;
  const cancel = () => ask({
    title: `Cancel run ${run.batch_id}`,
    text: 'What has committed stays, and the run can be resumed.',
    fields: reason(false),
    button: 'Cancel the run',
    submit: (form) => send('POST', `${path}/cancel`, { reason: form.get('reason') }),
  });
  if (!mayOperate() || run.status === 'STOPPING') {
    return nothing;
  }
  const undoing = hasLoads ? button('Undo', 'arrow-counterclockwise', atOnce('The run cannot be undone', () => undo(run, newKey()))) : nothing;
  if (isEnded(run) && !isLatest) {
    return undoing;
  }
  const stopped = run.status !== 'COMPLETED';
  return !isEnded(run) ? button('Cancel', 'stop-circle', cancel) : html`
    ${undoing}
    ${hasLoads && (stopped || run.rejected > 0) ? button('Reprocess', 'recycle', atOnce('The run was not reprocessed', () => reprocess(view))) : nothing}
    ${stopped ? button('Resume', 'play-fill', atOnce('The run was not resumed', () => resume(view)), 'primary') : nothing}`;
}

export function pipelineActions(pipeline) {
  const path = pipelinePath(pipeline.name);
  const pause = () => ask({
    title: `Pause ${pipeline.name}`,
    text: 'Its schedule and triggers start nothing until it is unpaused. A run that has begun goes on.',
    fields: reason(true),
    button: 'Pause',
    submit: (form) => send('POST', `${path}/pause`, { reason: form.get('reason') }),
  });
  return !mayOperate() ? nothing : html`
    ${pipeline.pause ? button('Unpause', 'play-circle', atOnce('It was not unpaused', () => send('POST', `${path}/unpause`))) : button('Pause', 'pause-fill', pause)}
    ${pipeline.enabled ? button('Dry run', 'eye', () => rehearse(pipeline)) : nothing}
    ${pipeline.enabled ? button('Run', 'play-fill', () => startRun(pipeline), 'primary') : nothing}`;
}

/** With the parameters of the run that left it missing. */
export function fillWindow(pipeline, { window, batch_id: id }) {
  const start = async () => startRun(pipeline, window, id ? (await get(`/runs/${id}`)).params : {});
  return mayOperate() && pipeline.enabled ? button('Run it', 'play-fill', atOnce('The run was not started', start), 'small') : nothing;
}

export const verifyButton = (pipeline, only, kind) =>
  (mayOperate() ? button('Verify', 'patch-check', atOnce('It was not verified', () => verify(pipeline, only)), kind) : nothing);

function runFields(pipeline, window, values) {
  const edge = (name, label, example, value = '') => html`
    <label>${label}<input name=${name} .value=${value} placeholder=${example} ?required=${pipeline.needs_window && !pipeline.window}></label>`;
  return html`
    <div class="pair">${edge('from', 'From', '2026-01-31', window?.start)}${edge('to', 'Up to, without', '2026-02-01', window?.end)}</div>
    ${parameterFields(pipeline.params, values)}
    <label class="check"><input type="checkbox" name="force">Force: load again what is already loaded</label>`;
}

const runValues = (pipeline, form) => ({
  from: form.get('from').trim() || null,
  to: form.get('to').trim() || null,
  params: parameterValues(pipeline.params, form),
  force: form.has('force'),
});

const rehearse = (pipeline) => ask({
  title: `Dry run of ${pipeline.name}`,
  text: 'It reads the sources, shows what a run would do, and changes nothing.',
  fields: runFields(pipeline),
  button: 'Show',
  submit: (form) => dryRun(pipeline, runValues(pipeline, form)),
});

function startRun(pipeline, window, values) {
  const key = newKey();
  const last = pipeline.recent_runs.find((run) => run.started_at);
  const failed = last?.error ? `Run ${last.batch_id} did not complete, and cannot be resumed once this has started. ` : '';
  ask({
    title: `Run ${pipeline.name}`,
    text: `${failed}${pipeline.window && !window ? `Left empty, the window is ${pipeline.window}. ` : ''}A time without an offset is in ${pipeline.zone}.`,
    fields: runFields(pipeline, window, values),
    button: 'Start the run',
    submit: async (form) => {
      const run = await send('POST', '/runs', { pipeline: pipeline.name, ...runValues(pipeline, form) }, { 'Idempotency-Key': key });
      go(link(`/runs/${run.batch_id}`));
    },
  });
}
