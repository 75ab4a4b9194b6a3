// An intersection observer hears of each target at first, and then only when it comes into view or leaves.
// hosts: chromium
// until: 1100
const add = (id, style) => document.body.appendChild(Object.assign(document.createElement('div'), { id, style }));
const [near, gap, far] = [add('near', 'height: 20px'), add('gap', 'height: 3000px'), add('far', 'height: 20px')];
const observer = new IntersectionObserver((entries) => {
  console.log(entries.map((entry) => `${entry.target.id} ${entry.isIntersecting} ${entry.intersectionRatio}`).join());
});
const wider = new IntersectionObserver(([entry]) => console.log(entry.isIntersecting), { rootMargin: '5000px' });
const steps = {
  start: () => [far, near].forEach((target) => observer.observe(target)),
  colour: () => (near.style.color = 'red'),
  'with a margin': () => wider.observe(far),
  shrink: () => (gap.style.height = '30px'),
  hide: () => (near.hidden = true),
  move: () => (far.style.cssText = 'position: absolute; top: -500px; height: 20px; width: 20px'),
  stop: () => (observer.disconnect(), (near.hidden = false)),
};
Object.entries(steps).forEach(([name, step], at) => setTimeout(() => (console.log(name), step()), at * 120));
