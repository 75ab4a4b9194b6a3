// Controlled fields follow real input, focus and a submit; a lazy part and a portal mount.
import { createElement as h, lazy, Suspense, useEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { createRoot } from 'react-dom/client';
const Late = lazy(async () => ({ default: () => h('em', null, 'late') }));
const covering = { position: 'fixed', left: 0, top: 0, width: 100, height: 100 };
function App() {
  const [items, setItems] = useState(['a', 'b']), [on, setOn] = useState(false), field = useRef();
  useEffect(() => field.current.focus(), []);
  useEffect(() => console.log('effect', items.join(), on));
  const say = (event) => console.log(event.type);
  return h('form', { onSubmit(event) { event.preventDefault(); setItems([...items, field.current.value].reverse()); } },
    h('input', { ref: field, defaultValue: 'c', onFocus: say, onBlur: say, onKeyDown: say }),
    h('input', { type: 'checkbox', checked: on, onChange: (event) => setOn(event.target.checked), style: covering }),
    h('select', { value: on ? 'x' : 'y', onChange() {} }, h('option', null, 'x'), h('option', null, 'y')),
    h('button', { className: on ? 'on' : undefined }),
    h('ul', null, items.map((item) => h('li', { key: item, 'data-item': item }, item))),
    h(Suspense, null, h(Late)), createPortal(h('i'), document.body));
}
const root = document.body.appendChild(document.createElement('div'));
createRoot(root).render(h(App));
sim.input('keydown', 400);
setTimeout(() => root.querySelector('button').click(), 550);
sim.input('click', 650);
setTimeout(() => console.log(root.querySelector('select').value, root.innerHTML), 850);
