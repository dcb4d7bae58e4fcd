// Every status has an icon of its own shape, so that none is told by colour alone.
import { html } from 'lit-html/lit-html.js';
import { words } from './format.js';

const LOOKS = [
  ['good', 'check-circle-fill', 'COMPLETED ACCEPTED DELIVERED INSERTED UPDATED AGREES FRESH'],
  ['bad', 'x-octagon-fill', 'FAILED REFUSED TIMED_OUT DIFFERS'],
  ['bad', 'alarm-fill', 'LATE STALE'],
  ['busy', 'play-circle-fill', 'RUNNING REPROCESSING'],
  ['busy', 'inbox-fill', 'ARRIVED'],
  ['busy', 'link-45deg', 'LINKED'],
  ['busy', 'hourglass-split', 'READY QUEUED'],
  ['warn', 'dash-square-fill', 'BLOCKED'],
  ['warn', 'pause-circle-fill', 'PAUSED'],
  ['warn', 'stop-circle', 'STOPPING'],
  ['warn', 'exclamation-triangle-fill', 'TRANSIENT DISCONNECTED UNAVAILABLE INTERRUPTED LOST MISSED UNSENT DROPPED NO_DELIVERY DOUBTFUL'],
  ['warn', 'arrow-counterclockwise', 'UNDONE'],
  ['quiet', 'slash-circle', 'CANCELLED DISABLED DELETED'],
  ['quiet', 'skip-forward-fill', 'SKIPPED SUPERSEDED DUPLICATE UNCHANGED'],
  ['quiet', 'circle', 'PENDING WAITING UNCHECKED'],
];
const BY_STATUS = new Map(LOOKS.flatMap(([tone, icon, names]) => names.split(' ').map((name) => [name, { tone, icon }])));

/** What is not listed is the type of a fault. */
export const look = (status) => BY_STATUS.get(status) ?? { tone: 'bad', icon: 'exclamation-diamond-fill' };

export const icon = (name) => html`<i class="bi bi-${name}" aria-hidden="true"></i>`;

export const badge = (status, label = words(status)) =>
  html`<span class="badge ${look(status).tone}">${icon(look(status).icon)}${label}</span>`;

export const isEnded = (run) => run.completed_at !== null;
