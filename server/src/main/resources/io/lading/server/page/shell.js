// What stands around every view.
import { html, nothing } from 'lit-html/lit-html.js';
import { address, reload } from './api.js';
import { ZONE } from './format.js';
import { here, link } from './place.js';
import { signOutButton } from './session.js';
import { icon } from './status.js';

const SECTIONS = [
  ['', 'Overview', 'moon-stars'],
  ['runs', 'Runs', 'play-circle'],
  ['pipelines', 'Pipelines', 'diagram-3'],
  ['tables', 'Tables', 'table'],
  ['lineage', 'Lineage', 'bezier2'],
  ['deliveries', 'Deliveries', 'inbox'],
  ['workers', 'Workers', 'cpu'],
  ['alerts', 'Alerts', 'bell'],
  ['audit', 'Audit', 'journal-text'],
];
const SYSTEM_IS_DARK = matchMedia('(prefers-color-scheme: dark)');

function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem('lading-theme') ?? (SYSTEM_IS_DARK.matches ? 'dark' : 'light');
  reload();
}

function switchTheme() {
  localStorage.setItem('lading-theme', document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark');
  applyTheme();
}

applyTheme();
SYSTEM_IS_DARK.addEventListener('change', applyTheme);

export const shell = (body) => html`
  <button class="skip" @click=${() => document.querySelector('h1')?.focus()}>Skip to the content</button>
  <aside class="side">
    <a class="brand" href="#/"><img src="page/logo.svg" alt="" width="28" height="28">Lading</a>
    <nav aria-label="Sections">
      ${SECTIONS.map(([key, label, symbol]) =>
        html`<a href=${link(`/${key}`)} aria-current=${here().path.split('/')[1] === key ? 'page' : nothing}>${icon(symbol)}${label}</a>`)}
    </nav>
    <footer>
      <button @click=${switchTheme}>${icon('circle-half')}<span>Switch theme</span></button>
      <a href=${address('/openapi.json')}>${icon('braces')}<span>API</span></a>
      ${signOutButton()}
    </footer>
  </aside>
  <main>
    ${body}
    <p class="zone">Times are in ${ZONE}.</p>
  </main>`;
