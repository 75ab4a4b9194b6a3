// What parents and children have in common, and the nodes that are no elements (DOM, "Mixin ParentNode" and on).
'use strict';
const { finish, fail } = require('dom/interfaces');
const { fixedList, collection } = require('dom/lists');
const { noteMutation } = require('dom/mutations');
const { Node, tree, ELEMENT, TEXT, COMMENT, FRAGMENT } = require('dom/node');
const { page, COPY, CHILDREN_CHANGED, SHADOW } = require('dom/page');

const asNodes = (items) => items.map((item) => (item instanceof Node ? item : new Text(`${item}`)));

/** @param {?Node} node @param {'nextSibling' | 'previousSibling'} step @param {(node: Node) => boolean} [test] */
function seek(node, step, test = (each) => each.nodeType === ELEMENT) {
  while (node && !test(node)) node = node[step];
  return node;
}

/** The elements with this id, in order. @param {Node} root @param {string} id @returns {Element[]} */
function withId(root, id) {
  const known = root.isConnected && [...(page.ids.get(id) ?? [])];
  if (!known || known.length > 1) return tree.elementsIn(root, (element) => element.getAttribute('id') === id, 1);
  return known.filter((element) => element !== root && root.contains(element));
}

/** @param {Node} root @param {string} selector @param {number} [most] */
function select(root, selector, most) {
  if (most === 1 && /^#[a-z_][\w-]*$/i.test(selector)) return withId(root, selector.slice(1));
  return tree.elementsIn(root, require('dom/selectors').matcher(selector, root), most);
}

const PARENT_NODE = {
  get children() { return tree.elementList(this); },
  get childElementCount() { return tree.elementCount(this); },
  get firstElementChild() { return seek(this.firstChild, 'nextSibling'); },
  get lastElementChild() { return seek(this.lastChild, 'previousSibling'); },
  append(...items) { tree.splice(this, asNodes(items), null, []); },
  prepend(...items) { insertAround(this, items, this.firstChild); },
  querySelector(selector) { return select(this, selector, 1)[0] ?? null; },
  querySelectorAll(selector) { return fixedList(select(this, selector)); },

  replaceChildren(...items) {
    const nodes = asNodes(items);
    for (const node of nodes) if (node.parentNode === this) this.removeChild(node);
    tree.splice(this, nodes, null, tree.childrenOf(this));
  },
};

/** Inserts before the first node from `next` on that is not itself moved. */
function insertAround(parent, items, next, removed = []) {
  const moved = new Set(items);
  if (parent) tree.splice(parent, asNodes(items), seek(next, 'nextSibling', (node) => !moved.has(node)), removed);
}

const CHILD_NODE = {
  get nextElementSibling() { return seek(this.nextSibling, 'nextSibling'); },
  get previousElementSibling() { return seek(this.previousSibling, 'previousSibling'); },
  before(...items) { insertAround(this.parentNode, items, this); },
  after(...items) { insertAround(this.parentNode, items, this.nextSibling); },
  replaceWith(...items) { insertAround(this.parentNode, items, this.nextSibling, [this]); },
  remove() { if (this.parentNode) tree.splice(this.parentNode, [], null, [this]); },

  get assignedSlot() {
    const [shadow, name] = [this.parentNode?.[SHADOW], this.slot ?? ''];
    return (shadow && tree.elementsIn(shadow, (slot) => slot.localName === 'slot' && slot.name === name, 1)[0]) ?? null;
  },
};

const BY_ID = { getElementById(id) { return withId(this, `${id}`)[0] ?? null; } };

/** A live list for each question, so that asking in a loop searches once. @type {WeakMap<Node, Map<string, object>>} */
const answers = new WeakMap();

/** @param {Node} root @param {string} question @param {(element: Element) => boolean} test @param {Function} [Kind] */
function search(root, question, test, Kind) {
  if (!answers.has(root)) answers.set(root, new Map());
  const known = answers.get(root);
  if (!known.has(question)) known.set(question, collection(() => tree.elementsIn(root, test), Kind));
  return known.get(question);
}

const BY_NAME = {
  getElementsByTagName(tag) {
    const test = (element) => tag === '*' || element.localName === tag || element.tagName === `${tag}`.toUpperCase();
    return search(this, `tag ${tag}`, test);
  },

  getElementsByClassName(given) {
    const names = `${given}`.match(/\S+/g);
    return search(this, `class ${given}`, (element) => !!names?.every((name) => element.classList.contains(name)));
  },
};

class CharacterData extends Node {
  #data;

  /** @param {number} type @param {unknown} data */
  constructor(type, data) {
    super(type);
    this.#data = `${data}`;
  }

  [COPY]() { return new this.constructor(this.#data); }
  get length() { return this.#data.length; }
  get data() { return this.#data; }
  get nodeValue() { return this.#data; }
  get textContent() { return this.#data; }
  set nodeValue(data) { this.data = data ?? ''; }
  set textContent(data) { this.data = data ?? ''; }

  set data(data) {
    const oldValue = this.#data;
    this.#data = data === null ? '' : `${data}`;
    noteMutation('characterData', this, { oldValue });
    this.parentNode?.[CHILDREN_CHANGED]?.([], []);
  }

  substringData(offset, count) {
    if (offset > this.length) fail('IndexSizeError', `The offset ${offset} is greater than the node's length.`);
    return this.#data.slice(offset, offset + count);
  }

  replaceData(offset, count, data) {
    this.substringData(offset, count);
    this.data = this.#data.slice(0, offset) + data + this.#data.slice(offset + count);
  }

  appendData(data) { this.data += data; }
  insertData(offset, data) { this.replaceData(offset, 0, data); }
  deleteData(offset, count) { this.replaceData(offset, count, ''); }
}
finish(CharacterData, CHILD_NODE);

class Text extends CharacterData {
  constructor(data = '') { super(TEXT, data); }
  get nodeName() { return '#text'; }

  get wholeText() {
    const isFirst = (node) => node.previousSibling?.nodeType !== TEXT;
    let text = '';
    for (let node = seek(this, 'previousSibling', isFirst); node?.nodeType === TEXT; node = node.nextSibling) {
      text += node.data;
    }
    return text;
  }

  splitText(offset) {
    const rest = new Text(this.substringData(offset, Infinity));
    this.data = this.data.slice(0, offset);
    this.after(rest);
    return rest;
  }
}

class Comment extends CharacterData {
  constructor(data = '') { super(COMMENT, data); }
  get nodeName() { return '#comment'; }
}

class DocumentFragment extends Node {
  constructor() { super(FRAGMENT); }
  [COPY]() { return new DocumentFragment(); }
  get nodeName() { return '#document-fragment'; }
}

module.exports = {
  CharacterData,
  Text: finish(Text),
  Comment: finish(Comment),
  DocumentFragment: finish(DocumentFragment, PARENT_NODE, BY_ID),
  PARENT_NODE, CHILD_NODE, BY_ID, BY_NAME, search,
};
