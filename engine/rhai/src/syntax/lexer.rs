//! Cuts Rhai source into a tree of brackets and closures that keeps every character.

use loopsim_core::{Failure, Limit, Limits};

/// A failure and its line.
pub type Fallible<T> = Result<T, (u32, Failure)>;

pub fn mistake<T>(line: u32, message: impl Into<String>) -> Fallible<T> {
    Err((line, Failure::input(message)))
}

const KEYWORDS: &[&str] = &[
    "let", "const", "if", "else", "switch", "do", "while", "until", "loop", "for", "in", "break", "continue",
    "return", "throw", "try", "catch", "fn", "private", "async", "await",
];
const OPERATORS: &[&str] = &[
    "===", "!==", "**=", "<<=", ">>=", "..=", "==", "!=", "<=", ">=", "=>", "&&", "||", "+=", "-=", "*=",
    "/=", "%=", "|=", "&=", "^=", "::", "..", "?.", "??", "**", "<<", ">>", "++", "--",
];

pub struct Node<'s> {
    /// The white space and comments before it.
    pub space: &'s str,
    pub line: u32,
    pub token: Token<'s>,
}

pub enum Token<'s> {
    Word(&'s str),
    Keyword(&'s str),
    Symbol(&'s str),
    /// A number, a string, or the text between a template's expressions.
    Literal(&'s str),
    /// The last item is the closing bracket.
    Group(&'s str, Vec<Node<'s>>),
    /// Its parameters with their bars, then its body.
    Closure(Vec<Node<'s>>, Vec<Node<'s>>),
}

impl<'s> Node<'s> {
    pub fn is(&self, text: &str) -> bool {
        matches!(self.token, Token::Keyword(own) | Token::Symbol(own) if own == text)
    }

    pub fn word(&self) -> Option<&'s str> {
        if let Token::Word(word) = self.token { Some(word) } else { None }
    }

    /// What stands between its brackets, if it opens with `open`.
    pub fn inside(&self, open: &str) -> Option<&[Node<'s>]> {
        match &self.token {
            Token::Group(own, items) if *own == open => items.split_last().map(|(_, inside)| inside),
            _ => None,
        }
    }

    pub fn ends_operand(&self) -> bool {
        !matches!(self.token, Token::Keyword(_) | Token::Symbol(_))
    }
}

struct Lexer<'s, 'l> {
    rest: &'s str,
    line: u32,
    limits: &'l Limits,
}

/// The nodes of a whole script; the last is an empty symbol that holds the final white space.
pub fn parse<'s>(source: &'s str, limits: &Limits) -> Fallible<Vec<Node<'s>>> {
    Lexer { rest: source, line: 1, limits }.items(("", 1), "", 0)
}

