// A custom element renders into its shadow tree in a microtask.
import { LitElement, html, css } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
customElements.define(
  'my-el',
  class extends LitElement {
    static properties = { n: { type: Number, reflect: true } };
    static styles = css`
      p {
        color: red;
      }
    `;
    constructor() {
      super();
      this.n = 0;
    }
    updated() {
      console.log('updated', this.n, this.shadowRoot.textContent.replace(/\s/g, ''));
    }
    render() {
      return html`<button @click=${() => this.n++} ?hidden=${this.n > 5} class="a ${this.n}">${this.n}</button>
        <ul>
          ${repeat(
            [this.n, 7],
            (k) => k,
            (k) => html`<li>${k}</li>`,
          )}
        </ul>`;
    }
  },
);
const el = document.body.appendChild(document.createElement('my-el'));
setTimeout(() => {
  el.shadowRoot.querySelector('button').click();
  console.log('clicked');
  el.updateComplete.then(() => console.log(el.outerHTML));
}, 300);
