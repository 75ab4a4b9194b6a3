// The elements of HTML and SVG that do more than hold attributes, apart from forms.
'use strict';
const host = require('host');
const { unmodelled } = require('errors');
const { setHandler } = require('event-target');
const { finish } = require('dom/interfaces');
const { tree } = require('dom/node');
const { DocumentFragment } = require('dom/family');
const { Element, Naming, viewOf } = require('dom/element');
const { FOCUS, isFocusable, moveFocus } = require('dom/focus');
const { page, HTML, CONNECTED, CHILDREN_CHANGED, ATTRIBUTE_CHANGED, COPY, ACTIVATE } = require('dom/page');

const MOTION = /\b(transition|animation)(-duration|-name)?\s*:(?!\s*none)/;
const BOXES = /(^|[\s;])(height|inset|bottom)\s*:/;
const clicking = new Set();
const noteCause = (kind, scope) => require('browser/unsent').noteCause(kind, scope);

/** HTML, "autofocus candidates": the first that can takes the focus in the next frame. @param {Element} element */
function autofocus(element) {
  host.requestFrame(host.site(), () => {
    if (page.focused || autofocus.isDone || !isFocusable(element)) return;
    autofocus.isDone = true;
    moveFocus(element);
  });
}

/** What elements of HTML, SVG and MathML share. */
const STYLED = {
  get style() { return viewOf(this, 'style', ({ CSSStyleDeclaration }) => new CSSStyleDeclaration(this)); },
  set style(text) { this.style.cssText = text; },
  get dataset() { return viewOf(this, 'dataset', ({ datasetOf }) => datasetOf(this)); },

  [ATTRIBUTE_CHANGED](name, value) {
    if (name === 'style') {
      page.hasBoxes ||= BOXES.test(value);
      if (MOTION.test(value)) noteCause('motion', globalThis);
    } else if (name.startsWith('on') && name in this) {
      // HTML, "getting the current value of the event handler": the element and the document are in scope.
      const run = (event) => Function('event', `with (document) with (this) {${value}\n}`).call(this, event);
      setHandler(this, name.slice('on'.length), value === null ? null : run);
    }
  },
};

class HTMLElement extends Element {
  /** @param {Naming} naming */
  constructor(naming) {
    if (!(naming instanceof Naming) && page.custom) return page.custom.construct(new.target);
    super(naming);
  }

  [CONNECTED](isConnected) {
    super[CONNECTED](isConnected);
    if (isConnected && this.hasAttribute('autofocus')) autofocus(this);
    if (isConnected && this.localName === 'iframe') unmodelled('<iframe>');
    if (isConnected && this.localName === 'link' && this.hasAttribute('href')) {
      page.hasSheets ||= this.rel === 'stylesheet';
      noteCause('loading', this);
    }
  }

  /** A summary opens and closes its details. */
  [ACTIVATE]() {
    const details = this.localName === 'summary' && this.parentNode?.localName === 'details' ? this.parentNode : null;
    return details && ((isPrevented) => isPrevented || details.toggleAttribute('open'));
  }

  get innerText() { return this.isConnected ? require('dom/layout').shownText(this) : this.textContent; }

  set innerText(text) {
    const lines = `${text === null ? '' : text}`.split(/\r\n?|\n/);
    this.replaceChildren(...lines.flatMap((line, at) => [at && page.make(HTML, 'br'), line]).filter(Boolean));
  }

  click() {
    if (clicking.has(this) || require('dom/selectors').isDisabled(this)) return;
    const options = { bubbles: true, cancelable: true, composed: true, view: globalThis, pointerId: -1 };
    clicking.add(this);
    try {
      this.dispatchEvent(new (require('dom/events').eventNamed('PointerEvent'))('click', options));
    } finally {
      clicking.delete(this);
    }
  }
}
finish(HTMLElement, STYLED, FOCUS);

const TEXT = {
  get text() { return this.textContent; },
  set text(text) { this.textContent = text; },
};

const REL_LIST = { get relList() { return viewOf(this, 'rel', ({ DOMTokenList }) => new DOMTokenList(this, 'rel')); } };

const ADDRESS = Object.defineProperties({}, Object.fromEntries(
  'origin protocol host hostname port pathname search hash'.split(' ').map((part) => [part, {
    get() { return this.href && new (require('url').URL)(this.href)[part]; },
    set(value) { this.href = Object.assign(new (require('url').URL)(this.href), { [part]: value }); },
    configurable: true,
  }]),
));

