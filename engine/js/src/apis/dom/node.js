// The tree (DOM, "Nodes"). Children are linked both ways, so that no step along them or change to them goes through
// all.
'use strict';
const { EventTarget, PARENT, LISTENERS_CHANGED, BEFORE_DISPATCH } = require('event-target');
const { noteListener } = require('browser/input');
const { finish, fail } = require('dom/interfaces');
const { NodeList, HTMLCollection, liveList } = require('dom/lists');
const { noteMutation } = require('dom/mutations');
const { page, CONNECTED, CHILDREN_CHANGED, COPY, SHADOW, ACTIVATE } = require('dom/page');

const [ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT] = [1, 3, 8, 9, 11];
const NONE = Object.freeze([]);
/**
 * What the other parts of the DOM may do to a node.
 * @type {{splice: (parent: Node, nodes: Node[], next: ?Node, removed: Node[]) => void,
 *   childrenOf: (node: Node) => Node[], elementsIn: (root: Node, test?: Function, most?: number) => Element[],
 *   elementList: (node: Node) => HTMLCollection, elementCount: (node: Node) => number}}
 */
const tree = {};

class Node extends EventTarget {
  #type;
  #parent = null;
  #first = null;
  #last = null;
  #previous = null;
  #next = null;
  #count = 0;
  #elementCount = 0;
  #isConnected;
  /** Its two live lists, each with the child that was last asked for by its index. */
  #lists = null;

  /** @param {number} type */
  constructor(type) {
    if (typeof type !== 'number') throw new TypeError('Illegal constructor');
    super();
    this.#type = type;
    this.#isConnected = type === DOCUMENT;
  }

