// Probes everything in the lists that were taken from Chromium, and prints what differs. The test supplies the lists.
/* global NAMES, SHAPES */
const wordsOf = (list) => list?.match(/\S+/g) ?? [];
/** The model's page has another address and state than the surveyed one. */
const DIFFERS = /^(Node|Document|CharacterData|Attr|TreeWalker|NodeList|DOMTokenList|history)\./;
let count = 0;

function probe(owner, object, list) {
  for (const word of wordsOf(list)) {
    const [, name, kind = ''] = /^([^(){}=]+)(.*)$/.exec(word);
    const complain = (what) => console.log(`${owner}.${name} ${what}`);
    count += 1;
    if (!(name in object)) complain('is missing');
    else if (kind === '()' || kind === '{}') {
      if (typeof object[name] !== (kind === '()' ? 'function' : 'object')) complain(`is of type ${typeof object[name]}`);
    } else if (kind && !DIFFERS.test(`${owner}.`) && `${JSON.stringify(object[name])}` !== kind.slice(1).replaceAll('\\u0020', ' ')) {
      complain(`is ${JSON.stringify(object[name])}`);
    }
  }
}

if (typeof document === 'undefined') probe('self', globalThis, NAMES.worker);
else {
  for (const [owner, list] of Object.entries(NAMES).filter(([name]) => name !== 'worker')) {
    const object = owner.split('.').reduce((outer, name) => outer[name], globalThis);
    probe(owner, object, list);
  }
  const div = () => document.createElement('div');
  const samples = [
    document, new Text(), new Comment(), div().attachShadow({ mode: 'open' }), div().attributes, div().childNodes,
    div().children, div().classList, div().style, document.createTreeWalker(document),
    document.createElementNS('http://www.w3.org/1998/Math/MathML', 'math'),
  ];
  for (const [name, { tags }] of Object.entries(SHAPES)) {
    const namespace = name.startsWith('SVG') ? 'http://www.w3.org/2000/svg' : 'http://www.w3.org/1999/xhtml';
    const made = name.endsWith('Event') ? [new globalThis[name]('sample')] : wordsOf(tags).map((tag) => document.createElementNS(namespace, tag));
    for (const sample of made) if (sample.constructor !== globalThis[name]) console.log(`${sample.localName} is no ${name}`);
    samples.push(...made.slice(0, 1));
  }
  for (const [name, { members, reflect, handlers }] of Object.entries(SHAPES)) {
    const sample = samples.find((each) => each instanceof globalThis[name]) ?? Object.create(globalThis[name].prototype);
    const mirrors = wordsOf(reflect).map((word) => word.split(',')[0]);
    probe(name, sample, [members, ...mirrors, ...wordsOf(handlers).map((type) => `on${type}=null`)].join(' '));
  }
}
console.log(count > 300 ? 'probed' : `only ${count} names`);