/** Images and media are never fetched. */
const LOADS = {
  [ATTRIBUTE_CHANGED](name, value) {
    STYLED[ATTRIBUTE_CHANGED].call(this, name, value);
    if (value && (name === 'src' || name === 'srcset')) noteCause('loading', this);
  },
};

/** @param {Element} script */
function refuseToRun(script) {
  const isCode = /^(|module|(text|application)\/(java|ecma)script)$/i.test(script.type);
  if (isCode && script.isConnected && runnable.has(script) && (script.src || script.textContent))
    unmodelled('<script>');
}
/** The scripts that `createElement` made. One from `innerHTML` does not run in a real page either. */
const runnable = new WeakSet();

/** @param {string} text */
function noteSheet(text) {
  page.hasSheets = true;
  if (MOTION.test(text)) noteCause('motion', globalThis);
}

/** @type {WeakMap<Element, DocumentFragment>} */
const contents = new WeakMap();
/** The state of each details element before its first change that has not been told of. */
const toggling = new WeakMap();
const rowsIn = (selector) => ({
  get rows() {
    return viewOf(this, 'rows', () => require('dom/lists').collection(() => [...this.querySelectorAll(selector)]));
  },
});

/** The members of each interface, as mixins. @type {Record<string, object[]>} */
const MEMBERS = {
  SVGElement: [STYLED, FOCUS, {
    get className() {
      const get = () => this.getAttribute('class') ?? '';
      const set = (text) => this.setAttribute('class', text);
      return Object.defineProperties({}, { baseVal: { get, set }, animVal: { get } });
    },
  }],
  MathMLElement: [STYLED, FOCUS],
  HTMLImageElement: [LOADS],
  HTMLMediaElement: [LOADS],
  HTMLLinkElement: [REL_LIST],
  HTMLTitleElement: [TEXT],
  HTMLTableElement: [rowsIn(':scope > tr, :scope > * > tr')],
  HTMLTableSectionElement: [rowsIn(':scope > tr')],
  HTMLTableRowElement: [{ get cells() { return this.children; } }],
  HTMLAnchorElement: [TEXT, REL_LIST, ADDRESS, {
    toString() { return this.href; },
    [ACTIVATE]() {
      return (
        this.hasAttribute('href') && ((isPrevented) => isPrevented || require('browser/location').navigate(this.href))
      );
    },
  }],
  HTMLScriptElement: [TEXT, {
    [CHILDREN_CHANGED]() { refuseToRun(this); },
    [ATTRIBUTE_CHANGED]() { refuseToRun(this); },
    [CONNECTED](isConnected) {
      Element.prototype[CONNECTED].call(this, isConnected);
      refuseToRun(this);
    },
  }],
  HTMLStyleElement: [{
    [CHILDREN_CHANGED](added) { noteSheet((added.length ? added : [this]).map((node) => node.textContent).join('')); },
  }],
  HTMLTemplateElement: [{
    get content() { return contents.get(this) ?? contents.set(this, new DocumentFragment()).get(this); },
    [COPY](isDeep) {
      const copy = Element.prototype[COPY].call(this);
      if (isDeep) contents.set(copy, this.content.cloneNode(true));
      return copy;
    },
  }],
  HTMLSlotElement: [{
    assignedNodes() {
      return tree.childrenOf(this.getRootNode().host ?? this).filter((node) => node.assignedSlot === this);
    },
    assignedElements() { return this.assignedNodes().filter((node) => node instanceof Element); },
  }],
  HTMLDetailsElement: [{
    [ATTRIBUTE_CHANGED](name, value, old) {
      STYLED[ATTRIBUTE_CHANGED].call(this, name, value);
      if (name !== 'open' || (value === null) === (old === null) || toggling.has(this)) return;
      toggling.set(this, old === null ? 'closed' : 'open');
      host.queueTask('dom', host.site(), () => {
        const states = { oldState: toggling.get(this), newState: this.open ? 'open' : 'closed' };
        toggling.delete(this);
        require('event-target').onEmptyStack(() => require('dom/events').emit(this, 'ToggleEvent', 'toggle', states));
      });
    },
  }],
};

module.exports = { HTMLElement, MEMBERS, STYLED, runnable, noteSheet };
