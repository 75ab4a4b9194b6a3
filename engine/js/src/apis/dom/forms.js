// Forms, labels, and what all controls share: checking, submitting and resetting (HTML, "Forms").
'use strict';
const { unmodelled } = require('errors');
const { emit } = require('dom/events');
const { HTMLCollection, NodeList, collection, fixedList } = require('dom/lists');
const { tree } = require('dom/node');
const { viewOf } = require('dom/element');
const { HTMLElement } = require('dom/html');
const { isDisabled } = require('dom/selectors');
const { ACTIVATE, CONNECTED } = require('dom/page');

/** `()`: a control goes back to its defaults. */
const RESET = Symbol('reset');
const isButton = (control) => /^(submit|image|reset|button)$/.test(control.type);
const isLabelable = (element) =>
  /^(button|input|select|textarea)$/.test(element?.localName) && element.type !== 'hidden';

/** What a control holds beyond its attributes. @param {Element} control @returns {Record<string, any>} */
const stateOf = (control) => states.get(control) ?? states.set(control, {}).get(control);
const states = new WeakMap();

/** HTML, "Constraint validation". Lengths, which count only for what a user has typed, are not checked. */
function validityOf(control) {
  const { type, value, pattern, min, max, required } = control;
  const isChosen = () =>
    type === 'radio'
      ? tree.elementsIn(
          control.form ?? control.getRootNode(),
          (other) => other.name === control.name && other.checked,
          1,
        )[0]
      : control.checked;
  const isRanged = value !== '' && /^(number|date|month|week|time|datetime-local)$/.test(type);
  const exceeds = (low, high) => !!low && !!high && (type === 'number' ? Number(low) > Number(high) : low > high);
  const steps = (value - (min || control.getAttribute('value') || 0)) / (Number(control.step) || 1);
  const faults = {
    valueMissing: !!required && (/^(checkbox|radio)$/.test(type) ? !isChosen() : value === ''),
    typeMismatch:
      value !== '' && (type === 'email' ? !/^[^\s@]+@[\w.-]+$/.test(value) : type === 'url' && !/^\w+:/.test(value)),
    patternMismatch: !!value && !!pattern && !new RegExp(`^(?:${pattern})$`, 'v').test(value),
    rangeUnderflow: isRanged && exceeds(min, value),
    rangeOverflow: isRanged && exceeds(value, max),
    customError: !!stateOf(control).customError,
    stepMismatch: isRanged && type === 'number' && control.step !== 'any' && Math.abs(steps - Math.round(steps)) > 1e-7,
    tooLong: false, tooShort: false, badInput: false,
  };
  return { ...faults, valid: !Object.values(faults).includes(true) };
}

/** Tells each invalid control, and may focus the first. @param {Element[]} controls @param {boolean} reports */
function validate(controls, reports) {
  const invalid = controls.filter((control) => control.willValidate && !control.validity.valid);
  const unhandled = invalid.filter((control) => emit(control, 'Event', 'invalid', { cancelable: true }));
  if (reports) unhandled[0]?.focus();
  return invalid.length === 0;
}

const CONTROL = {
  /** A form has each of its controls under that control's name. */
  [CONNECTED](isConnected) {
    HTMLElement.prototype[CONNECTED].call(this, isConnected);
    const { form } = this;
    for (const name of form ? [this.name, this.id] : []) {
      const get = () => form.elements.namedItem(name) ?? undefined;
      if (name && !(name in form)) Object.defineProperty(form, name, { get, configurable: true });
    }
  },

  get form() {
    const id = this.getAttribute('form');
    return id === null ? this.closest('form') : (this.getRootNode().getElementById?.(id) ?? null);
  },

  get labels() { return fixedList(tree.elementsIn(this.getRootNode(), (label) => label.control === this)); },
  get willValidate() { return !isDisabled(this) && !this.readOnly && !/^(hidden|reset|button)$/.test(this.type); },
  get validity() { return validityOf(this); },
  get validationMessage() {
    return stateOf(this).customError || (this.validity.valid ? '' : unmodelled('validationMessage'));
  },
  setCustomValidity(message) { stateOf(this).customError = `${message}`; },
  checkValidity() { return validate([this], false); },
  reportValidity() { return validate([this], true); },
};

