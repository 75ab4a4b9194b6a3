// The state of inputs, text areas and selects (HTML, "Forms"). Each export lists the mixins of one interface.
'use strict';
const host = require('host');
const { unmodelled } = require('errors');
const { emit } = require('dom/events');
const { collection, fixedList } = require('dom/lists');
const { tree } = require('dom/node');
const { Element, viewOf } = require('dom/element');
const { STYLED } = require('dom/html');
const { CONTROL, RESET, submit, stateOf } = require('dom/forms');
const { page, ACTIVATE, ATTRIBUTE_CHANGED, BLURRING, COPY } = require('dom/page');

const TYPES = new Set(`hidden search tel url email password date month week time datetime-local number range color
  checkbox radio file submit image reset button`.split(/\s+/));
const HAS_CURSOR = /^(text|textarea|search|tel|url|password)$/;
const KEEPS_VALUE_IN_ATTRIBUTE = /^(hidden|checkbox|radio|submit|image|reset|button)$/;
const NUMBER = /^-?(\d+|\d*\.\d+)(e[+-]?\d+)?$/i;
const DAY = '\\d{4,}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])';
const TIME = '([01]\\d|2[0-3])(:[0-5]\\d){1,2}(\\.\\d{1,3})?';
const MOMENTS = {
  date: DAY, time: TIME, 'datetime-local': `${DAY}T${TIME}`, month: '\\d{4,}-\\d\\d', week: '\\d{4,}-W\\d\\d',
};

/** Changes what a control shows. @param {Element} control @param {object} changes */
function show(control, changes) {
  Object.assign(stateOf(control), changes);
  if (control.isConnected) host.invalidate();
}

/** @param {Element} control */
function tellOfChange(control) {
  emit(control, 'Event', 'input', { bubbles: true, composed: true });
  emit(control, 'Event', 'change', { bubbles: true });
}

/** HTML, "value sanitization algorithm". @param {Element} control @param {string} text */
function sanitized(control, text) {
  const bound = (name, initial) =>
    NUMBER.test(control.getAttribute(name)) ? Number(control.getAttribute(name)) : initial;
  switch (control.type) {
    case 'textarea': return text.replace(/\r\n?/g, '\n');
    case 'number': return NUMBER.test(text) ? text : '';
    case 'email': case 'url': return text.replace(/[\r\n]/g, '').trim();
    case 'date': case 'time': case 'datetime-local': case 'month': case 'week':
      return new RegExp(`^${MOMENTS[control.type]}$`).exec(text.replace(' ', 'T'))?.[0] ?? '';
    case 'color': return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : '#000000';
    case 'range': {
      const [least, most, step] = [bound('min', 0), bound('max', 100), bound('step', 1)];
      const value = Math.max(least, Math.min(most, NUMBER.test(text) ? Number(text) : (least + most) / 2));
      const stepped = Number((least + Math.round((value - least) / step) * step).toPrecision(15));
      return `${control.step === 'any' ? value : stepped}`;
    }
    default: return text.replace(/[\r\n]/g, '');
  }
}

const cursor = (end) => ({
  get() { return HAS_CURSOR.test(this.type) ? (stateOf(this).selection?.[end] ?? 0) : null; },
  set(at) { this.setSelectionRange(end ? this.selectionStart : at, end ? at : Math.max(at, this.selectionEnd)); },
  configurable: true,
});

const FIELD = Object.defineProperties({
  get value() {
    if (!KEEPS_VALUE_IN_ATTRIBUTE.test(this.type)) return sanitized(this, stateOf(this).value ?? this.defaultValue);
    return this.getAttribute('value') ?? (/^(checkbox|radio)$/.test(this.type) ? 'on' : '');
  },

  set value(given) {
    const [value, old] = [given === null ? '' : `${given}`, this.value];
    if (KEEPS_VALUE_IN_ATTRIBUTE.test(this.type)) this.setAttribute('value', value);
    else show(this, { value, ...(value !== old && { selection: [value.length, value.length] }) });
  },

  setSelectionRange(start, end) {
    const last = Math.min(end, this.value.length);
    show(this, { selection: [Math.min(start, last), last] });
    require('browser/unsent').noteCause('selection', globalThis);
  },

  select() { this.setSelectionRange(0, Infinity); },
  [RESET]() { show(this, { value: undefined, checked: undefined, selection: undefined }); },

  [COPY]() {
    const copy = Element.prototype[COPY].call(this);
    Object.assign(stateOf(copy), { value: stateOf(this).value, checked: stateOf(this).checked });
    return copy;
  },

  /** What the user has typed counts as a change once the field is left. */
  [BLURRING]() {
    const { beforeTyping = this.value } = stateOf(this);
    stateOf(this).beforeTyping = undefined;
    if (beforeTyping !== this.value) emit(this, 'Event', 'change', { bubbles: true });
  },
}, { selectionStart: cursor(0), selectionEnd: cursor(1) });

