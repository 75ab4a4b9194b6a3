// Where elements are, as far as their own styles say in pixels: blocks stack, and positioned ones stand apart.
// This is no layout. It only tells the observers and the pointer what has moved, and says when it is guessing.
'use strict';
const { tree, ELEMENT, TEXT } = require('dom/node');
const { isHidden, above } = require('dom/focus');
const { page, SHADOW } = require('dom/page');

/** The guess for any run of text and inline elements: one line of the default font. */
const LINE = 18;
/** The body's margin (HTML, "Rendering"). */
const MARGIN = 8;
const PLAIN_BLOCK = /^(html|body|div|section|article|main|header|footer|nav|aside|form|address|hgroup|search)$/;
const SPACED_BLOCK =
  /^(p|h[1-6]|ul|ol|li|dl|dt|dd|pre|blockquote|figure|fieldset|details|summary|hr|table|t(head|body|foot|r))$/;
const SIZED_INLINE = /^(button|input|select|textarea|img|canvas|video|svg)$/;
const UNDERSTOOD = /^(width|height|top|left|right|bottom|inset|position|display|margin-top)$/;
const MOVES_BOXES =
  /^(margin|padding|border(?!.*(color|radius))|m(in|ax)-|flex|grid|float|transform$|translate|scale|aspect|column)/;

/**
 * @typedef {object} Shape what does not depend on where the element is
 * @property {number} height @property {boolean} isExact @property {boolean} isApart @property {boolean} isInline
 * @property {boolean} isPlain whether it has no style that is not understood
 * @property {Map<Element, [number, boolean]>} [offsets] each child's distance from its top, and whether that is exact
 */
/** @type {WeakMap<Element, Shape>} */
const shapes = new WeakMap();
page.onChange = (node) => {
  for (let element = node.nodeType === ELEMENT ? node : (node.host ?? above(node)); element; element = above(element)) {
    shapes.delete(element);
  }
};

const styleOf = (element, name) =>
  (element.getAttribute('style')?.includes(name) && element.style?.getPropertyValue(name)) || '';

/**
 * A declared length, or `undefined`.
 * @param {Element} element @param {string} name @param {number} [whole] for shares
 */
function length(element, name, whole) {
  const text = styleOf(element, name) || (/^(top|left|right|bottom)$/.test(name) ? styleOf(element, 'inset') : '');
  const [, number, unit] = /^(-?[\d.]+)(px|vh|vw|%)$/.exec(text) ?? [];
  const scale = { vh: globalThis.innerHeight / 100, vw: globalThis.innerWidth / 100, '%': whole / 100 }[unit] ?? 1;
  return Number.isNaN(number * scale) ? undefined : number * scale;
}

/** What a positioned element declares of its extent along one axis. */
function extent(element, [size, from, to], whole) {
  const [start, end] = [length(element, from, whole), length(element, to, whole)];
  return length(element, size, whole) ?? (start === undefined || end === undefined ? undefined : whole - start - end);
}

/** Stacks its children. @param {Element} element @returns {{height: number, isExact: boolean, offsets: Map}} */
function stack(element) {
  const offsets = new Map();
  let [height, line, isExact] = [0, 0, !element[SHADOW]];
  for (const child of [element[SHADOW], element].flatMap((parent) => (parent ? tree.childrenOf(parent) : []))) {
    const shape = child.nodeType === ELEMENT && !isHidden(child) ? shapeOf(child) : undefined;
    if (shape?.isApart) offsets.set(child, [height + line, isExact]);
    else if (shape && !shape.isInline) {
      const top = height + line + (length(child, 'margin-top') ?? 0);
      offsets.set(child, [top, isExact && shape.isPlain]);
      [height, line, isExact] = [top + shape.height, 0, isExact && shape.isExact];
    } else if (shape || (child.nodeType === TEXT && /\S/.test(child.data))) {
      if (shape) offsets.set(child, [height, false]);
      [line, isExact] = [Math.max(line, shape?.height ?? LINE), false];
    }
  }
  return { height: height + line, isExact, offsets };
}

/** @param {Element} element that is shown @returns {Shape} */
function shapeOf(element) {
  if (shapes.has(element)) return shapes.get(element);
  const [display, name] = [styleOf(element, 'display'), element.localName];
  const isApart = /^(absolute|fixed)$/.test(styleOf(element, 'position'));
  const isBlock = display ? !display.startsWith('inline') : PLAIN_BLOCK.test(name) || SPACED_BLOCK.test(name);
  const takesSize = isBlock || isApart || display === 'inline-block' || SIZED_INLINE.test(name);
  const isOdd = (property) =>
    !UNDERSTOOD.test(property) && MOVES_BOXES.test(property) && !/^0(px)?$/.test(styleOf(element, property));
  const isPlain = PLAIN_BLOCK.test(name) && /^(block|)$/.test(display) &&
    !(element.hasAttribute('style') && [...element.style].some(isOdd));
  const declared = isApart
    ? extent(element, ['height', 'top', 'bottom'], globalThis.innerHeight)
    : length(element, 'height');
  const shape = { isApart, isInline: !isBlock && !isApart, isPlain, height: declared, isExact: isPlain };
  if (declared === undefined || !takesSize) {
    Object.assign(shape, stack(element));
    shape.isExact &&= isPlain && /^(auto|)$/.test(styleOf(element, 'height'));
    if (SIZED_INLINE.test(name)) shape.height ||= LINE;
  }
  return shapes.set(element, shape).get(element);
}

