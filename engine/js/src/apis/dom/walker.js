// `TreeWalker`, forwards only, which is how templates find their parts (DOM, "Traversal").
'use strict';
const { finish } = require('dom/interfaces');

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];

class TreeWalker {
  /** @param {Node} root @param {number} [whatToShow] @param {?NodeFilter} [filter] */
  constructor(root, whatToShow = 0xffffffff, filter = null) {
    for (const [name, value] of Object.entries({ root, whatToShow, filter, currentNode: root })) {
      Object.defineProperty(this, name, { value, writable: name === 'currentNode' });
    }
  }

  #judge(node) {
    if (!(this.whatToShow & (1 << (node.nodeType - 1)))) return SKIP;
    return this.filter ? Number(this.filter.acceptNode ? this.filter.acceptNode(node) : this.filter(node)) : ACCEPT;
  }

  nextNode() {
    for (let [node, verdict] = [this.currentNode, ACCEPT]; ; ) {
      let next = verdict === REJECT ? null : node.firstChild;
      for (; !next && node && node !== this.root; node = node.parentNode) next = node.nextSibling;
      if (!next) return null;
      verdict = this.#judge((node = next));
      if (verdict === ACCEPT) return (this.currentNode = node);
    }
  }
}

module.exports = { TreeWalker: finish(TreeWalker) };
