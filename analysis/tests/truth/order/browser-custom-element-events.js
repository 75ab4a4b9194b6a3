// A custom element's callbacks run with each change, and events leave its shadow tree as its own.
// hosts: chromium
document.body.insertAdjacentHTML('beforeend', '<x-box id=early size=1><i id=light></i></x-box>');
customElements.whenDefined('x-box').then(() => console.log('defined'));
customElements.define('x-box', class extends HTMLElement {
  static observedAttributes = ['size'];
  constructor() {
    super();
    console.log('constructor', this.id);
    this.attachShadow({ mode: 'open' }).innerHTML = '<p id=inner><button id=button></button><slot></slot></p>';
  }
  connectedCallback() { console.log('connected', this.id); }
  disconnectedCallback() { console.log('disconnected', this.id); }
  attributeChangedCallback(name, old, value) { console.log(name, old, value); }
});
const late = Object.assign(document.createElement('x-box'), { id: 'late' });
late.setAttribute('size', 2);
document.body.append(late);
late.remove();
const { shadowRoot } = document.getElementById('early');
const tell = (where) => (event) => console.log(where, event.type, event.target.id);
for (const type of ['click', 'plain']) {
  shadowRoot.firstChild.addEventListener(type, tell('inside'));
  document.addEventListener(type, tell('outside'));
}
for (const target of [shadowRoot.getElementById('button'), document.getElementById('light')]) {
  target.click();
  target.dispatchEvent(new Event('plain', { bubbles: true }));
}
