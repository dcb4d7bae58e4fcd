import { html, nothing, render } from 'lit-html/lit-html.js';
import { reload } from './api.js';
import { notice } from './parts.js';

export const closeDialogs = () => document.querySelectorAll('dialog').forEach((dialog) => dialog.close());

/** An ended sign-in needs no words, since the form for it takes the page's place. */
export const tell = (title) => (problem) => problem.status !== 401 && ask({ title, text: problem.message });

/** Asks before a change. It stays open, with the reason, if `submit` is refused. */
export function ask({ title, text, fields, button, submit, wide }) {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  const confirm = async (event) => {
    event.preventDefault();
    const values = new FormData(event.currentTarget);
    draw({ busy: true });
    try {
      await submit(values);
      dialog.close();
      reload();
    } catch (problem) {
      draw({ problem });
    }
  };
  const draw = ({ busy, problem }) => render(html`
    <form @submit=${confirm}>
      <h2 id="dialog-title">${title}</h2>
      <p class="muted">${text}</p>
      ${fields}
      <div role="alert">${problem ? notice('bad', 'x-octagon-fill', problem.message) : nothing}</div>
      <div class="actions">
        <button type="button" @click=${() => dialog.close()}>Close</button>
        ${submit ? html`<button class="primary" ?disabled=${busy}>${button}</button>` : nothing}
      </div>
    </form>`, dialog);
  dialog.classList.toggle('wide', Boolean(wide));
  dialog.setAttribute('aria-labelledby', 'dialog-title');
  dialog.addEventListener('close', () => dialog.remove());
  addEventListener('hashchange', () => dialog.close(), { once: true });
  draw({});
  dialog.showModal();
}