impl<'s> Lexer<'s, '_> {
    fn take(&mut self, length: usize) -> &'s str {
        let (taken, rest) = self.rest.split_at(self.rest.ceil_char_boundary(length));
        self.rest = rest;
        self.line += taken.matches('\n').count() as u32;
        taken
    }

    fn length_while(&self, from: usize, wanted: impl Fn(char) -> bool) -> usize {
        self.rest[from..].find(|letter| !wanted(letter)).map_or(self.rest.len(), |length| from + length)
    }

    fn space(&mut self) -> &'s str {
        let (bytes, mut at, mut open_comments) = (self.rest.as_bytes(), 0, 0);
        while at < bytes.len() {
            match &bytes[at..] {
                [b'/', b'*', ..] => (at, open_comments) = (at + 2, open_comments + 1),
                [b'*', b'/', ..] if open_comments > 0 => (at, open_comments) = (at + 2, open_comments - 1),
                [b'/', b'/', ..] if open_comments == 0 => at = self.length_while(at, |letter| letter != '\n'),
                [byte, ..] if open_comments > 0 || byte.is_ascii_whitespace() => at += 1,
                _ => break,
            }
        }
        self.take(at)
    }

    fn check_depth(&self, depth: u64, line: u32) -> Fallible<()> {
        if depth > self.limits.nesting {
            Err((line, Failure::new(Limit::Nesting.message(self.limits))))
        } else {
            Ok(())
        }
    }

    fn items(&mut self, (open, opened_at): (&str, u32), close: &str, depth: u64) -> Fallible<Vec<Node<'s>>> {
        self.check_depth(depth, opened_at)?;
        let mut items = Vec::new();
        loop {
            let (space, line) = (self.space(), self.line);
            let token = self.token(depth)?;
            let Token::Symbol(found @ ("" | ")" | "]" | "}")) = token else {
                items.push(Node { space, line, token });
                continue;
            };
            return match (found, open) {
                _ if found == close => {
                    let mut items = self.with_closures(items, depth)?;
                    items.push(Node { space, line, token });
                    Ok(items)
                }
                ("", _) => mistake(opened_at, format!("syntax error: this `{open}` is never closed")),
                (_, "") => mistake(line, format!("syntax error: this `{found}` closes nothing")),
                _ => mistake(
                    line,
                    format!(
                        "syntax error: expected `{close}` for the `{open}` of line {opened_at}, found `{found}`"
                    ),
                ),
            };
        }
    }

    fn token(&mut self, depth: u64) -> Fallible<Token<'s>> {
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let (line, hashes) = (self.line, self.length_while(0, |letter| letter == '#'));
        let brackets = [("(", ")"), ("[", "]"), ("?[", "]"), ("{", "}"), ("#{", "}")];
        if let Some((open, close)) = brackets.into_iter().find(|(open, _)| self.rest.starts_with(open)) {
            return Ok(Token::Group(self.take(open.len()), self.items((open, line), close, depth + 1)?));
        }
        Ok(match self.rest.chars().next() {
            None => Token::Symbol(""),
            Some('`') => Token::Group(self.take(1), self.template(line, depth)?),
            Some(quote @ ('"' | '\'')) => Token::Literal(self.quoted(quote)?),
            Some('#') if self.rest[hashes..].starts_with('"') => {
                let end = self.rest[hashes + 1..].find(&format!("\"{}", &self.rest[..hashes]));
                Token::Literal(self.take(end.map_or(self.rest.len(), |end| end + 2 * hashes + 2)))
            }
            Some('0'..='9') => {
                let whole = self.length_while(0, is_word);
                let has_fraction = matches!(self.rest.as_bytes()[whole..], [b'.', b'0'..=b'9', ..]);
                let end = if has_fraction { self.length_while(whole + 1, is_word) } else { whole };
                let has_exponent =
                    matches!(self.rest.as_bytes()[end - 1..], [b'e', b'-' | b'+', b'0'..=b'9', ..]);
                Token::Literal(self.take(if has_exponent {
                    self.length_while(end + 1, is_word)
                } else {
                    end
                }))
            }
            Some(letter) if is_word(letter) => match self.take(self.length_while(0, is_word)) {
                word if KEYWORDS.contains(&word) => Token::Keyword(word),
                word => Token::Word(word),
            },
            Some(_) => Token::Symbol(self.take(
                OPERATORS.iter().find(|known| self.rest.starts_with(**known)).map_or(1, |known| known.len()),
            )),
        })
    }

    fn quoted(&mut self, quote: char) -> Fallible<&'s str> {
        let mut letters = self.rest.char_indices().skip(1);
        while let Some((at, letter)) = letters.next().filter(|(_, letter)| *letter != '\n') {
            if letter == '\\' {
                letters.next();
            } else if letter == quote
                && quote == '\''
                && self.rest[1..at].chars().count() != 1
                && !self.rest[1..].starts_with('\\')
            {
                return mistake(
                    self.line,
                    "syntax error: strings take double quotes in Rhai: write \"text\"",
                );
            } else if letter == quote {
                return Ok(self.take(at + 1));
            }
        }
        mistake(self.line, "syntax error: this string is never closed")
    }

    fn template(&mut self, opened_at: u32, depth: u64) -> Fallible<Vec<Node<'s>>> {
        let mut items = Vec::new();
        loop {
            let (line, bytes) = (self.line, self.rest.as_bytes());
            let is_break = |at: &usize| {
                bytes[*at] == b'`' || (bytes[*at..].starts_with(b"${") && !bytes[..*at].ends_with(b"\\"))
            };
            let Some(end) = (0..bytes.len()).find(is_break) else {
                return mistake(opened_at, "syntax error: this string is never closed");
            };
            let space = self.take(end);
            if self.rest.starts_with('`') {
                items.push(Node { space, line, token: Token::Literal(self.take(1)) });
                return Ok(items);
            }
            items.push(Node {
                space,
                line,
                token: Token::Group(self.take(2), self.items(("${", self.line), "}", depth + 1)?),
            });
        }
    }

    /// Gathers each closure into one node. A body is a block, or else all up to the next `,` or `;`.
    fn with_closures(&self, items: Vec<Node<'s>>, depth: u64) -> Fallible<Vec<Node<'s>>> {
        let (mut gathered, mut items) = (Vec::<Node>::new(), items.into_iter().peekable());
        while let Some(mut node) = items.next() {
            let follows_operand =
                gathered.last().is_some_and(|last| last.ends_operand() && last.inside("{").is_none());
            if follows_operand || !(node.is("|") || node.is("||")) {
                gathered.push(node);
                continue;
            }
            self.check_depth(depth, node.line)?;
            let (space, line, has_parameters) = (std::mem::take(&mut node.space), node.line, node.is("|"));
            let mut head = vec![node];
            while has_parameters && let Some(next) = items.next() {
                head.push(next);
                if head.last().is_some_and(|last| last.is("|")) {
                    break;
                }
            }
            let body = match items.next_if(|next| next.inside("{").is_some()) {
                Some(block) => vec![block],
                None => std::iter::from_fn(|| items.next_if(|next| !next.is(",") && !next.is(";"))).collect(),
            };
            gathered.push(Node {
                space,
                line,
                token: Token::Closure(head, self.with_closures(body, depth + 1)?),
            });
        }
        Ok(gathered)
    }
}
