// The document. The DOM holds a tree and sends events; it is never styled or drawn.
'use strict';
const host = require('host');
const { unmodelled } = require('errors');
const { Event, CustomEvent, PARENT, fire } = require('event-target');
const { finish, shapes } = require('dom/interfaces');
const { NodeList } = require('dom/lists');
const { Node, DOCUMENT } = require('dom/node');
const { Text, Comment, DocumentFragment, PARENT_NODE, BY_ID, BY_NAME, search } = require('dom/family');
const { seenFrom } = require('dom/element');
const { runnable } = require('dom/html');
const { make } = require('dom/classes');
const { page, HTML } = require('dom/page');

const childNamed = (parent, name) => [...(parent?.children ?? [])].find((child) => child.localName === name) ?? null;

class Document extends Node {
  #sheets = [];

  constructor() {
    if (page.document) unmodelled('new Document');
    super(DOCUMENT);
  }

  [PARENT](event) { return event.type === 'load' ? null : globalThis; }
  get nodeName() { return '#document'; }
  get textContent() { return null; }
  get defaultView() { return globalThis; }
  get location() { return require('browser/location').location; }
  get URL() { return this.location.href; }
  get documentURI() { return this.URL; }
  get readyState() { return require('browser/loading').state.readyState; }
  get hidden() { return !host.isVisible(); }
  get visibilityState() { return this.hidden ? 'hidden' : 'visible'; }
  get documentElement() { return this.firstElementChild; }
  get head() { return this.#part('head'); }
  get body() { return this.#part('body'); }
  get activeElement() { return seenFrom(page.focused, this) ?? this.body; }
  get forms() { return this.getElementsByTagName('form'); }
  get adoptedStyleSheets() { return this.#sheets; }
  set adoptedStyleSheets(sheets) { this.#sheets = [...sheets]; }
  get title() { return childNamed(this.head, 'title')?.text.trim() ?? ''; }
  set title(text) { (childNamed(this.head, 'title') ?? this.head.appendChild(make(HTML, 'title'))).text = text; }
  hasFocus() { return !this.hidden; }

  #part(name) {
    let part = this.firstElementChild?.firstChild;
    while (part && part.localName !== name) part = part.nextSibling;
    return part ?? null;
  }

  createElement(tag) { return this.createElementNS(HTML, `${tag}`.toLowerCase()); }
  createTextNode(text) { return new Text(`${text}`); }
  createComment(text) { return new Comment(`${text}`); }
  createDocumentFragment() { return new DocumentFragment(); }
  createTreeWalker(...given) { return new (require('dom/walker').TreeWalker)(...given); }
  adoptNode(node) { return node.parentNode?.removeChild(node) ?? node; }
  getElementsByName(name) {
    return search(this, `name ${name}`, (each) => each.getAttribute('name') === name, NodeList);
  }

  createElementNS(namespace, name) {
    const element = make(namespace || null, `${name}`);
    if (name === 'script') runnable.add(element);
    page.custom?.upgradeAll(element);
    return element;
  }

  importNode(node, isDeep) {
    const copy = node.cloneNode(isDeep);
    page.custom?.upgradeAll(copy);
    return copy;
  }

  createEvent(kind) {
    const name = kind === 'HTMLEvents' ? 'Event' : kind.replace(/s$/, '');
    const Kind =
      { Event, CustomEvent }[name] ?? (/Event$/.test(name) && shapes[name] && require('dom/events').eventNamed(name));
    return Kind ? new Kind('') : unmodelled(`createEvent('${kind}')`);
  }
}
finish(Document, PARENT_NODE, BY_ID, BY_NAME);
const HTMLDocument = finish(class HTMLDocument extends Document {});

const document = new HTMLDocument();
Object.assign(page, { document, make });
document.appendChild(make(HTML, 'html')).append(make(HTML, 'head'), make(HTML, 'body'));
page.isBuilt = true;
host.hooks.elementWithId = (id) => (page.ids.has(id) ? document.getElementById(id) ?? undefined : undefined);

/** @param {boolean} visible */
function setVisible(visible) {
  if (host.setVisible(visible))
    host.queueTask('dom', host.site(), () => fire(document, new Event('visibilitychange', { bubbles: true }), true));
}

module.exports = { document, Document, HTMLDocument, setVisible };
