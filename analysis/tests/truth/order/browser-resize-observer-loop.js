// A resize observer runs again in its frame for deeper elements only; the rest is an error, and waits for the next.
// hosts: chromium
const outer = document.body.appendChild(document.createElement('div'));
const inner = outer.appendChild(document.createElement('div'));
Object.assign(outer, { id: 'outer' }).style.cssText = 'width: 100px; height: 100px';
Object.assign(inner, { id: 'inner' }).style.cssText = 'width: 10px; height: 10px';
addEventListener('error', (event) => console.log(event.message, event.error));
let calls = 0;
const observer = new ResizeObserver((entries) => {
  console.log(entries.map(({ target, contentRect }) => `${target.id} ${contentRect.height}`).join());
  if (++calls === 1) inner.style.height = '20px';
  if (calls === 2) outer.style.height = '200px';
  if (calls === 2) requestAnimationFrame(() => console.log('next frame'));
});
observer.observe(outer);
observer.observe(inner);
