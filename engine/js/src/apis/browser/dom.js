// Just enough DOM to build elements, bubble events and mutate. Nothing is parsed or laid out.
'use strict';
const host = require('host');
const { Event, EventTarget, PARENT, LISTENERS_CHANGED, defineHandlers, fire } = require('event-target');
const { Children } = require('browser/children');
const { noteMutation } = require('browser/mutations');
const { noteListener, MouseEvent } = require('browser/input');
const { refuseMembers, unmodelled } = require('errors');

const [ELEMENT, TEXT, DOCUMENT, FRAGMENT] = [1, 3, 9, 11];
const DESCENDANTS = Symbol('descendants');
/** Building the empty page asks for no frame. */
let isLoaded = false;
const NO_CHILDREN = [new Children(), new Children()];
const asNode = (item) => (item instanceof Node ? item : new Text(item));

class Node extends EventTarget {
  #parent = null;
  /** All its children, and those that are elements; most nodes have none. @type {?[Children, Children]} */
  #lists = null;
  #liveLists = null;

  /** @param {number} nodeType @param {string} nodeName */
  constructor(nodeType, nodeName) {
    super();
    Object.assign(this, { nodeType, nodeName });
  }

  [PARENT]() { return this.#parent; }
  [LISTENERS_CHANGED](...change) { noteListener(...change); }
  get parentNode() { return this.#parent; }
  get parentElement() { return this.#parent?.nodeType === ELEMENT ? this.#parent : null; }
  get #nodes() { return (this.#lists ?? NO_CHILDREN)[0]; }
  get #elements() { return (this.#lists ?? NO_CHILDREN)[1]; }
  get #ownLists() { return (this.#lists ??= [new Children(), new Children()]); }
  get #live() { return (this.#liveLists ??= this.#ownLists.map((list) => list.liveList())); }
  get childNodes() { return this.#live[0]; }
  get children() { return this.#live[1]; }
  get childElementCount() { return this.#elements.length; }
  get firstChild() { return this.#nodes.first; }
  get lastChild() { return this.#nodes.last; }
  get firstElementChild() { return this.#elements.first; }
  get lastElementChild() { return this.#elements.last; }
  get nextSibling() { return this.#parent?.#nodes.after(this) ?? null; }
  get previousSibling() { return this.#parent?.#nodes.before(this) ?? null; }
  get isConnected() { return (this.nodeType === DOCUMENT && isLoaded) || !!this.#parent?.isConnected; }
  get textContent() { return [...this.#nodes].map((child) => child.textContent).join(''); }
  set textContent(text) { this.replaceChildren(...(text === '' || text === null ? [] : [text])); }

  contains(other) {
    return other === this || (!!other?.parentNode && this.contains(other.parentNode));
  }

  /**
   * Puts `nodes` before `next`, in place of `removedNodes`, as one mutation.
   * @param {Node[]} nodes
   * @param {Node | null} next
   * @param {Node[]} removedNodes
   */
  #splice(nodes, next, removedNodes) {
    const addedNodes = nodes.flatMap((node) => (node.nodeType === FRAGMENT ? [...node.#nodes] : [node]));
    if (addedNodes.some((node) => node.contains(this)))
      throw new DOMException('The new child contains the parent.', 'HierarchyRequestError');
    if ([next, ...removedNodes].some((node) => node && node.#parent !== this))
      throw new DOMException('The node is not a child of this node.', 'NotFoundError');
    let place = next;
    while (place && addedNodes.includes(place)) place = place.nextSibling;
    for (const node of removedNodes) {
      this.#nodes.remove(node);
      if (node.nodeType === ELEMENT) this.#elements.remove(node);
      node.#parent = null;
    }
    for (const node of addedNodes) node.remove();
    let nextElement = addedNodes.some((node) => node.nodeType === ELEMENT) ? place : null;
    while (nextElement && nextElement.nodeType !== ELEMENT) nextElement = nextElement.nextSibling;
    for (const node of addedNodes) {
      // The same node may be given twice.
      node.remove();
      this.#ownLists[0].insert(node, place);
      if (node.nodeType === ELEMENT) this.#elements.insert(node, nextElement);
      node.#parent = this;
    }
    if (addedNodes.length || removedNodes.length) noteMutation('childList', this, { addedNodes, removedNodes });
  }

  insertBefore(node, next) {
    if (!(node instanceof Node)) throw new TypeError("Parameter 1 is not of type 'Node'.");
    this.#splice([node], next ?? null, []);
    return node;
  }

  removeChild(node) {
    this.#splice([], null, [node]);
    return node;
  }

  replaceChild(node, old) {
    this.#splice([node], old.nextSibling, [old]);
    return old;
  }

  appendChild(node) { return this.insertBefore(node, null); }
  append(...items) { this.#splice(items.map(asNode), null, []); }
  prepend(...items) { this.#splice(items.map(asNode), this.firstChild, []); }
  replaceChildren(...items) { this.#splice(items.map(asNode), null, [...this.#nodes]); }
  remove() { this.#parent?.removeChild(this); }
  querySelector(selector) { return this[DESCENDANTS]().find((element) => element.matches(selector)) ?? null; }
  querySelectorAll(selector) { return [...this[DESCENDANTS]().filter((element) => element.matches(selector))]; }

  *[DESCENDANTS]() {
    for (const child of this.#elements) {
      yield child;
      if (child.#elements.length) yield* child[DESCENDANTS]();
    }
  }
}
refuseMembers(
  'Node',
  Node.prototype,
  'cloneNode normalize compareDocumentPosition before after replaceWith getRootNode',
);

class Text extends Node {
  #data;

  constructor(data = '') {
    super(TEXT, '#text');
    this.#data = String(data);
  }

  get data() { return this.#data; }
  get nodeValue() { return this.#data; }
  get textContent() { return this.#data; }
  set nodeValue(data) { this.data = data; }
  set textContent(data) { this.data = data; }

  set data(data) {
    const oldValue = this.#data;
    this.#data = String(data);
    noteMutation('characterData', this, { oldValue });
  }
}

const kebab = (name) => String(name).replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** @param {Element} element */
function classListOf(element) {
  const names = () => element.className.split(/\s+/).filter(Boolean);
  const list = {
    contains: (name) => names().includes(name),
    add: (...added) => void (element.className = [...new Set([...names(), ...added])].join(' ')),
    remove: (...removed) => void (element.className = names().filter((name) => !removed.includes(name)).join(' ')),
    toggle(name, wanted = !list.contains(name)) {
      list[wanted ? 'add' : 'remove'](name);
      return wanted;
    },
  };
  return list;
}

/** @param {Element} element */
function styleOf(element) {
  const values = {};
  const set = (_, name, value) => {
    if (values[kebab(name)] === String(value)) return true;
    values[kebab(name)] = String(value);
    element.setAttribute('style', Object.entries(values).map(([key, own]) => `${key}: ${own};`).join(' '));
    return true;
  };
  const get = (_, name) =>
    name === 'setProperty' ? (key, value) => void set(_, key, value) : (values[kebab(name)] ?? '');
  return new Proxy(values, { get, set });
}

class Element extends Node {
  #attributes = new Map();
  #style;

  constructor(tag) {
    super(ELEMENT, String(tag).toUpperCase());
  }

  get tagName() { return this.nodeName; }
  get classList() { return classListOf(this); }
  get style() { return (this.#style ??= styleOf(this)); }
  get innerText() { return this.textContent; }
  set innerText(text) { this.textContent = text; }
  get innerHTML() { return this.childElementCount ? unmodelled('innerHTML with elements') : this.textContent; }
  set innerHTML(text) { this.textContent = String(text).includes('<') ? unmodelled('innerHTML with markup') : text; }

  get dataset() {
    const set = (_, name, value) => !this.setAttribute(`data-${kebab(name)}`, value);
    return new Proxy({}, { get: (_, name) => this.getAttribute(`data-${kebab(name)}`) ?? undefined, set });
  }

  getAttribute(name) { return this.#attributes.get(name) ?? null; }
  hasAttribute(name) { return this.#attributes.has(name); }

  setAttribute(attributeName, value) {
    const oldValue = this.getAttribute(attributeName);
    this.#attributes.set(attributeName, String(value));
    noteMutation('attributes', this, { attributeName, oldValue });
  }

  removeAttribute(attributeName) {
    const oldValue = this.getAttribute(attributeName);
    if (this.#attributes.delete(attributeName)) noteMutation('attributes', this, { attributeName, oldValue });
  }

  /** Tags, ids and classes, and their descendants. @param {string} selector @returns {boolean} */
  matches(selector) {
    if (!/^[\w\s.#*-]+$/.test(selector)) unmodelled(`the selector ${selector}`);
    const steps = selector.trim().split(/\s+/);
    const fits = (part) =>
      ({ '#': this.id === part.slice(1), '.': this.classList.contains(part.slice(1)), '*': true })[part[0]] ??
      this.tagName === part.toUpperCase();
    return (
      steps
        .pop()
        .split(/(?=[.#])/)
        .every(fits) &&
      (!steps.length || !!this.parentElement?.closest(steps.join(' ')))
    );
  }

  closest(selector) { return this.matches(selector) ? this : (this.parentElement?.closest(selector) ?? null); }
  click() { this.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true })); }
}
for (const [property, attribute] of Object.entries({ id: 'id', className: 'class', title: 'title' })) {
  Object.defineProperty(Element.prototype, property, {
    get() { return this.getAttribute(attribute) ?? ''; },
    set(value) { this.setAttribute(attribute, value); },
  });
}
refuseMembers(
  'Element',
  Element.prototype,
  `offsetWidth offsetHeight offsetTop offsetLeft clientWidth clientHeight scrollTop
  scrollHeight getBoundingClientRect getClientRects scrollIntoView animate focus blur attachShadow getContext outerHTML
  insertAdjacentHTML src`);

class Document extends Node {
  constructor() {
    super(DOCUMENT, '#document');
    Object.assign(this, {
      documentElement: new Element('html'),
      head: new Element('head'),
      body: new Element('body'),
      readyState: 'complete',
    });
    this.documentElement.append(this.head, this.body);
  }

  [PARENT]() { return globalThis; }
  [LISTENERS_CHANGED](type, ...change) {
    if (type === 'DOMContentLoaded') require('browser/window').refuseLoading(type);
    noteListener(type, ...change);
  }

  get hidden() { return !host.isVisible(); }
  get visibilityState() { return this.hidden ? 'hidden' : 'visible'; }
  createElement(tag) { return /^(script|iframe)$/i.test(tag) ? unmodelled(`<${tag}>`) : new Element(tag); }
  createTextNode(text) { return new Text(text); }
  createDocumentFragment() { return new Node(FRAGMENT, '#document-fragment'); }
  getElementById(id) { return this[DESCENDANTS]().find((element) => element.id === id) ?? null; }
  getElementsByTagName(tag) { return this.querySelectorAll(tag); }
  getElementsByClassName(name) { return this.querySelectorAll(`.${name}`); }
}
refuseMembers(
  'document',
  Document.prototype,
  'cookie write createEvent createComment createRange fonts timeline activeElement startViewTransition',
);
defineHandlers(
  Node.prototype,
  'click keydown keyup mousedown mouseup mousemove pointerdown pointerup input visibilitychange',
);

const document = new Document();
document.append(document.documentElement);
isLoaded = true;

/** @param {boolean} visible */
function setVisible(visible) {
  if (host.setVisible(visible))
    host.queueTask('dom', host.site(), () => fire(document, new Event('visibilitychange', { bubbles: true }), true));
}

module.exports = { document, Node, Element, HTMLElement: Element, Text, setVisible };