/** The user types at the end of a field. @param {Element} field @param {string} text */
function typeInto(field, text) {
  stateOf(field).beforeTyping ??= field.value;
  // A framework may watch the element's own `value`, which typing does not go through.
  Reflect.set(FIELD, 'value', field.value + text, field);
}

/** The checked radio buttons of each name. @type {Map<string, Set<Element>>} */
const checkedRadios = new Map();

/** Unchecks the rest of its group. @param {Element} input @returns {Element | undefined} the one that was checked */
function claimGroup(input) {
  if (input.type !== 'radio' || !input.name) return undefined;
  const known = checkedRadios.get(input.name) ?? checkedRadios.set(input.name, new Set()).get(input.name);
  const isRival = (other) => other !== input && other.name === input.name && other.form === input.form &&
    other.getRootNode() === input.getRootNode();
  const rivals = [...known].filter(isRival);
  const earlier = rivals.find((other) => other.checked);
  for (const other of rivals) if (known.delete(other)) show(other, { checked: false });
  known.add(input);
  return earlier;
}

/** @param {Element} input @param {boolean} checked */
function check(input, checked) {
  show(input, { checked });
  return checked ? claimGroup(input) : undefined;
}

/** What a button of this type does to its form. @param {Element} button */
function pressing(button) {
  return (isPrevented) => {
    if (isPrevented || !button.form?.isConnected) return;
    if (button.type === 'reset') button.form.reset();
    else if (button.type !== 'button') submit(button.form, button);
  };
}

const INPUT = {
  get type() {
    const type = this.getAttribute('type')?.toLowerCase();
    return TYPES.has(type) ? type : 'text';
  },

  set type(type) { this.setAttribute('type', type); },
  get checked() { return stateOf(this).checked ?? this.defaultChecked; },
  set checked(checked) { check(this, !!checked); },
  get files() { return this.type === 'file' ? fixedList([]) : null; },
  set files(_) { unmodelled('choosing a file'); },
  get indeterminate() { return !!stateOf(this).indeterminate; },
  set indeterminate(indeterminate) { show(this, { indeterminate }); },
  get valueAsNumber() {
    return /^(number|range)$/.test(this.type) ? parseFloat(this.value) : unmodelled('valueAsNumber');
  },
  set valueAsNumber(number) { this.value = number; },

  [ATTRIBUTE_CHANGED](name, value) {
    STYLED[ATTRIBUTE_CHANGED].call(this, name, value);
    if (/^(checked|name|type)$/.test(name) && this.checked) claimGroup(this);
  },

  [RESET]() {
    FIELD[RESET].call(this);
    if (this.checked) claimGroup(this);
  },

  /** HTML, "legacy-pre-activation behavior": listeners see the new state, and cancelling takes it back. */
  [ACTIVATE]() {
    const { type, checked, indeterminate } = this;
    if (/^(submit|image|reset)$/.test(type)) return pressing(this);
    if (type === 'file') return (isPrevented) => isPrevented || unmodelled('choosing a file');
    if (type !== 'checkbox' && type !== 'radio') return () => {};
    const earlier = check(this, type === 'radio' || !checked);
    show(this, { indeterminate: false });
    return (isPrevented) => {
      if (isPrevented) show(this, { checked, indeterminate });
      if (isPrevented && earlier) check(earlier, true);
      if (!isPrevented && this.isConnected && (type === 'checkbox' || !checked)) tellOfChange(this);
    };
  },
};

const TEXT_AREA = {
  get type() { return 'textarea'; },
  get defaultValue() { return this.textContent; },
  set defaultValue(text) { this.textContent = text; },
  get textLength() { return this.value.length; },
};

