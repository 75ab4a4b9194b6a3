// CSS selectors (Selectors Level 4), compiled to functions.
'use strict';
const { unmodelled } = require('errors');
const { fail } = require('dom/interfaces');
const { page, HTML } = require('dom/page');

/** @typedef {(element: Element, scope: Node) => boolean} Test */
const NAME = String.raw`(?:\\[\da-f]{1,6}\s?|\\.|[\w\u0080-\uffff-])+`;
const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const PATTERNS = Object.fromEntries(Object.entries({
  tag: String.raw`(\*|(?!\d)${NAME})`,
  marked: String.raw`([#.])(?!\d)(${NAME})`,
  attribute: String.raw`\[\s*(${NAME})\s*(?:([~|^$*]?=)\s*(${QUOTED}|(?!\d)${NAME})\s*(i)?\s*)?\]`,
  pseudo: String.raw`:(:?${NAME})(\()?`,
  step: String.raw`\s*(odd|even|([+-]?\d*)n\s*(?:([+-])\s*(\d+))?|[+-]?\d+)\s*`,
  combinator: String.raw`\s*([>+~])\s*|\s+(?![\s,)]|$)`,
  space: String.raw`\s*`,
  comma: String.raw`\s*,`,
  close: String.raw`\s*\)`,
  end: String.raw`\s*$`,
}).map(([name, pattern]) => [name, new RegExp(pattern, 'iy')]));

const unescaped = (text) => text.replace(/\\([\da-f]{1,6})\s?|\\(.)/gi,
  (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16)));
const hasWord = (text, word) => text.includes(word) && text.split(/\s+/).includes(word);

const COMPARISONS = {
  '=': (text, wanted) => text === wanted,
  '~=': hasWord,
  '|=': (text, wanted) => text === wanted || text.startsWith(`${wanted}-`),
  '^=': (text, wanted) => !!wanted && text.startsWith(wanted),
  '$=': (text, wanted) => !!wanted && text.endsWith(wanted),
  '*=': (text, wanted) => !!wanted && text.includes(wanted),
};

const isControl = (element) => /^(button|input|select|textarea|option|optgroup|fieldset)$/.test(element.localName);
const isDisabled = (element) =>
  isControl(element) && (element.hasAttribute('disabled') || !!element.parentElement?.closest('fieldset[disabled]'));
const isLink = (element) => /^(a|area)$/.test(element.localName) && element.hasAttribute('href');

/** The places of each parent's children, counted once for a whole search. @type {Map<Node, Map<Element, object>>} */
let places = new Map();
let placesVersion = -1;

/** Its number among its siblings, from 1. @param {Element} element @param {boolean} fromEnd @param {boolean} ofType */
function placeOf(element, fromEnd, ofType) {
  if (placesVersion !== page.version) [places, placesVersion] = [new Map(), page.version];
  const parent = element.parentNode;
  if (!parent) return 1;
  if (!places.has(parent)) {
    const [own, totals] = [new Map(), new Map()];
    const count = (kind) => totals.set(kind, (totals.get(kind) ?? 0) + 1).get(kind);
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
      own.set(child, { any: count('*'), alike: count(child.localName), totals });
    }
    places.set(parent, own);
  }
  const { any, alike, totals } = places.get(parent).get(element);
  const place = ofType ? alike : any;
  return fromEnd ? totals.get(ofType ? element.localName : '*') + 1 - place : place;
}

/** @type {Record<string, Test>} */
const STATES = {
  root: (element) => element === page.document.documentElement,
  scope: (element, scope) => element === (scope.documentElement ?? scope),
  empty: (element) => !element.firstElementChild && !element.textContent,
  'first-child': (element) => !element.previousElementSibling,
  'last-child': (element) => !element.nextElementSibling,
  'only-child': (element) => !element.previousElementSibling && !element.nextElementSibling,
  'first-of-type': (element) => placeOf(element, false, true) === 1,
  'last-of-type': (element) => placeOf(element, true, true) === 1,
  'only-of-type': (element) => placeOf(element, false, true) + placeOf(element, true, true) === 2,
  focus: (element) => element === page.focused,
  'focus-within': (element) => element.contains(page.focused),
  hover: (element) => page.hovered.includes(element),
  checked: (element) => (element.localName === 'option' ? element.selected : element.checked === true),
  disabled: isDisabled,
  enabled: (element) => isControl(element) && !isDisabled(element),
  required: (element) => element.required === true,
  link: isLink,
  'any-link': isLink,
};

/** Each gives whether an element that stands so to this one passes `test`. */
const COMBINATORS = {
  '>': (element, test, scope) => !!element.parentElement && test(element.parentElement, scope),
  '+': (element, test, scope) => !!element.previousElementSibling && test(element.previousElementSibling, scope),
  ' ': (element, test, scope) => anyAlong('parentElement', element, test, scope),
  '~': (element, test, scope) => anyAlong('previousElementSibling', element, test, scope),
};

