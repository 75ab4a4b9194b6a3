// What the parts of the DOM know in common about the one page, and the methods by which they tell each other.
'use strict';

const page = {
  /** @type {Document} */
  document: null,
  /** Makes an element that is not yet a custom one. @type {(namespace: ?string, name: string) => Element} */
  make: null,
  /** Building the empty page asks for no frame. */
  isBuilt: false,
  /** @type {?Element} */
  focused: null,
  /** The elements under the pointer, innermost first. @type {Element[]} */
  hovered: [],
  /** Rises when an element is added or removed anywhere, or an attribute that lists go by changes. */
  version: 0,
  /** The connected elements with each id. @type {Map<string, Set<Element>>} */
  ids: new Map(),
  /** Whether any element declares where or how high it is, and whether a style sheet may overrule that. */
  hasBoxes: false,
  hasSheets: false,
  /** What custom elements add, once one is defined. @type {?import('./custom').Reactions} */
  custom: null,
  /** Told of each node that changes while it is connected. @type {((node: Node) => void) | undefined} */
  onChange: undefined,
};

module.exports = {
  page,
  HTML: 'http://www.w3.org/1999/xhtml',
  SVG: 'http://www.w3.org/2000/svg',
  MATHML: 'http://www.w3.org/1998/Math/MathML',
  /** `(isConnected)`: it has entered or left the document. */
  CONNECTED: Symbol('connected'),
  /** `(added, removed)`: its children, or the text of one, have changed. */
  CHILDREN_CHANGED: Symbol('childrenChanged'),
  /** `(name, value, oldValue)` */
  ATTRIBUTE_CHANGED: Symbol('attributeChanged'),
  /** `(isDeep)`: gives a copy without its children. */
  COPY: Symbol('copy'),
  /** An element's shadow root, even if that is closed. */
  SHADOW: Symbol('shadow'),
  /** `(event)`: begins the default action of a click, if it has one, and gives `(isPrevented)` to finish it. */
  ACTIVATE: Symbol('activate'),
  /** `(text)`: its style was changed through `style`. */
  RESTYLE: Symbol('restyle'),
  /** `()`: it is about to lose the focus. */
  BLURRING: Symbol('blurring'),
};
