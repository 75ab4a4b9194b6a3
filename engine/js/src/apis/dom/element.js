// Elements of any kind, and shadow roots (DOM, "Interface Element").
'use strict';
const { unmodelled } = require('errors');
const { PARENT, RETARGET } = require('event-target');
const { finish, fail } = require('dom/interfaces');
const { noteMutation } = require('dom/mutations');
const { Node, tree, ELEMENT } = require('dom/node');
const { DocumentFragment, PARENT_NODE, CHILD_NODE, BY_NAME } = require('dom/family');
const { page, HTML, CONNECTED, ATTRIBUTE_CHANGED, COPY, SHADOW, RESTYLE } = require('dom/page');

/** The attributes that live lists go by. */
const LISTED = new Set(['id', 'class', 'name', 'form', 'for']);
const views = () => require('dom/attribute-views');
const markup = () => require('dom/markup');
/** @param {Element | ShadowRoot} context @param {unknown} text */
const parse = (context, text) => markup().parse(text === null ? '' : `${text}`, context, page.make);

/** What all elements with one name share. */
class Naming {
  /** @param {?string} namespace @param {string} name */
  constructor(namespace, name) {
    if (!/^[a-z_:\u0080-\uffff][^\s/>\0]*$/i.test(name)) {
      fail('InvalidCharacterError', `The tag name provided ('${name}') is not a valid name.`);
    }
    const colon = namespace === HTML ? -1 : name.indexOf(':');
    Object.assign(this, { namespace, name, isHtml: namespace === HTML, localName: name.slice(colon + 1) });
    this.prefix = colon < 0 ? null : name.slice(0, colon);
    this.tagName = this.isHtml ? name.toUpperCase() : name;
  }
}

/** @param {Element} element @param {?string} id @param {boolean} isThere */
function index(element, id, isThere) {
  if (!id) return;
  const known = page.ids.get(id) ?? new Set();
  known[isThere ? 'add' : 'delete'](element);
  if (known.size) page.ids.set(id, known);
  else page.ids.delete(id);
}

/** An element's own `classList`, `style` or the like, made on first use. @type {(element, key, make) => object} */
let viewOf;

class Element extends Node {
  #naming;
  /** @type {?Map<string, string>} */
  #attributes = null;
  #views = null;
  /** Chromium adds the attribute for such a style only when the attributes are listed, so it comes last. */
  #isStyleUnlisted = false;

  /** @param {Naming} naming */
  constructor(naming) {
    super(naming instanceof Naming && ELEMENT);
    this.#naming = naming;
  }