/** @param {HTMLFormElement} form @param {?Element} submitter */
function submit(form, submitter) {
  if (!form.isConnected || !(form.noValidate || submitter?.formNoValidate || form.reportValidity())) return;
  if (emit(form, 'SubmitEvent', 'submit', { bubbles: true, cancelable: true, submitter })) form.submit();
}

/** HTML, "constructing the entry list". @param {HTMLFormElement} form @returns {[string, string][]} */
function entriesOf(form, submitter) {
  const counts = (control) => control.name && !isDisabled(control) && (!isButton(control) || control === submitter) &&
    (control.checked || !/^(checkbox|radio|fieldset|output)$/.test(control.type));
  const valuesOf = (control) => [...(control.selectedOptions ?? [control])].map(({ value }) => [control.name, value]);
  return [...form.elements].filter(counts).flatMap(valuesOf);
}

/** The controls that share a name. Its value is that of the checked radio button. */
class RadioNodeList extends NodeList {
  get [Symbol.toStringTag]() { return 'RadioNodeList'; }
  get value() { return [...this].find((each) => each.type === 'radio' && each.checked)?.value ?? ''; }

  set value(value) {
    const chosen = [...this].find((each) => each.type === 'radio' && each.value === `${value}`);
    if (chosen) chosen.checked = true;
  }
}

class HTMLFormControlsCollection extends HTMLCollection {
  get [Symbol.toStringTag]() { return 'HTMLFormControlsCollection'; }

  namedItem(name) {
    const find = () => [...this].filter((each) => name && (each.id === name || each.getAttribute('name') === name));
    const found = find();
    return found.length > 1 ? collection(find, RadioNodeList) : (found[0] ?? null);
  }
}

const FORM = {
  get elements() {
    const find = () => tree.elementsIn(this.getRootNode(), (element) =>
      /^(button|fieldset|input|output|select|textarea)$/.test(element.localName) && element.form === this);
    return viewOf(this, 'elements', () => collection(find, HTMLFormControlsCollection));
  },

  get length() { return this.elements.length; },
  checkValidity() { return validate([...this.elements], false); },
  reportValidity() { return validate([...this.elements], true); },
  requestSubmit(submitter = null) { submit(this, submitter); },
  submit() { unmodelled('leaving the page by submitting a `<form>`'); },

  reset() {
    if (!emit(this, 'Event', 'reset', { bubbles: true, cancelable: true })) return;
    for (const control of this.elements) control[RESET]?.();
  },
};

/** A form lists these too, but neither checks nor sends them. @param {string} type */
const passive = (type) => ({ get type() { return type; }, get willValidate() { return false; } });

const OUTPUT = {
  get value() { return this.textContent; },

  set value(text) {
    stateOf(this).initial ??= this.textContent;
    this.textContent = text;
  },

  [RESET]() { this.textContent = stateOf(this).initial ?? this.textContent; },
};

const LABEL = {
  get control() {
    const control = this.htmlFor
      ? this.getRootNode().getElementById?.(this.htmlFor)
      : tree.elementsIn(this, isLabelable, 1)[0];
    return isLabelable(control) ? control : null;
  },

  get form() { return this.control?.form ?? null; },

  /** The control is focused and clicked in turn (recorded). */
  [ACTIVATE]({ isTrusted }) {
    return (isPrevented) => {
      const { control } = this;
      if (isPrevented || !control || isDisabled(control)) return;
      control.focus();
      if (!isTrusted) control.click();
      else
        emit(control, 'PointerEvent', 'click', { bubbles: true, cancelable: true, composed: true, view: globalThis });
    };
  },
};

module.exports = {
  MEMBERS: {
    HTMLFormElement: [FORM],
    HTMLLabelElement: [LABEL],
    HTMLFieldSetElement: [CONTROL, passive('fieldset')],
    HTMLOutputElement: [CONTROL, passive('output'), OUTPUT],
  },
  RadioNodeList,
  HTMLFormControlsCollection,
  CONTROL,
  RESET,
  stateOf,
  submit,
  entriesOf,
};
