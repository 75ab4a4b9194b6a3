// A click is rendered before it returns.
import { createSignal, createEffect, For } from 'solid-js';
import { render } from 'solid-js/web';
import html from 'solid-js/html';
const root = document.body.appendChild(document.createElement('div'));
render(() => {
  const [n, set] = createSignal(0);
  createEffect(() => console.log('effect', n()));
  return html`<div class=${() => 'c' + n()}>
    <button onClick=${(e) => set(n() + 1)}>${n}</button>
    <ul>
      <${For} each=${() => [n(), 7]}>${(k) => html`<li>${k}</li>`}<//>
    </ul>
  </div>`;
}, root);
setTimeout(() => {
  root.querySelector('button').click();
  console.log(root.innerHTML);
}, 300);