  [Symbol.for('loopsim.clone')]() {}
  [PARENT]() { return (this.#parent?.[SHADOW] && this.assignedSlot) || this.#parent; }
  [LISTENERS_CHANGED](type, count, first) { noteListener(type, count, first, this); }

  /** DOM, "activation target". @param {Event} event @param {EventTarget[]} path */
  [BEFORE_DISPATCH](event, path) {
    if (event.type !== 'click' || event.button === undefined) return undefined;
    let conclude;
    for (let at = 0; at < (event.bubbles ? path.length : 1) && !conclude; at++) conclude = path[at][ACTIVATE]?.(event);
    return conclude;
  }

  get nodeType() { return this.#type; }
  get nodeValue() { return null; }
  set nodeValue(_) {}
  get ownerDocument() { return this.#type === DOCUMENT ? null : page.document; }
  get baseURI() { return page.document.URL; }
  get isConnected() { return this.#isConnected; }
  get parentNode() { return this.#parent; }
  get parentElement() { return this.#parent?.#type === ELEMENT ? this.#parent : null; }
  get firstChild() { return this.#first; }
  get lastChild() { return this.#last; }
  get previousSibling() { return this.#previous; }
  get nextSibling() { return this.#next; }
  get childNodes() { return this.#list(NodeList); }
  hasChildNodes() { return this.#count > 0; }
  isSameNode(other) { return other === this; }

  get textContent() {
    let text = '';
    for (let node = this.#first; node; node = node.#following(this)) if (node.#type === TEXT) text += node.data;
    return text;
  }

  set textContent(given) {
    const text = `${given ?? ''}`;
    this.#splice(text ? [page.document.createTextNode(text)] : NONE, null, tree.childrenOf(this));
  }

  /** The next node within `root`, in the order of the document. @param {Node} root */
  #following(root) {
    if (this.#first) return this.#first;
    for (let node = this; node !== root; node = node.#parent) if (node.#next) return node.#next;
    return null;
  }

  /** @param {Function} Kind */
  #list(Kind) {
    const isAll = Kind === NodeList;
    const own = ((this.#lists ??= [{}, {}])[isAll ? 0 : 1]);
    const count = () => (isAll ? this.#count : this.#elementCount);
    const at = (index) => {
      if (index >= count()) return undefined;
      const isNearStart = index < count() / 2;
      if (!own.child || Math.abs(own.index - index) > (isNearStart ? index : count() - index)) {
        own.child = null;
        own.index = isNearStart ? -1 : count();
      }
      while (own.index !== index) {
        const step = own.index < index ? 1 : -1;
        if (step > 0) own.child = own.child ? own.child.#next : this.#first;
        else own.child = own.child ? own.child.#previous : this.#last;
        if (isAll || own.child.#type === ELEMENT) own.index += step;
      }
      return own.child;
    };
    return (own.list ??= liveList(Kind, { count, at }));
  }

  getRootNode(options) {
    let root = this;
    while (root.#parent) root = root.#parent;
    return options?.composed && root.#type === FRAGMENT && root.host ? root.host.getRootNode(options) : root;
  }

  contains(other) {
    let node = other;
    while (node && node !== this) node = node.#parent;
    return !!node;
  }

  compareDocumentPosition(other) {
    const [mine, theirs] = [this, other].map((from) => {
      const line = [];
      for (let node = from; node; node = node.#parent) line.push(node);
      return line;
    });
    if (other === this) return 0;
    if (mine.at(-1) !== theirs.at(-1)) return 1 + 32 + 4;
    while (mine.length && mine.at(-1) === theirs.at(-1)) [mine, theirs].forEach((line) => line.pop());
    if (!mine.length || !theirs.length) return mine.length ? 8 + 2 : 16 + 4;
    // Both ways at once, which takes as many steps as they are apart.
    let [ahead, behind] = [mine.at(-1), mine.at(-1)];
    while (ahead && behind && ahead !== theirs.at(-1) && behind !== theirs.at(-1)) {
      [ahead, behind] = [ahead.#next, behind.#previous];
    }
    return ahead === theirs.at(-1) || (!behind && behind !== theirs.at(-1)) ? 4 : 2;
  }

  cloneNode(isDeep = false) {
    const copy = this[COPY](isDeep);
    if (isDeep && this.#first) copy.#splice(tree.childrenOf(this).map((child) => child.cloneNode(true)), null, NONE);
    return copy;
  }

  normalize() {
    for (const child of tree.childrenOf(this)) {
      const joins = child.#type === TEXT && child.#previous?.#type === TEXT;
      if (joins) child.#previous.data += child.data;
      if (joins || (child.#type === TEXT && !child.data)) this.removeChild(child);
      else child.normalize();
    }
  }

  appendChild(node) { return this.#splice([node], null, NONE), node; }
  insertBefore(node, next) { return this.#splice([node], next ?? null, NONE), node; }
  removeChild(node) { return this.#splice(NONE, null, [node]), node; }
  replaceChild(node, old) { return this.#splice([node], old?.nextSibling, [old]), old; }

  /** @param {Node[]} nodes @param {?Node} next @param {Node[]} removed */
  #check(nodes, next, removed) {
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      if (node !== Object(node) || !(#type in node)) throw new TypeError("Parameter 1 is not of type 'Node'.");
      if (this.#type === TEXT || this.#type === COMMENT || node.#type === DOCUMENT) {
        fail('HierarchyRequestError', 'This node type does not support this method.');
      }
      if (node === this || (node.#first && node.contains(this))) {
        fail('HierarchyRequestError', 'The new child element contains the parent.');
      }
    }
    for (let at = 0; at < removed.length; at++) {
      if (!(removed[at] instanceof Node)) throw new TypeError("Parameter 1 is not of type 'Node'.");
      if (removed[at].#parent !== this) fail('NotFoundError', 'The node to be removed is not a child of this node.');
    }
    if (next && next.parentNode !== this) {
      fail('NotFoundError', 'The node before which the new node is to be inserted is not a child of this node.');
    }
  }

  /** Puts `nodes` before `next`, in place of `removed`, as one mutation. @type {typeof this.#check} */
  #splice(nodes, next, removed) {
    this.#check(nodes, next, removed);
    // Chromium blurs a node while it is still in its place (recorded).
    if (page.focused && this.#isConnected && removed.some((node) => node.contains(page.focused))) {
      page.focused.blur();
      this.#check(nodes, next, removed);
    }
    const added = [];
    // The same node may be given twice, and then has its last place.
    for (const node of nodes.length > 1 ? [...new Set(nodes.toReversed())].reverse() : nodes) {
      const moved = node.#type === FRAGMENT ? tree.childrenOf(node) : [node];
      if (node === next) next = node.#next;
      if (moved[0]?.#parent && !(moved[0].#parent === this && removed.length && removed.includes(node))) {
        moved[0].#parent.#splice(NONE, null, moved);
      }
      for (let at = 0; at < moved.length; at++) added.push(moved[at]);
    }
    if (added.length + removed.length === 0) return;
    const previous = removed.length ? removed[0].#previous : next ? next.#previous : this.#last;
    const after = removed.length ? removed.at(-1).#next : next;
    for (let at = 0; at < removed.length; at++) this.#unlink(removed[at]);
    for (let at = 0; at < added.length; at++) this.#link(added[at], next);
    if (this.#lists) this.#lists[0].child = this.#lists[1].child = null;
    noteMutation('childList', this, { added, removed, previous, next: after });
    if (this.#isConnected) Node.#announce(removed, false);
    this[CHILDREN_CHANGED]?.(added, removed);
    if (this.#isConnected) Node.#announce(added, true);
  }

  /** @param {Node} child @param {?Node} next */
  #link(child, next) {
    const previous = next ? next.#previous : this.#last;
    child.#parent = this;
    this.#join(previous, child);
    this.#join(child, next);
    this.#tally(child, 1);
  }

  /** @param {Node} child */
  #unlink(child) {
    this.#join(child.#previous, child.#next);
    child.#parent = child.#previous = child.#next = null;
    this.#tally(child, -1);
  }

  /** @param {?Node} previous @param {?Node} next */
  #join(previous, next) {
    if (previous) previous.#next = next;
    else this.#first = next;
    if (next) next.#previous = previous;
    else this.#last = previous;
  }

  /** @param {Node} child @param {1 | -1} change */
  #tally(child, change) {
    this.#count += change;
    if (child.#type !== ELEMENT) return;
    this.#elementCount += change;
    page.version += 1;
  }

  /** Marks whole subtrees, and only then tells their elements, which may run scripts. @param {Node[]} roots */
  static #announce(roots, isConnected) {
    const elements = [];
    const mark = (root) => {
      for (let node = root; node; node = node.#following(root)) {
        node.#isConnected = isConnected;
        if (node.#type !== ELEMENT) continue;
        elements.push(node);
        if (node[SHADOW]) mark(node[SHADOW]);
      }
    };
    roots.forEach(mark);
    for (let at = 0; at < elements.length; at++) elements[at][CONNECTED](isConnected);
  }

  static {
    tree.splice = (parent, nodes, next, removed) => parent.#splice(nodes, next, removed);
    tree.adopt = (shadow, host) => void (shadow.#isConnected = host.#isConnected);
    tree.elementList = (node) => node.#list(HTMLCollection);
    tree.elementCount = (node) => node.#elementCount;
    tree.childrenOf = (node) => {
      const children = [];
      for (let child = node.#first; child; child = child.#next) children.push(child);
      return children;
    };
    tree.elementsIn = (root, test, most = Infinity) => {
      const found = [];
      for (let node = root.#first; node && found.length < most; node = node.#following(root)) {
        if (node.#type === ELEMENT && (!test || test(node))) found.push(node);
      }
      return found;
    };
  }
}

module.exports = { Node: finish(Node), tree, ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT };
