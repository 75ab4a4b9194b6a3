// `for in` finds the members of nodes and events, an event can stand as another's options, and neither is cloned.
// hosts: chromium
const show = (...values) => console.log(JSON.stringify(values));
function listed(object, names) {
  const all = [];
  for (const name in object) all.push(name);
  return names.split(' ').filter((name) => all.includes(name));
}
const element = document.createElement('input');
const event = new MouseEvent('click', { clientX: 3, ctrlKey: true, bubbles: true });
show(listed(element, 'id value onclick appendChild parentNode offsetWidth addEventListener constructor'), Object.keys(element));
show(listed(event, 'type clientX offsetX preventDefault getModifierState constructor'));
const copy = new MouseEvent(event.type, event);
show(copy.clientX, copy.ctrlKey, copy.bubbles);

element.setAttribute('title', 'a');
const { title } = element.attributes;
element.removeAttribute('title');
show(title.value, element.attributes.title);
show(Object.assign(document.createElement('p'), { innerText: 'a\n\nb\r\n' }).innerHTML);

for (const value of [event, new URL('http://a'), new AbortController(), new Headers(), [].values(), new (class {})()]) {
  try {
    show(structuredClone(value));
  } catch (error) {
    show(error.name);
  }
}
