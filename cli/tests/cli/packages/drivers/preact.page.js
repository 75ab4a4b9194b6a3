// A click is rendered in a microtask.
import { h, render } from 'preact';
import { useState, useEffect } from 'preact/hooks';
function App() {
  const [n, set] = useState(0);
  useEffect(() => console.log('effect', n));
  return h(
    'div',
    { class: 'a', style: { top: n + 'px' } },
    h('button', { onClick: () => set(n + 1), disabled: n > 1 }, n),
    h('input', { value: n, list: 'x' }),
    h('svg', { viewBox: '0 0 1 1' }, h('circle', { cx: n, class: 'k' })),
    [n, 9, 8 - n].map((k) => h('li', { key: k }, k)),
  );
}
const root = document.body.appendChild(document.createElement('div'));
render(h(App), root);
setTimeout(() => {
  root.querySelector('button').click();
  console.log(root.textContent);
  queueMicrotask(() => console.log(root.innerHTML));
}, 300);
