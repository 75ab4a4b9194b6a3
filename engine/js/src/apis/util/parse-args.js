// `util.parseArgs`.
'use strict';
const { coded } = require('errors');
const { needType } = require('util/checks');

/**
 * @typedef {Record<string, {type: string, short?: string, multiple?: boolean, default?: unknown}>} Options
 * @typedef {{kind: string, index: number, name?: string, rawName?: string, value?: string,
 *   inlineValue?: boolean}} Token
 */

/** @param {string} code @param {string} message @returns {TypeError} */
const fault = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);
const known = (options, name) => (Object.hasOwn(options, name) ? options[name] : undefined);

/** @param {string[]} words @param {Options} options @returns {Token[]} */
function tokensOf(words, options) {
  const tokens = [];
  let hasEnded = false;
  for (let at = 0; at < words.length; at++) {
    const [word, index] = [words[at], at];
    const addOption = (name, rawName, inline) => {
      const takesNext = inline === undefined && known(options, name)?.type === 'string' && at + 1 < words.length;
      const value = takesNext ? words[++at] : inline;
      const inlineValue = value === undefined ? undefined : !takesNext;
      tokens.push({ kind: 'option', name, rawName, index, value, inlineValue });
    };
    if (hasEnded || !/^-./.test(word)) tokens.push({ kind: 'positional', index, value: word });
    else if ((hasEnded = word === '--')) tokens.push({ kind: 'option-terminator', index });
    else if (word.startsWith('--')) {
      const [, name, inline] = /^--([^][^=]*)(?:=([^]*))?$/.exec(word);
      addOption(name, `--${name}`, inline);
    } else {
      for (let rest = word.slice(1); rest; ) {
        const letter = rest[0];
        const name = Object.keys(options).find((each) => options[each].short === letter) ?? letter;
        const inline = (known(options, name)?.type === 'string' && rest.slice(1)) || undefined;
        rest = inline ? '' : rest.slice(1);
        addOption(name, `-${letter}`, inline);
      }
    }
  }
  return tokens;
}

/** @param {Token} token @param {Options[string] | undefined} option */
function checkOption({ rawName, value, inlineValue }, option) {
  if (!option) throw fault('UNKNOWN_OPTION', `Unknown option '${rawName}'`);
  const wrong = (words) => fault('INVALID_OPTION_VALUE', `Option '${rawName}' ${words}`);
  if (option.type === 'boolean' && value !== undefined) throw wrong('does not take an argument');
  if (option.type === 'string' && value === undefined) throw wrong('argument missing');
  if (!inlineValue && /^-./.test(value)) throw wrong('argument is ambiguous.');
}

/** @param {{args?: string[], options?: Options} & Record<string, boolean>} [config] */
function parseArgs(config = {}) {
  const { args = globalThis.process.argv.slice(2), options = {}, strict = true, allowPositionals = !strict } = config;
  for (const [name, { type }] of Object.entries(options)) needType(type, `options.${name}.type`, 'string');
  const [tokens, values, positionals] = [tokensOf(args, options), Object.create(null), []];
  for (const token of tokens) {
    if (token.kind === 'positional' && !allowPositionals)
      throw fault('UNEXPECTED_POSITIONAL', `Unexpected argument '${token.value}'`);
    if (token.kind === 'positional') positionals.push(token.value);
    if (token.kind !== 'option') continue;
    const isNegated = config.allowNegative && token.value === undefined && token.name.startsWith('no-');
    if (isNegated) token.name = token.name.slice('no-'.length);
    const [option, value] = [known(options, token.name), token.value ?? !isNegated];
    if (strict) checkOption(token, option);
    values[token.name] = option?.multiple ? [...(values[token.name] ?? []), value] : value;
  }
  for (const [name, option] of Object.entries(options)) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return { values, positionals, ...(config.tokens && { tokens }) };
}

module.exports = { parseArgs };