const BUTTON = {
  get type() { return /^(reset|button)$/.exec(this.getAttribute('type')?.toLowerCase())?.[0] ?? 'submit'; },
  set type(type) { this.setAttribute('type', type); },
  [ACTIVATE]() { return pressing(this); },
};

const selectOf = (option) => option.closest('select');
const isMarked = (option) => stateOf(option).selected ?? option.defaultSelected;
let choices = 0;

/** The selected option of a select that has only one: the last that was chosen, or else the first. */
function chosenIn(select) {
  const state = stateOf(select);
  const stamp = `${page.version} ${choices}`;
  if (state.stamp === stamp) return state.chosen;
  const options = [...select.options];
  const latest = (best, option) => ((stateOf(option).order ?? 0) >= (stateOf(best).order ?? 0) ? option : best);
  const marked = options.filter(isMarked);
  // A select that was cleared chooses again once its options change.
  const isCleared = state.clearedWith?.length === options.length &&
    state.clearedWith.every((old, at) => old === options[at]);
  const fallback = () => (isCleared || select.size > 1 ? undefined : options.find((option) => !option.disabled));
  return Object.assign(state, { stamp, chosen: marked.length ? marked.reduce(latest) : fallback() }).chosen;
}

const OPTION = {
  get text() { return this.textContent.trim().replace(/\s+/g, ' '); },
  set text(text) { this.textContent = text; },
  get value() { return this.getAttribute('value') ?? this.text; },
  set value(value) { this.setAttribute('value', value); },
  get label() { return this.getAttribute('label') ?? this.text; },
  set label(label) { this.setAttribute('label', label); },
  get index() { return Math.max(0, [...(selectOf(this)?.options ?? [])].indexOf(this)); },
  get selected() { return selectOf(this)?.multiple === false ? chosenIn(selectOf(this)) === this : isMarked(this); },
  set selected(selected) { show(this, { selected: !!selected, order: ++choices }); },

  [ATTRIBUTE_CHANGED](name, value) {
    STYLED[ATTRIBUTE_CHANGED].call(this, name, value);
    choices += 1;
  },
};

const SELECT = {
  get type() { return this.multiple ? 'select-multiple' : 'select-one'; },
  get length() { return this.options.length; },

  set length(length) {
    for (const option of [...this.options].slice(length)) option.remove();
    for (let count = this.length; count < length; count++) this.append(this.ownerDocument.createElement('option'));
  },

  get selectedOptions() { return collection(() => [...this.options].filter((option) => option.selected)); },
  get value() { return this.options[this.selectedIndex]?.value ?? ''; },
  set value(value) { this.selectedIndex = [...this.options].findIndex((option) => option.value === `${value}`); },
  get selectedIndex() { return [...this.options].findIndex((option) => option.selected); },
  item(index) { return this.options.item(index); },
  add(option, next) { this.insertBefore(option, typeof next === 'number' ? this.item(next) : next); },

  remove(index) {
    const node = index === undefined ? this : this.item(index);
    node?.parentNode?.removeChild(node);
  },

  get options() {
    const find = () => tree.elementsIn(this, (each) => each.localName === 'option');
    return viewOf(this, 'options', () => Object.defineProperties(collection(find), {
      selectedIndex: { get: () => this.selectedIndex, set: (index) => { this.selectedIndex = index; } },
      length: { get: () => this.length, set: (length) => { this.length = length; } },
      add: { value: (...given) => this.add(...given) },
      remove: { value: (index) => this.remove(index) },
    }));
  },

  set selectedIndex(index) {
    [...this.options].forEach((option, at) => (option.selected = at === index));
    stateOf(this).clearedWith = this.options[index] ? undefined : [...this.options];
  },

  [RESET]() {
    for (const option of this.options) show(option, { selected: undefined, order: 0 });
    stateOf(this).clearedWith = undefined;
    choices += 1;
  },
};

module.exports = {
  MEMBERS: {
    HTMLInputElement: [CONTROL, FIELD, INPUT],
    HTMLTextAreaElement: [CONTROL, FIELD, TEXT_AREA],
    HTMLButtonElement: [CONTROL, BUTTON],
    HTMLSelectElement: [CONTROL, SELECT],
    HTMLOptionElement: [OPTION],
    ...require('dom/forms').MEMBERS,
  },
  typeInto,
};
