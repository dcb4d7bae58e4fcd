import { html, nothing } from 'lit-html/lit-html.js';
import { get, pipelinePath } from './api.js';
import { notice } from './parts.js';
import { mayOperate } from './session.js';

/** Tells whoever could start a run that an edit to the project's files would be no part of it. */
export async function draftNotice(pipeline) {
  const { differs, mistake } = mayOperate() ? await get(`${pipelinePath(pipeline)}/draft`) : {};
  if (mistake) {
    return notice('bad', 'file-earmark-x-fill', html`<b>The project's files have a mistake, so runs use the definition that was applied before.</b><pre>${mistake}</pre>`);
  }
  return differs ? notice('warn', 'file-earmark-diff-fill', "The project's files have changes that are not applied, so runs do not use them.") : nothing;
}