function anyAlong(step, from, test, scope) {
  let element = from[step];
  while (element && !test(element, scope)) element = element[step];
  return !!element;
}

class Parser {
  #text;
  #at = 0;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  #take(name) {
    PATTERNS[name].lastIndex = this.#at;
    const found = PATTERNS[name].exec(this.#text);
    this.#at += found?.[0].length ?? 0;
    return found;
  }

  #need(found) { return found || fail('SyntaxError', `'${this.#text}' is not a valid selector.`); }

  /** @param {'end' | 'close'} ending @param {boolean} [isRelative] to the scope, as in `:has` @returns {Test} */
  list(ending, isRelative = false) {
    const tests = [];
    do tests.push(this.#complex(isRelative));
    while (this.#take('comma'));
    this.#need(this.#take(ending));
    return tests.length === 1 ? tests[0] : (element, scope) => tests.some((test) => test(element, scope));
  }

  #complex(isRelative) {
    this.#take('space');
    let test = isRelative ? STATES.scope : this.#compound();
    for (let found = this.#take('combinator') ?? (isRelative && []); found; found = this.#take('combinator')) {
      const [earlier, own, related] = [test, this.#compound(), COMBINATORS[found[1] ?? ' ']];
      test = (element, scope) => own(element, scope) && related(element, earlier, scope);
    }
    return test;
  }

  #compound() {
    const tag = this.#take('tag')?.[1];
    const [exact, lower] = [unescaped(tag ?? ''), unescaped(tag ?? '').toLowerCase()];
    let test =
      tag && ((element) => tag === '*' || element.localName === (element.namespaceURI === HTML ? lower : exact));
    for (let next = this.#simple(); next; next = this.#simple()) {
      const [earlier, own] = [test, next];
      test = earlier ? (element, scope) => earlier(element, scope) && own(element, scope) : own;
    }
    return this.#need(test);
  }

  /** @returns {Test | undefined} */
  #simple() {
    const having = (name, compare, wanted, fold = String) => (element) => {
      const text = element.getAttribute(name);
      return text !== null && (!compare || COMPARISONS[compare](fold(text), fold(wanted)));
    };
    let found = this.#take('marked');
    if (found)
      return found[1] === '#' ? having('id', '=', unescaped(found[2])) : having('class', '~=', unescaped(found[2]));
    if ((found = this.#take('attribute'))) {
      const [, name, compare, value = '', ignoresCase] = found;
      const fold = ignoresCase || name === 'type' ? (text) => text.toLowerCase() : String;
      return having(unescaped(name), compare, unescaped(/^["']/.test(value) ? value.slice(1, -1) : value), fold);
    }
    found = this.#take('pseudo');
    return found ? this.#pseudo(found[1].toLowerCase(), !!found[2]) : undefined;
  }

  #pseudo(name, takesArgument) {
    if (!takesArgument && Object.hasOwn(STATES, name)) return STATES[name];
    if (takesArgument && /^(is|where|not|has)$/.test(name)) {
      const test = this.list('close', name === 'has');
      if (name !== 'has') return (element, scope) => test(element, scope) !== (name === 'not');
      const { elementsIn } = require('dom/node').tree;
      const reachesSiblings = /:has\(\s*[+~]/.test(this.#text);
      return (element) =>
        elementsIn((reachesSiblings && element.parentNode) || element, (other) => test(other, element), 1).length > 0;
    }
    const nth = takesArgument && /^nth-(last-)?(child|of-type)$/.exec(name);
    if (!nth) unmodelled(`the selector \`:${name}\``);
    const [, whole, factor, sign = '', shift = 0] = this.#need(this.#take('step'));
    if (!this.#take('close')) unmodelled(`the selector \`${this.#text}\``);
    const [every, from] =
      { odd: [2, 1], even: [2, 0] }[whole] ??
      (factor === undefined
        ? [0, Number(whole)]
        : [Number(/\d/.test(factor) ? factor : `${factor}1`), Number(sign + shift)]);
    return (element) => {
      const distance = placeOf(element, !!nth[1], nth[2] !== 'child') - from;
      return distance === 0 || (distance % every === 0 && distance / every > 0);
    };
  }
}

/** @type {Map<string, Test>} */
const compiled = new Map();

/** @param {string} selector @param {Node} scope @returns {(element: Element) => boolean} */
function matcher(selector, scope) {
  if (!compiled.has(selector)) compiled.set(selector, new Parser(`${selector}`).list('end'));
  const test = compiled.get(selector);
  return (element) => test(element, scope);
}

module.exports = { matcher, isDisabled };