  static {
    viewOf = (element, key, make) => ((element.#views ??= {})[key] ??= make(views()));
  }

  [COPY]() {
    const copy = page.make(this.#naming.namespace, this.#naming.name);
    this.#attributes?.forEach((value, name) => copy.#change(name, value));
    return copy;
  }

  [CONNECTED](isConnected) {
    index(this, this.#attributes?.get('id'), this.isConnected);
    if (page.focused === this && !isConnected) page.focused = null;
    page.custom?.connected(this, isConnected);
  }

  [RESTYLE](text) {
    this.#isStyleUnlisted ||= !this.hasAttribute('style');
    this.#change('style', text);
  }

  get namespaceURI() { return this.#naming.namespace; }
  get prefix() { return this.#naming.prefix; }
  get localName() { return this.#naming.localName; }
  get tagName() { return this.#naming.tagName; }
  get nodeName() { return this.#naming.tagName; }
  get classList() { return viewOf(this, 'class', ({ DOMTokenList }) => new DOMTokenList(this, 'class')); }
  set classList(text) { this.className = text; }
  get attributes() { return viewOf(this, 'attributes', ({ attributesOf }) => attributesOf(this)); }

  #key(name) { return this.#naming.isHtml ? `${name}`.toLowerCase() : `${name}`; }
  getAttribute(name) { return this.#attributes?.get(this.#key(name)) ?? null; }
  getAttributeNode(name) { return this.attributes.getNamedItem(this.#key(name)); }
  hasAttribute(name) { return this.getAttribute(name) !== null; }
  hasAttributes() { return this.#attributes?.size > 0; }
  removeAttribute(name) { this.#change(this.#key(name), null); }

  getAttributeNames() {
    const style = this.#isStyleUnlisted ? this.getAttribute('style') : null;
    if (style !== null && this.#attributes.delete('style')) this.#attributes.set('style', style);
    this.#isStyleUnlisted = false;
    return [...(this.#attributes?.keys() ?? [])];
  }

  setAttribute(name, value) {
    if (/^$|[\s/>=]/.test(name)) fail('InvalidCharacterError', `'${name}' is not a valid attribute name.`);
    this.#change(this.#key(name), `${value}`);
  }

  toggleAttribute(name, wanted = !this.hasAttribute(name)) {
    if (this.hasAttribute(name) !== !!wanted) this.#change(this.#key(name), wanted ? '' : null);
    return !!wanted;
  }

  /** An attribute with a namespace is told apart by its prefix. */
  #keyIn(namespace, name) {
    return (namespace && this.getAttributeNames().find((key) => key.endsWith(`:${name}`))) || `${name}`;
  }

  getAttributeNS(namespace, name) { return this.#attributes?.get(this.#keyIn(namespace, name)) ?? null; }
  hasAttributeNS(namespace, name) { return this.getAttributeNS(namespace, name) !== null; }
  setAttributeNS(_, name, value) { this.#change(`${name}`, `${value}`); }
  removeAttributeNS(namespace, name) { this.#change(this.#keyIn(namespace, name), null); }

  /** @param {string} name @param {?string} value */
  #change(name, value) {
    const oldValue = this.#attributes?.get(name) ?? null;
    if (value === null && oldValue === null) return;
    if (value === null) this.#attributes.delete(name);
    else (this.#attributes ??= new Map()).set(name, value);
    if (LISTED.has(name)) page.version += 1;
    if (name === 'id' && this.isConnected) {
      index(this, oldValue, false);
      index(this, value, true);
    }
    noteMutation('attributes', this, { attributeName: name, oldValue });
    this[ATTRIBUTE_CHANGED]?.(name, value, oldValue);
    page.custom?.attributeChanged(this, name, value, oldValue);
  }

  matches(selector) { return require('dom/selectors').matcher(selector, this)(this); }
  webkitMatchesSelector(selector) { return this.matches(selector); }

  closest(selector) {
    const test = require('dom/selectors').matcher(selector, this);
    let element = this;
    while (element && !test(element)) element = element.parentElement;
    return element;
  }

  get innerHTML() { return markup().innerMarkup(this); }
  get outerHTML() { return markup().outerMarkup(this); }
  set innerHTML(text) { markup().inside(this).replaceChildren(parse(this, text)); }
  set outerHTML(text) { if (this.parentNode) this.replaceWith(parse(this.parentNode, text)); }
  insertAdjacentText(where, text) { this.insertAdjacentElement(where, `${text}`); }

  insertAdjacentHTML(where, text) {
    this.insertAdjacentElement(
      where,
      parse((/^(beforebegin|afterend)$/i.test(where) && this.parentNode) || this, text),
    );
  }

  insertAdjacentElement(where, node) {
    const method = { beforebegin: 'before', afterbegin: 'prepend', beforeend: 'append', afterend: 'after' }[
      where.toLowerCase()
    ];
    this[method ?? fail('SyntaxError', `The value provided ('${where}') is not a position.`)](node);
    return node;
  }

  get shadowRoot() { return this[SHADOW]?.mode === 'open' ? this[SHADOW] : null; }

  attachShadow({ mode, delegatesFocus, slotAssignment }) {
    if (mode !== 'open' && mode !== 'closed') throw new TypeError(`'${mode}' is not a valid mode of a shadow root.`);
    if (delegatesFocus || slotAssignment === 'manual')
      unmodelled('a shadow root with `delegatesFocus` or manual slots');
    if (this[SHADOW]) fail('NotSupportedError', 'The element already hosts a shadow tree.');
    return Object.defineProperty(this, SHADOW, { value: new ShadowRoot(this, mode) })[SHADOW];
  }

  // Nothing ever scrolls. Frameworks save and restore these around an update.
  get scrollTop() { return 0; }
  get scrollLeft() { return 0; }
  set scrollTop(offset) { if (offset > 0) unmodelled('scrolling by `scrollTop`'); }
  set scrollLeft(offset) { if (offset > 0) unmodelled('scrolling by `scrollLeft`'); }
}

/** What stands for `node` when seen from `root`, outside its shadow trees. @param {?Node} node @param {Node} root */
function seenFrom(node, root) {
  while (node && node.getRootNode() !== root) node = node.getRootNode().host;
  return node ?? null;
}

class ShadowRoot extends DocumentFragment {
  #host;
  #mode;
  #sheets = [];

  /** @param {Element} host @param {string} mode */
  constructor(host, mode) {
    if (!(host instanceof Element)) throw new TypeError('Illegal constructor');
    super();
    [this.#host, this.#mode] = [host, mode];
    tree.adopt(this, host);
  }

  [PARENT](event, origin) { return event.composed || origin.getRootNode() !== this ? this.#host : null; }
  [RETARGET](target) { return target.getRootNode() === this ? this.#host : target; }
  get host() { return this.#host; }
  get mode() { return this.#mode; }
  get activeElement() { return seenFrom(page.focused, this); }
  get innerHTML() { return markup().innerMarkup(this); }
  set innerHTML(text) { this.replaceChildren(parse(this, text)); }
  get adoptedStyleSheets() { return this.#sheets; }
  set adoptedStyleSheets(sheets) { this.#sheets = [...sheets]; }
}

module.exports = {
  Element: finish(Element, PARENT_NODE, CHILD_NODE, BY_NAME), ShadowRoot: finish(ShadowRoot), Naming, viewOf, seenFrom,
};
