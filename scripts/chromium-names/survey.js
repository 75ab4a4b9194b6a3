// Runs in real Chromium, in a page and then in its worker, and lists what they have. take.mjs starts it.
'use strict';
(() => {
  const IS_PAGE = typeof document === 'object';
  /** Values that depend on the machine, the moment or what a page has done. Reading one is use. */
  const CHANGING = new RegExp(`^(${[
    '(offset|client|natural|video)[A-Z].*', 'scroll(Width|Height)', 'screen[XYLT].*', 'outer(Width|Height)', 'origin',
    'complete', 'currentSrc', 'validationMessage', 'willValidate', 'isContentEditable', 'lastModified', 'domain',
    'hardwareConcurrency', 'deviceMemory', 'assignedSlot', 'content(Window|Document)', 'sheet', 'valueAs.*', 'list',
    '(row|cell|sectionRow)Index', 't(Head|Foot)', 'caption', 'ownerSVGElement', '.*[vV]iewportElement', 'position',
    'timeOrigin', 'cpuPerformance', 'host(name)?', 'port', 'interactionCount', 'webkitHidden', 'webkitVisibilityState',
  ].join('|')})$`);
  /** Classes outside the DOM, and objects, that scripts look into. */
  const CLASSES = `Blob File FormData Headers Request Response ReadableStream WritableStream AbortSignal MessagePort Worker
    MutationObserver ResizeObserver IntersectionObserver PerformanceObserver Event
    IntersectionObserverEntry ResizeObserverEntry XMLHttpRequest WebSocket Range DOMParser`.split(/\s+/);
  const OBJECTS = `navigator navigator.scheduling screen performance console crypto location history scheduler CSS Intl
    WebAssembly customElements trustedTypes`.split(/\s+/);
  const EVENTS = `UIEvent MouseEvent PointerEvent WheelEvent DragEvent KeyboardEvent FocusEvent InputEvent CompositionEvent
    TouchEvent ClipboardEvent SubmitEvent ToggleEvent HashChangeEvent PopStateEvent AnimationEvent TransitionEvent
    ProgressEvent StorageEvent CloseEvent PageTransitionEvent`.split(/\s+/);
  const TAGS = `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code col
    colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4
    h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu meta meter nav
    noscript object ol optgroup option output p picture pre progress q rp rt ruby s samp script search section select
    slot small source span strong style sub summary sup table tbody td template textarea tfoot th thead time title tr
    track u ul var video wbr unknown`.split(/\s+/);
  const SVG_TAGS = `svg g path circle ellipse line polygon polyline rect text tspan use defs symbol image foreignObject
    linearGradient radialGradient stop clipPath mask pattern marker title unknown`.split(/\s+/);

  const text = (value) => (value === undefined ? 'undefined' : JSON.stringify(value).replaceAll(' ', '\\u0020'));
  const isPlain = (value) => value !== Object(value) && (typeof value !== 'number' || Number.isFinite(value));
  const isHandler = (name, sample) => name.startsWith('on') && sample[name] === null;
  const ownNames = (object) => Object.getOwnPropertyNames(object).filter((name) => name !== 'constructor').sort();

  /** @param {string} name @param {object} sample @returns {string} */
  function word(name, sample) {
    try {
      const value = sample[name];
      if (value instanceof Promise) value.catch(() => {});
      if (typeof value === 'function') return `${name}()`;
      // What an element says in words or numbers follows from its attributes and children.
      const isDerived = IS_PAGE && sample instanceof Element && /^(?!scroll)[a-z]/.test(name) && /^[sn]/.test(typeof value);
      const isAddress = typeof value === 'string' && value.includes(location.host);
      const isChanging = (sample instanceof Event ? /^(offset|layer)[XY]$/ : CHANGING).test(name);
      if (isChanging || isDerived || isAddress) return name;
      const isList = Array.isArray(value) && value.length > 0 && value.every(isPlain);
      return isPlain(value) || isList ? `${name}=${text(value)}` : typeof value === 'object' ? `${name}{}` : name;
    } catch {
      return name;
    }
  }

  /** The members of an object and of its prototypes. @param {object} object */
  function membersOf(object) {
    const names = new Set();
    for (let at = object; at && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
      for (const name of ownNames(at)) names.add(name);
    }
    return [...names].sort().map((name) => word(name, object));
  }

  /** Members that are not methods have no value here, since each object has its own. @param {object} prototype */
  const methodsOf = (prototype) => ownNames(prototype).map((name) =>
    (Object.getOwnPropertyDescriptor(prototype, name).get ? name : word(name, prototype)));

  /**
   * How a property mirrors an attribute: `property,attribute,kind,default`, and for `word` what stands for true and
   * false. The attribute is left out if it is the property in lower case.
   * @param {string} name @param {() => Element} make @returns {string | undefined}
   */
  function reflection(name, make) {
    const initial = make()[name];
    const tryOut = (value) => {
      const element = make();
      try {
        element[name] = value;
      } catch {
        return {};
      }
      return { attribute: element.attributes[0]?.name, stored: element.attributes[0]?.value, read: element[name] };
    };
    const sample = { boolean: true, number: 1 }[typeof initial] ?? (name === 'contentEditable' ? 'true' : 'sample');
    const { attribute, stored, read } = tryOut(sample);
    if (!attribute || !isPlain(read)) return undefined;
    const kinds = {
      boolean: () => (stored === '' ? ['flag'] : ['word', initial, stored, tryOut(false).stored]),
      number: () => ['number', initial],
    };
    const [kind, ...rest] = kinds[typeof initial]?.() ??
      [read === 'sample' ? 'text' : String(read).endsWith('/sample') ? 'url' : 'choice',
        String(initial).includes(location.host) ? '' : initial];
    return [name, attribute === name.toLowerCase() ? '' : attribute, kind, ...rest.map(text)].join();
  }

  /**
   * Each interface has its `parent`, the `tags` that make one, its `members` as errors/index.js has them, those of them
   * that are `readOnly`, the properties that `reflect` an attribute, and the types of event that have `handlers`.
   */
  function surveyShapes() {
    const shapes = {};
    function add(make) {
      const sample = make();
      for (let at = Object.getPrototypeOf(sample); at !== Object.prototype; at = Object.getPrototypeOf(at)) {
        const [{ name }, parent] = [at.constructor, Object.getPrototypeOf(at).constructor.name];
        if (shapes[name] || ['EventTarget', 'Event'].includes(name)) break;
        const shape = (shapes[name] = { parent, tags: [], members: [], readOnly: [], reflect: [], handlers: [] });
        for (const member of ownNames(at)) {
          const { get, set } = Object.getOwnPropertyDescriptor(at, member);
          const mirrors = set && sample instanceof Element && !isHandler(member, sample) && reflection(member, make);
          if (isHandler(member, sample)) shape.handlers.push(member.slice('on'.length));
          else if (mirrors) shape.reflect.push(mirrors);
          else shape.members.push(word(member, sample));
          if (get && !set && !isPlain(sample[member])) shape.readOnly.push(member);
        }
      }
      return shapes[sample.constructor.name];
    }
    for (const tag of TAGS) add(() => document.createElement(tag)).tags.push(tag);
    for (const tag of SVG_TAGS) add(() => document.createElementNS('http://www.w3.org/2000/svg', tag)).tags.push(tag);
    const div = () => document.createElement('div');
    [
      () => document.createElementNS('http://www.w3.org/1998/Math/MathML', 'math'), () => document, () => new Text(),
      () => new Comment(), () => div().attachShadow({ mode: 'open' }), () => document.createAttribute('a'),
      () => div().attributes, () => div().childNodes, () => div().children, () => div().classList, () => div().style,
      () => document.createTreeWalker(document), ...EVENTS.map((name) => () => new globalThis[name]('sample')),
    ].forEach(add);
    return shapes;
  }

  function surveyStyles() {
    const { style } = document.body;
    const kebab = (name) => name.replace(/^webkit/, '-webkit').replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const names = [];
    for (const name in style) if (CSS.supports(kebab(name), 'initial')) names.push(kebab(name));
    return [...new Set(names)].sort();
  }

  async function surveyPage() {
    const names = { globalThis: membersOf(globalThis) };
    const worker = new Worker('survey.js');
    Object.assign(names, await new Promise((heard) => (worker.onmessage = ({ data }) => heard(data))));
    for (const path of OBJECTS) names[path] = membersOf(path.split('.').reduce((owner, name) => owner[name], globalThis));
    for (const name of CLASSES) names[`${name}.prototype`] = methodsOf(globalThis[name].prototype);
    for (const name of ['NodeFilter', 'WebSocket', 'XMLHttpRequest', 'Notification', 'PerformanceObserver']) {
      const statics = Object.keys(globalThis[name]).sort();
      names[name] = statics.map((member) => word(member, globalThis[name]));
    }
    const [, version] = /Chrome\/(\d+)/.exec(navigator.userAgent);
    return { version, names, shapes: surveyShapes(), styles: surveyStyles() };
  }

  if (!IS_PAGE) return postMessage({ worker: membersOf(globalThis) });
  const send = (result) => fetch('/', { method: 'POST', body: JSON.stringify(result) });
  return surveyPage().then(send, (error) => send({ error: error.stack }));
})();
