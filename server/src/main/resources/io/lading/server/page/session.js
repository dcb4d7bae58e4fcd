import { html, nothing } from 'lit-html/lit-html.js';
import { get, reload, send } from './api.js';
import { tell } from './dialog.js';
import { icon } from './status.js';

let identity = null;

export const mayOperate = () => identity?.role === 'OPERATOR';

/** Another tab may have signed in or out. True if it is now someone else. */
export async function identify() {
  const before = identity;
  identity = await get('/session');
  return identity.name !== before?.name || identity.role !== before.role;
}

export function forgetIdentity() {
  identity = null;
}

export function signOutButton() {
  const signOut = () => send('DELETE', '/session').then(reload, tell('You are still signed in'));
  return !identity?.uses_tokens ? nothing
    : html`<button @click=${signOut}>${icon('box-arrow-left')}<span>Sign out ${identity.name.replace(' (web)', '')}</span></button>`;
}

export function signInForm() {
  const signIn = (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    send('POST', '/session', { token: form.elements.token.value })
      .then(reload, (problem) => { form.querySelector('[role=alert]').textContent = problem.message; });
  };
  return html`
    <main class="sign-in">
      <form class="card" @submit=${signIn}>
        <img src="page/logo.svg" alt="" width="44" height="44">
        <h1>Sign in to Lading</h1>
        <label>Token<input name="token" type="password" autocomplete="current-password" required autofocus></label>
        <p role="alert" class="bad"></p>
        <button class="primary">Sign in</button>
      </form>
    </main>`;
}
