// Colours for JavaScript, TypeScript and Rhai, which look enough alike for one set of patterns.

/** @typedef {[kind: string, text: string]} Token */

const KEYWORDS = `as async await break case catch class const continue default delete do else enum export extends
  finally fn for from function if implements import in instanceof interface let loop new of private return satisfies
  static super switch this throw try type typeof until var void while yield`;

/** The first that matches wins. */
const PATTERNS = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  string: /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\[^]|[^`\\])*`?/,
  // After a value, a slash divides.
  pattern: /\/(?<=(?:[(,=:[!&|?;]|\breturn) ?\/)(?:\\.|\[[^\]\n]{0,80}\]|[^/\\\n[]){1,200}\/[a-z]*/,
  number: /\b(?:\d\w*(?:\.\d\w*)?|true|false|null|undefined|NaN|Infinity)\b/,
  keyword: new RegExp(`(?<![.$])\\b(?:${KEYWORDS.split(/\s+/).join("|")})\\b`),
  api: /\bsim\.\w+/,
  call: /[\w$]+(?=\()/,
  plain: /[\w$]+/,
};
const TOKENS = new RegExp(Object.entries(PATTERNS).map(([kind, { source }]) => `(?<${kind}>${source})`).join("|"), "g");
/** A longer text is not coloured, so that typing stays quick. */
const MOST_COLOURED = 200_000;

/**
 * @param {string} text
 * @returns {Token[][]} the tokens of each line
 */
export function highlight(text) {
  const lines = [[]];
  const add = (kind, piece) => piece.split("\n").forEach((part, index) => {
    if (index > 0) lines.push([]);
    if (part) lines.at(-1).push([kind, part]);
  });
  let end = 0;
  for (const match of text.length > MOST_COLOURED ? [] : text.matchAll(TOKENS)) {
    const kind = Object.keys(PATTERNS).find((name) => match.groups[name] !== undefined);
    if (kind === "plain") continue;
    add("plain", text.slice(end, match.index));
    add(kind, match[0]);
    end = match.index + match[0].length;
  }
  add("plain", text.slice(end));
  return lines;
}
