// Just enough DOM to build elements, bubble events and mutate. Nothing is parsed or laid out.
'use strict';
const host = require('host');
const { Event, EventTarget, PARENT, LISTENERS_CHANGED, defineHandlers, fire } = require('event-target');
const { noteMutation } = require('browser/mutations');
const { noteListener, MouseEvent } = require('browser/input');
const { refuseMembers, unmodelled } = require('errors');

const [ELEMENT, TEXT, DOCUMENT, FRAGMENT] = [1, 3, 9, 11];
/** Building the empty page asks for no frame. */
let isLoaded = false;
const asNode = (item) => (item instanceof Node ? item : new Text(item));

class Node extends EventTarget {
  #parent = null;
  #children = [];

  /** @param {number} nodeType @param {string} nodeName */
  constructor(nodeType, nodeName) {
    super();
    Object.assign(this, { nodeType, nodeName });
  }

  [PARENT]() { return this.#parent; }
  [LISTENERS_CHANGED](...change) { noteListener(...change); }
  get parentNode() { return this.#parent; }
  get parentElement() { return this.#parent?.nodeType === ELEMENT ? this.#parent : null; }
  get childNodes() { return [...this.#children]; }
  get children() { return this.#children.filter((child) => child.nodeType === ELEMENT); }
  get childElementCount() { return this.children.length; }
  get firstChild() { return this.#children[0] ?? null; }
  get lastChild() { return this.#children.at(-1) ?? null; }
  get firstElementChild() { return this.children[0] ?? null; }
  get nextSibling() { return this.#parent?.#children[this.#parent.#children.indexOf(this) + 1] ?? null; }
  get previousSibling() { return this.#parent?.#children[this.#parent.#children.indexOf(this) - 1] ?? null; }
  get isConnected() { return (this.nodeType === DOCUMENT && isLoaded) || !!this.#parent?.isConnected; }
  get textContent() { return this.#children.map((child) => child.textContent).join(''); }
  set textContent(text) { this.replaceChildren(...(text === '' || text === null ? [] : [text])); }

  contains(other) {
    return other === this || (!!other?.parentNode && this.contains(other.parentNode));
  }

  /** Puts `nodes` before `next`, in place of `removedNodes`, as one mutation. @param {Node[]} nodes @param {Node | null} next @param {Node[]} removedNodes */
  #splice(nodes, next, removedNodes) {
    const addedNodes = nodes.flatMap((node) => (node.nodeType === FRAGMENT ? node.childNodes : [node]));
    if (addedNodes.some((node) => node.contains(this))) throw new DOMException('The new child contains the parent.', 'HierarchyRequestError');
    if ([next, ...removedNodes].some((node) => node && node.#parent !== this)) throw new DOMException('The node is not a child of this node.', 'NotFoundError');
    for (const node of removedNodes) node.#parent = null;
    if (removedNodes.length) this.#children = this.#children.filter((child) => child.#parent === this);
    for (const node of addedNodes) node.remove();
    for (const node of addedNodes) node.#parent = this;
    this.#children.splice(next ? this.#children.indexOf(next) : this.#children.length, 0, ...addedNodes);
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
  replaceChildren(...items) { this.#splice(items.map(asNode), null, this.childNodes); }
  remove() { this.#parent?.removeChild(this); }
  querySelector(selector) { return this.querySelectorAll(selector)[0] ?? null; }

  querySelectorAll(selector) {
    return this.children.flatMap((child) => [...(child.matches(selector) ? [child] : []), ...child.querySelectorAll(selector)]);
  }
}
refuseMembers('Node', Node.prototype, 'cloneNode normalize compareDocumentPosition before after replaceWith getRootNode');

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
  const get = (_, name) => (name === 'setProperty' ? (key, value) => void set(_, key, value) : (values[kebab(name)] ?? ''));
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
  get innerHTML() { return this.children.length ? unmodelled('innerHTML with elements') : this.textContent; }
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
    const fits = (part) => ({ '#': this.id === part.slice(1), '.': this.classList.contains(part.slice(1)), '*': true })[part[0]] ?? this.tagName === part.toUpperCase();
    return steps.pop().split(/(?=[.#])/).every(fits) && (!steps.length || !!this.parentElement?.closest(steps.join(' ')));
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
refuseMembers('Element', Element.prototype, `offsetWidth offsetHeight offsetTop offsetLeft clientWidth clientHeight scrollTop
  scrollHeight getBoundingClientRect getClientRects scrollIntoView animate focus blur attachShadow getContext outerHTML
  insertAdjacentHTML src`);

class Document extends Node {
  constructor() {
    super(DOCUMENT, '#document');
    Object.assign(this, { documentElement: new Element('html'), head: new Element('head'), body: new Element('body'), readyState: 'complete' });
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
  getElementById(id) { return this.querySelectorAll('*').find((element) => element.id === id) ?? null; }
  getElementsByTagName(tag) { return this.querySelectorAll(tag); }
  getElementsByClassName(name) { return this.querySelectorAll(`.${name}`); }
}
refuseMembers('document', Document.prototype, 'cookie write createEvent createComment createRange fonts timeline activeElement startViewTransition');
defineHandlers(Node.prototype, 'click keydown keyup mousedown mouseup mousemove pointerdown pointerup input visibilitychange');

const document = new Document();
document.append(document.documentElement);
isLoaded = true;

/** @param {boolean} visible */
function setVisible(visible) {
  if (host.setVisible(visible)) host.queueTask('dom', host.site(), () => fire(document, new Event('visibilitychange', { bubbles: true }), true));
}

module.exports = { document, Node, Element, HTMLElement: Element, Text, setVisible };
