//! Numbers as spreadsheets write them: `1,234.5`, `1.234,5`, `1 234,5 ms`.

use std::borrow::Cow;

use loopsim_core::Value;

const SPACES: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\u{2009}'];

/// What a file shows about its decimal mark. Only `1,234` and `1.234` need it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Notation {
    separator: u8,
    has_decimal_point: bool,
    has_decimal_comma: bool,
}

impl Notation {
    pub fn of<'a>(separator: u8, cells: impl Iterator<Item = &'a str>) -> Notation {
        let mut notation = Notation { separator, has_decimal_point: false, has_decimal_comma: false };
        for cell in cells.filter(|cell| cell.contains(['.', ','])) {
            match readings(cell) {
                [Some(_), None] => notation.has_decimal_point = true,
                [None, Some(_)] => notation.has_decimal_comma = true,
                _ => {}
            }
        }
        notation
    }

    /// `cell` with a decimal point and no grouping, if it is a number, and else as it is.
    pub fn plain<'a>(&self, cell: &'a str) -> Result<Cow<'a, str>, String> {
        let (by_point, by_comma) = match readings(cell) {
            [Some(by_point), Some(by_comma)] if by_point != by_comma => (by_point, by_comma),
            [by_point, by_comma] => return Ok(by_point.or(by_comma).map_or(cell.into(), Cow::Owned)),
        };
        let has_point = cell.contains('.');
        match (self.has_decimal_point, self.has_decimal_comma) {
            (true, false) => Ok(by_point.into()),
            (true, true) if has_point && self.separator == b',' => Ok(by_point.into()),
            (false, false) if has_point && self.separator != b';' => Ok(by_point.into()),
            (false, true) if !(has_point && self.separator == b',') => Ok(by_comma.into()),
            _ => {
                let (whole, fraction) = if has_point { (by_comma, by_point) } else { (by_point, by_comma) };
                let unit = fraction.trim_start_matches(|letter: char| !letter.is_alphabetic());
                let digits = fraction.strip_suffix(unit).unwrap_or(&fraction).trim_end();
                Err(format!("`{cell}` is ambiguous; write {whole} or {digits}0{unit}"))
            }
        }
    }
}

/// Whether `cell` is a number or a date, and so not a column's name.
pub(super) fn is_value(cell: &str) -> bool {
    is_date(cell) || is_number(cell)
}

pub(super) fn is_number(cell: &str) -> bool {
    readings(cell) != [None, None]
}

pub(super) fn is_date(cell: &str) -> bool {
    matches!(cell.as_bytes(), [a, b, c, d, b'-', e, ..] if [a, b, c, d, e].iter().all(|byte| byte.is_ascii_digit()))
}

/// The plain form of `cell` if its decimal mark is a point, and if it is a comma.
fn readings(cell: &str) -> [Option<String>; 2] {
    [reading(cell, '.', ','), reading(cell, ',', '.')]
}

fn reading(cell: &str, decimal_mark: char, group_mark: char) -> Option<String> {
    let (sign, rest) = cell.strip_prefix(['-', '−']).map_or(("", cell), |rest| ("-", rest));
    let is_group_mark =
        |letter| letter == group_mark || letter == '\'' || letter == '’' || SPACES.contains(&letter);
    let whole = rest.split(|letter: char| !letter.is_ascii_digit() && !is_group_mark(letter)).next()?;
    let (whole, tail) = rest.split_at(whole.trim_end().len());
    if whole.contains(is_group_mark) {
        let mut groups = whole.split(is_group_mark);
        let leads =
            groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
        (leads && groups.all(|group| group.len() == 3)).then_some(())?;
    }
    (!tail.contains(group_mark)).then_some(())?;
    let plain = [sign, &whole.replace(is_group_mark, ""), &tail.replace(decimal_mark, ".")].concat();
    Value::guess(&plain).as_number().map(|_| plain)
}
