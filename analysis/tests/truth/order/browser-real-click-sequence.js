// A real click goes to what lies under the pointer, and a key to what has the focus; microtasks run between their events.
// hosts: chromium
// until: 500
document.body.insertAdjacentHTML('beforeend', '<div id=outer><input id=box type=checkbox style="position: fixed; left: 0; top: 0; width: 200px; height: 200px"></div>');
const types = 'pointerover pointerenter mouseover mouseenter pointermove mousemove pointerdown mousedown focus focusin pointerup mouseup click input change keydown keypress keyup';
for (const type of types.split(' ')) {
  document.getElementById('outer').addEventListener(type, (event) => {
    console.log(type, event.target.id, event.constructor.name, window.event === event);
    queueMicrotask(() => console.log('microtask', window.event?.type));
  }, true);
}
sim.input('click', 100);
sim.input('keydown', 250);
