// A resize observer hears once of each new size, whatever caused it, and not of other changes.
// hosts: chromium
// until: 1100
const make = (id) => Object.assign(document.createElement('div'), { id });
const [box, loose, child] = ['box', 'loose', 'child'].map(make);
document.body.append(box);
const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect, borderBoxSize } of entries) console.log(target.id, contentRect.height, borderBoxSize[0].blockSize);
});
const steps = {
  start: () => [box, loose].forEach((target) => observer.observe(target)),
  colour: () => (box.style.color = 'red'),
  child: () => (box.appendChild(child).style.height = '30px'),
  'there and back': () => ['50px', '30px'].forEach((height) => (child.style.height = height)),
  again: () => observer.observe(box),
  hide: () => (box.style.display = 'none'),
  show: () => (box.style.display = ''),
  remove: () => box.remove(),
};
Object.entries(steps).forEach(([name, step], at) => setTimeout(() => (console.log(name), step()), at * 110));
