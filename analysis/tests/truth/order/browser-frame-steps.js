// A frame runs its callbacks, then resize observers; intersection observers hear of it in a task that it queues.
// hosts: chromium
const box = document.body.appendChild(document.createElement('div'));
box.style.height = '10px';
const say = (name) => {
  console.log(name);
  queueMicrotask(() => console.log(name, 'microtask'));
  setTimeout(() => console.log(name, 'timer'));
};
// Chromium keeps these in a hash set, so the two cannot be told apart.
for (let made = 0; made < 2; made++) new IntersectionObserver(([entry]) => say(`intersection ${entry.isIntersecting}`)).observe(box);
const [first, second] = ['resize', 'second resize'].map((name) => new ResizeObserver(() => say(name)));
second.observe(box);
first.observe(box);
requestAnimationFrame(() => {
  say('frame');
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  scheduler.postTask(() => console.log('user-blocking'), { priority: 'user-blocking' });
});
