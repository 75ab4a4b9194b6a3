// The class of each element, made when the first is.
'use strict';
const { finish, defineOnDemand, byIndex, wordsOf, shapes } = require('dom/interfaces');
const { Element, Naming } = require('dom/element');
const { HTMLElement, MEMBERS } = require('dom/html');
const { HTML, SVG, MATHML } = require('dom/page');

const IN_FORMS = /^HTML(Input|TextArea|Button|Select|Option|Form|Label|FieldSet|Output)Element$/;
/** @type {Map<string, Function>} */
const classes = new Map(Object.entries({ Element, HTMLElement }));
/** By namespace and name. @type {Map<?string, Map<string, {naming: Naming, Class: Function}>>} */
const kinds = new Map();

/** @param {string} name of an interface in shapes.js @returns {typeof Element} */
function elementClass(name) {
  if (!classes.has(name)) {
    const { [name]: Class } = { [name]: class extends elementClass(shapes[name].parent) {} };
    const members = IN_FORMS.test(name) ? require('dom/controls').MEMBERS : MEMBERS;
    classes.set(name, finish(Class, ...(members[name] ?? [])));
    if (/^HTML(Select|Form)Element$/.test(name)) defineOnDemand(Class, byIndex);
  }
  return classes.get(name);
}

/** @param {Naming} naming @returns {string} */
function interfaceOf({ namespace, localName }) {
  const family = { [HTML]: 'HTML', [SVG]: 'SVG' }[namespace];
  if (!family) return namespace === MATHML ? 'MathMLElement' : 'Element';
  if (family === 'HTML' && localName.includes('-')) return 'HTMLElement';
  const having = (tag) => Object.keys(shapes).find((name) =>
    name.startsWith(family) && shapes[name].tags?.includes(tag) && wordsOf(shapes[name].tags).includes(tag));
  return having(localName) ?? having('unknown');
}

/** @type {typeof import('./page').page.make} */
function make(namespace, name) {
  const known = kinds.get(namespace) ?? kinds.set(namespace, new Map()).get(namespace);
  if (!known.has(name)) {
    const naming = new Naming(namespace, name);
    known.set(name, { naming, Class: elementClass(interfaceOf(naming)) });
  }
  const { naming, Class } = known.get(name);
  return new Class(naming);
}

module.exports = { elementClass, make };
