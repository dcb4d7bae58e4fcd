// The buttons that change something. A viewer gets none.
import { html, nothing } from 'lit-html/lit-html.js';
import { pipelinePath, send } from './api.js';
import { ask } from './dialog.js';
import { go, link, reload } from './place.js';
import { mayOperate } from './session.js';
import { icon, isEnded } from './status.js';

const button = (label, symbol, act, kind = '') => html`<button class=${kind} @click=${act}>${icon(symbol)}${label}</button>`;

const reason = (required) => html`<label>Reason<input name="reason" ?required=${required} maxlength="1000" autocomplete="off"></label>`;

const atOnce = (title, path) => () => send('POST', path).then(reload, (problem) => ask({ title, text: problem.message }));

export function runActions({ run, is_latest: isLatest, loads }) {
  const path = `/runs/${run.batch_id}`;
  const cancel = () => ask({
    title: `Cancel run ${run.batch_id}`,
    text: 'What has committed stays, and the run can be resumed.',
    fields: reason(false),
    button: 'Cancel the run',
    submit: (form) => send('POST', `${path}/cancel`, { reason: form.get('reason') }),
  });
  const reprocess = () => ask({
    title: `Reprocess run ${run.batch_id}`,
    text: 'Converts its staged text again under the applied definition, without the source, and runs again what follows.',
    button: 'Reprocess',
    submit: () => send('POST', `${path}/reprocess`),
  });
  if (!mayOperate() || (isEnded(run) && !isLatest)) {
    return nothing;
  }
  const stopped = run.status !== 'COMPLETED';
  return !isEnded(run) ? button('Cancel', 'stop-circle', cancel) : html`
    ${loads.length > 0 && (stopped || run.rejected > 0) ? button('Reprocess', 'recycle', reprocess) : nothing}
    ${stopped ? button('Resume', 'play-fill', atOnce('The run was not resumed', `${path}/resume`), 'primary') : nothing}`;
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
    ${pipeline.pause ? button('Unpause', 'play-circle', atOnce('It was not unpaused', `${path}/unpause`)) : button('Pause', 'pause-fill', pause)}
    ${pipeline.enabled ? button('Run', 'play-fill', () => startRun(pipeline), 'primary') : nothing}`;
}

/** The window is one that is missing, if it is given. */
export const fillWindow = (pipeline, window) =>
  (mayOperate() && pipeline.enabled ? button('Run it', 'play-fill', () => startRun(pipeline, window), 'small') : nothing);

function startRun(pipeline, window) {
  // One key for the dialog, so that pressing again after a lost answer starts no second run.
  const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const edge = (name, label, value = '') => html`
    <label>${label}<input name=${name} .value=${value} placeholder="2026-01-31" ?required=${pipeline.needs_window && !pipeline.window}></label>`;
  const failed = pipeline.recent_runs[0]?.status === 'FAILED' ? `Run ${pipeline.recent_runs[0].batch_id} failed, and cannot be resumed once this has started. ` : '';
  ask({
    title: `Run ${pipeline.name}`,
    text: `${failed}${pipeline.window ? `Left empty, the window is ${pipeline.window}. ` : ''}Its zone is ${pipeline.zone}.`,
    fields: html`
      <div class="pair">${edge('from', 'From', window?.start)}${edge('to', 'Up to, without', window?.end)}</div>
      ${pipeline.params.map(({ name, default_value: value }) =>
        html`<label>${name}<input name="param ${name}" .value=${value ?? ''} ?required=${value === null}></label>`)}
      <label class="check"><input type="checkbox" name="force">Load again what is already loaded</label>`,
    button: 'Start the run',
    submit: async (form) => {
      const run = await send('POST', '/runs', {
        pipeline: pipeline.name,
        from: form.get('from').trim() || null,
        to: form.get('to').trim() || null,
        params: Object.fromEntries(pipeline.params.map(({ name }) => [name, form.get(`param ${name}`)])),
        force: form.has('force'),
      }, { 'Idempotency-Key': key });
      go(link(`/runs/${run.batch_id}`));
    },
  });
}