/** @param {Element} element */
function isShown(element) {
  let step = element;
  while (step && !isHidden(step)) step = above(step);
  return element.isConnected && !step;
}

/** @typedef {{width: number, height: number, isWidthExact: boolean, isHeightExact: boolean}} Size */
/** @param {Element} element @returns {Size} */
function sizeOf(element) {
  if (!isShown(element)) return { width: 0, height: 0, isWidthExact: true, isHeightExact: true };
  const { height, isExact, isPlain, isApart, isInline } = shapeOf(element);
  const outer =
    above(element) && !isApart ? sizeOf(above(element)) : { width: globalThis.innerWidth, isWidthExact: true };
  const declared = isApart
    ? extent(element, ['width', 'left', 'right'], outer.width)
    : length(element, 'width', outer.width);
  const fills = !isApart && !isInline && /^(auto|)$/.test(styleOf(element, 'width'));
  // Text is guessed to be as wide as it is long, so that a change to it shows.
  const width =
    declared ?? (fills ? outer.width - (element.localName === 'body' ? 2 * MARGIN : 0) : element.textContent.length);
  const isInherited = outer.isWidthExact && (isApart || !above(element) || shapeOf(above(element)).isPlain);
  const isWidthExact =
    isPlain && (/px$/.test(styleOf(element, 'width')) || ((fills || declared !== undefined) && isInherited));
  return { width, height, isWidthExact: isWidthExact && !page.hasSheets, isHeightExact: isExact && !page.hasSheets };
}

/** From the corner of the window. @param {Element} element that is shown @returns {{left, top, isExact}} */
function placeOf(element) {
  const parent = above(element);
  if (!parent) return { left: 0, top: 0, isExact: !page.hasSheets };
  const [{ isApart, isPlain, height }, position, around] = [
    shapeOf(element),
    styleOf(element, 'position'),
    placeOf(parent),
  ];
  const [offset, isOffsetExact] = (shapeOf(parent).offsets ??= stack(parent).offsets).get(element);
  const margin = element.localName === 'body' ? MARGIN : 0;
  const flowing = { left: around.left + margin, top: around.top + offset + margin };
  let block = position === 'absolute' ? parent : null;
  while (block && /^(static|)$/.test(styleOf(block, 'position'))) block = above(block);
  const base = !isApart ? flowing : block ? placeOf(block) : { left: 0, top: 0 };
  const [left, top, bottom] = ['left', 'top', 'bottom'].map((side) => (position ? length(element, side) : undefined));
  const fromBottom = isApart && bottom !== undefined ? globalThis.innerHeight - bottom - height : flowing.top;
  return {
    left: left === undefined ? flowing.left : base.left + left,
    top: top === undefined ? fromBottom : base.top + top,
    isExact: isApart && top !== undefined && !block ? isPlain && !page.hasSheets : around.isExact && isOffsetExact,
  };
}

/** The last element that declares a height and covers the point, if any does. @param {number} x @param {number} y */
function elementAt(x, y) {
  const covers = (element) => {
    if (!/height|inset|bottom/.test(element.getAttribute('style')) || !isShown(element)) return false;
    const { left, top } = placeOf(element);
    if (x < left || y < top || styleOf(element, 'pointer-events') === 'none') return false;
    const { width, height } = sizeOf(element);
    return x < left + width && y < top + height;
  };
  const found = tree.elementsIn(page.document.body, covers);
  const topmost = found.findLast((element) => shapeOf(element).isApart);
  return found.findLast((element) => !topmost || topmost.contains(element));
}

/** HTML, "rendered text collection steps", without tables and preformatted text. @param {Element} root */
function shownText(root) {
  // \v stands for a line break that a block asks for, and \r for a <br>.
  const textOf = (node) => {
    if (node.nodeType !== ELEMENT) return node.nodeType === TEXT ? node.data.replace(/[ \t\r\n]+/g, ' ') : '';
    if (isHidden(node) || node.localName === 'br') return isHidden(node) ? '' : '\r';
    const edge = node.localName === 'p' ? '\v\v' : shapeOf(node).isInline ? '' : '\v';
    return (edge && ` ${edge} `) + tree.childrenOf(node).map(textOf).join('') + (edge && ` ${edge} `);
  };
  if (!isShown(root) || /^(pre|textarea)$/.test(root.localName)) return root.textContent;
  const text = textOf(root).replace(/^[ \v]+|[ \v]+$/g, '').replace(/ *\r */g, '\n');
  return text.replace(/[ \v]+/g, (gap) => (gap.includes('\v\v') ? '\n\n' : gap.includes('\v') ? '\n' : ' '));
}

module.exports = { shownText, sizeOf, placeOf, isShown, elementAt, styleOf };
