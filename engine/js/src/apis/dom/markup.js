// Reading and writing HTML (HTML, "Parsing HTML fragments"). Of broken markup, only what templates rely on is mended.
'use strict';
const { unmodelled } = require('errors');
const { tree, ELEMENT, TEXT, COMMENT } = require('dom/node');
const { Text, Comment, DocumentFragment } = require('dom/family');
const { HTML, SVG, MATHML } = require('dom/page');

const anyOf = (names) => new Set(names.split(/\s+/));
const VOID = anyOf('area base br col embed hr img input link meta source track wbr');
const RAW = anyOf('script style xmp iframe noembed noframes noscript');
const ENDS_PARAGRAPH =
  anyOf(`address article aside blockquote details dialog div dl dd dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre search section summary table ul`);
const FORMATTING = anyOf('a b big code em font i nobr s small strike strong tt u');
/** An open element is not looked for beyond these. */
const BOUNDS = anyOf('table td th caption template object button');
/** The open elements that each tag ends, and those that shield them. */
const ENDS = {
  li: ['li', 'ul ol menu'], dd: ['dd dt', 'dl'], dt: ['dd dt', 'dl'], option: ['option', 'select'],
  optgroup: ['optgroup option', 'select'], rt: ['rt rp', 'ruby'], rp: ['rt rp', 'ruby'], button: ['button', 'table'],
};
/** The parents that each part of a table may have. The first is supplied if it is missing. */
const TABLE_PARENTS = {
  __proto__: null, caption: ['table'], colgroup: ['table'], tbody: ['table'], thead: ['table'], tfoot: ['table'],
  col: ['colgroup'], tr: ['tbody', 'thead', 'tfoot'], td: ['tr'], th: ['tr'],
};
const HOLDS_ONLY_PARTS = anyOf('table tbody thead tfoot tr');
/** SVG's names with capitals, by their lower case. */
const CAPITALS = new Map(`clipPath foreignObject linearGradient radialGradient textPath viewBox preserveAspectRatio
  gradientUnits gradientTransform patternUnits pathLength markerWidth markerHeight refX refY stdDeviation attributeName`
  .split(/\s+/).map((name) => [name.toLowerCase(), name]));
const ENTITIES = {
  __proto__: null, amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0', copy: '©', reg: '®', trade: '™',
  hellip: '…', mdash: '—', ndash: '–', lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', laquo: '«', raquo: '»',
  times: '×', divide: '÷', middot: '·', bull: '•', deg: '°', plusmn: '±', euro: '€', pound: '£', yen: '¥', cent: '¢',
  sect: '§', para: '¶', larr: '←', rarr: '→', uarr: '↑', darr: '↓', hearts: '♥', check: '✓', minus: '−', eacute: 'é',
};
const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };

const TOKEN = /<!--(?:-?>|([^]*?)(?:-->|$))|<(?:!|(?=\?))([^>]*)>?|<(\/?)([a-z][^\s/>]*)|([^][^<]*)/iy;
const ATTRIBUTE = /[\s/]*(?:(>|$)|([^][^\s/>=]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?)/y;

/** @param {string} text @returns {string} */
const decoded = (text) => text.replace(/&(?:#x([\da-f]+);?|#(\d+);?|(\w+);|(amp|lt|gt|quot|nbsp)(?![\w=]))/gi,
  (whole, hex, decimal, name, bare) => (name || bare
    ? ENTITIES[name ?? bare] ?? unmodelled(`the character reference \`${whole}\``)
    : String.fromCodePoint(Math.min(hex ? parseInt(hex, 16) : Number(decimal), 0x10ffff) || 0xfffd)));

/** A template's children are those of its content. @param {Node} node @returns {Node} */
const inside = (node) => (node.localName === 'template' && node.namespaceURI === HTML ? node.content : node);

class Builder {
  fragment = new DocumentFragment();
  /** The open elements. The first stands for the context, and is never closed. */
  #open;
  #make;

  /** @param {Element} context @param {(namespace: string, name: string) => Element} make */
  constructor({ localName = 'div', namespaceURI = HTML }, make) {
    this.#open = [{ name: localName, namespace: namespaceURI, holder: this.fragment }];
    this.#make = make;
  }

  get current() { return this.#open.at(-1); }

  /**
   * Where the innermost of `names` is open, or 0.
   * @param {string[]} names @param {(name: string) => boolean} isBound
   */
  #find(names, isBound) {
    let at = this.#open.length - 1;
    while (at > 0 && !names.includes(this.#open[at].name)) at = isBound(this.#open[at].name) ? 0 : at - 1;
    return at;
  }

  #close(names, isBound = (name) => BOUNDS.has(name)) {
    const at = this.#find(names, isBound);
    if (at) this.#open.length = at;
    return at > 0;
  }

  /** @param {string} text */
  text(text) {
    const { name, holder } = this.current;
    if (HOLDS_ONLY_PARTS.has(name) && /\S/.test(text)) unmodelled(`markup with text directly in a \`<${name}>\``);
    if (holder.lastChild?.nodeType === TEXT) holder.lastChild.data += text;
    else if (text) holder.appendChild(new Text(text));
  }

  /**
   * Closes and supplies what a part of a table needs.
   * @param {string} name @returns {boolean} whether it has a place
   */
  #prepareTable(name) {
    const parents = TABLE_PARENTS[name];
    const fits = (open) => open.name === 'template' || parents.includes(open.name);
    const at = this.#open.findLastIndex((open) => fits(open) || open.name === 'table');
    if (at >= 0 && fits(this.#open[at])) this.#open.length = at + 1;
    else if (parents[0] === 'table' || !this.start(parents[0])) return false;
    return true;
  }

  /** @param {string} name in lower case @returns {Element | undefined} */
  start(name) {
    const { name: parent, namespace: around } = this.current;
    const namespace =
      { svg: SVG, math: MATHML }[name] ?? (/^(foreignobject|desc|title)$/i.test(parent) ? HTML : around);
    if (namespace === HTML) {
      if (/^(html|head|body)$/.test(name) || (TABLE_PARENTS[name] && !this.#prepareTable(name))) return undefined;
      const [ended, shields] = Object.hasOwn(ENDS, name) ? ENDS[name].map((names) => names.split(' ')) : [];
      while (ended && this.#close(ended, (open) => BOUNDS.has(open) || shields.includes(open)));
      if (ENDS_PARAGRAPH.has(name)) this.#close(['p']);
      if (HOLDS_ONLY_PARTS.has(parent) && !TABLE_PARENTS[name] && !/^(script|style|template)$/.test(name)) {
        unmodelled(`markup with a \`<${name}>\` directly in a \`<${parent}>\``);
      }
    }
    const element = this.#make(namespace, (namespace === SVG && CAPITALS.get(name)) || name);
    this.#open.push({ name, namespace, holder: inside(element), element });
    this.#open.at(-2).holder.appendChild(element);
    return element;
  }

  /** @param {string} name in lower case */
  end(name) {
    const isBound = (open) =>
      name !== 'template' &&
      (name === 'table' || TABLE_PARENTS[name] ? /^(table|template)$/.test(open) : BOUNDS.has(open));
    const at = this.#find([name], isBound);
    if (at && FORMATTING.has(name) && at < this.#open.length - 1) unmodelled(`markup with a misnested \`</${name}>\``);
    if (at) this.#open.length = at;
    else if (name === 'p' || name === 'br') this.start(name) && this.#open.pop();
  }
}

/**
 * @param {string} given @param {Element | ShadowRoot} context
 * @param {(namespace: string, name: string) => Element} make @returns {DocumentFragment}
 */
function parse(given, context, make) {
  const [source, builder] = [given.replace(/\r\n?/g, '\n'), new Builder(context, make)];
  let at = 0;
  const take = (pattern) => {
    pattern.lastIndex = at;
    const found = pattern.exec(source);
    at = pattern.lastIndex;
    return found;
  };
  while (at < source.length) {
    const { name: open, namespace } = builder.current;
    if (namespace === HTML && (RAW.has(open) || open === 'textarea' || open === 'title')) {
      const [text] = take(new RegExp(`[^]*?(?=</${open}[\\s/>]|$)`, 'iy'));
      builder.text(RAW.has(open) ? text : decoded(text));
      if (at === source.length) break;
    }
    const [, comment, bogus, slash, tag, text] = take(TOKEN);
    if (text) builder.text(decoded(text));
    if (!text && !tag && !/^doctype/i.test(bogus)) builder.current.holder.appendChild(new Comment(comment ?? bogus));
    if (!tag) continue;
    const name = tag.toLowerCase();
    const element = slash ? builder.end(name) : builder.start(name);
    let found;
    while ((found = take(ATTRIBUTE))[2]) {
      const key = (element?.namespaceURI === SVG && CAPITALS.get(found[2].toLowerCase())) || found[2].toLowerCase();
      if (element && !element.hasAttribute(key))
        element.setAttribute(key, decoded(found[3] ?? found[4] ?? found[5] ?? ''));
    }
    if (element && (element.namespaceURI === HTML ? VOID.has(name) : found[0].endsWith('/>'))) builder.end(name);
    if (element && /^(pre|textarea)$/.test(name) && source[at] === '\n') at += 1;
  }
  return builder.fragment;
}

/** @param {Node} node @returns {string} */
const innerMarkup = (node) => tree.childrenOf(inside(node)).map(outerMarkup).join('');

/** @param {Node} node @returns {string} */
function outerMarkup(node) {
  const escaped = (text, pattern) => text.replace(pattern, (character) => ESCAPES[character]);
  if (node.nodeType === COMMENT) return `<!--${node.data}-->`;
  if (node.nodeType !== ELEMENT)
    return RAW.has(node.parentNode?.localName) ? node.data : escaped(node.data, /[&<>\u00a0]/g);
  const name = node.namespaceURI === HTML ? node.localName : node.tagName;
  const pair = (key) => ` ${key}="${escaped(node.getAttribute(key), /[&<>"\u00a0]/g)}"`;
  const start = `<${name}${node.getAttributeNames().map(pair).join('')}>`;
  return VOID.has(name) ? start : `${start}${innerMarkup(node)}</${name}>`;
}

module.exports = { parse, innerMarkup, outerMarkup, inside };
