//! Which font draws a letter, and how wide text is. The system's fonts are read only when DejaVu lacks a letter.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

use resvg::usvg::{self, FontData, FontFamily, FontKey};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

/// The licence of the font that is built in.
pub const FONT_NOTICE: &str = include_str!("../../licenses/DejaVu.txt");

/// DejaVu's number. The system's fonts count from 1.
pub(super) const BUILT_IN: usize = 0;

static DEJAVU: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::new(dejavu::sans::regular()).expect("the built-in font parses"));

/// The system's fonts, those most like DejaVu Sans first.
static SYSTEM: LazyLock<(fontdb::Database, Vec<fontdb::ID>)> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_key(|face| {
        let name = face.post_script_name.as_str();
        let is_plain = face.style == fontdb::Style::Normal && !face.monospaced && !name.contains("Mono");
        // A pan-CJK family has a face per region, of which Simplified Chinese has the most readers.
        (!is_plain, face.weight.0.abs_diff(400), !name.contains("Sans"), !name.contains("CJKsc"), name)
    });
    let order = faces.iter().map(|face| face.id).collect();
    (fonts, order)
});

fn has(font: &FontRef, letter: char) -> bool {
    font.charmap().map(letter).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
}

fn system_font_for(letter: char) -> Option<usize> {
    static KNOWN: Mutex<BTreeMap<char, Option<usize>>> = Mutex::new(BTreeMap::new());
    let (fonts, order) = &*SYSTEM;
    let has_it = |data: &[u8], index| FontRef::from_index(data, index).is_ok_and(|font| has(&font, letter));
    let search = || Some(1 + order.iter().position(|id| fonts.with_face_data(*id, has_it) == Some(true))?);
    *KNOWN.lock().expect("a search does not panic").entry(letter).or_insert_with(search)
}

/// `text` in stretches of one font each. Letters that no font has get none.
pub(super) fn runs(text: &str) -> Vec<(Option<usize>, String)> {
    let (mut runs, known): (Vec<(Option<usize>, String)>, _) = (Vec::new(), DEJAVU.charmap());
    for letter in text.chars() {
        let font = match runs.last() {
            // Spaces and joiners take part in the shaping and direction of the words around them.
            Some((font @ Some(_), _)) if matches!(letter, ' ' | '\u{200C}' | '\u{200D}') => *font,
            _ if known.map(letter).is_some() => Some(BUILT_IN),
            _ => system_font_for(letter),
        };
        match runs.last_mut().filter(|(last, _)| *last == font) {
            Some((_, run)) => run.push(letter),
            None => runs.push((font, letter.into())),
        }
    }
    runs
}

/// The width of `text` with an em of `size` pixels.
pub(super) fn width(text: &str, size: f64) -> f64 {
    if text.is_ascii() {
        static WIDTHS: LazyLock<[f64; 128]> = LazyLock::new(|| {
            std::array::from_fn(|code| run_width(Some(BUILT_IN), &char::from(code as u8).to_string()))
        });
        return size * text.bytes().map(|code| WIDTHS[usize::from(code)]).sum::<f64>();
    }
    size * runs(text).iter().map(|(font, run)| run_width(*font, run)).sum::<f64>()
}

/// The width of one of [`runs`], in ems.
pub(super) fn run_width(font: Option<usize>, text: &str) -> f64 {
    // Latin letters, punctuation and mathematical signs stand side by side, which is far quicker to measure.
    let needs_no_shaping = |letter| matches!(letter, ..'\u{300}' | '\u{2010}'..'\u{2300}');
    match font {
        Some(BUILT_IN) if text.chars().all(needs_no_shaping) => {
            let (glyphs, metrics) =
                (DEJAVU.charmap(), DEJAVU.glyph_metrics(Size::unscaled(), LocationRef::default()));
            let advances = text.chars().filter_map(|letter| metrics.advance_width(glyphs.map(letter)?));
            advances.map(f64::from).sum::<f64>() / 2048.0
        }
        Some(font) => shaped_width(font, text),
        // A viewer may have the font.
        None => text.chars().count() as f64,
    }
}

fn shaped_width(font: usize, text: &str) -> f64 {
    let text = format!(
        r#"<text font-family="f{font}" font-size="100" xml:space="preserve">{}</text>"#,
        escaped(text)
    );
    let tree =
        parse(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">{text}</svg>"#));
    tree.root()
        .children()
        .first()
        .and_then(usvg::Node::bounding_box)
        .map_or(0.0, |text| f64::from(text.width()) / 100.0)
}

/// `text` for XML, which cannot hold control characters even escaped.
pub(super) fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\'', "&#39;")
}

/// Reads one of our own pictures, in which the family `f3` is font number 3.
pub(super) fn parse(svg: &str) -> usvg::Tree {
    let resolvers = usvg::Resolvers { font: &Numbered, ..usvg::Resolvers::default() };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).expect("a chart is valid SVG")
}

struct Numbered;

impl usvg::FontResolver for Numbered {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let number = match font.families().first() {
            Some(FontFamily::Named(name)) => name.strip_prefix('f').and_then(|number| number.parse().ok()),
            _ => None,
        };
        Some(FontKey(number.unwrap_or(BUILT_IN as u64)))
    }

    /// usvg's own fallback would redraw a whole label in the other font, so [`runs`] does that job.
    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        static LOADED: Mutex<BTreeMap<FontKey, Option<FontData>>> = Mutex::new(BTreeMap::new());
        let read = || match (key.0 as usize).checked_sub(1) {
            None => Some(FontData::new(dejavu::sans::regular(), 0)),
            Some(place) => {
                SYSTEM.0.with_face_data(SYSTEM.1[place], |data, index| FontData::new(data.to_vec(), index))
            }
        };
        LOADED.lock().expect("reading does not panic").entry(key).or_insert_with(read).clone()
    }
}

/// How many bytes of `text` fit into `room`: whole letters, and one at least.
fn fitting(text: &str, size: f64, room: f64) -> usize {
    // Marks that combine have no width, so width alone would not bound the length.
    let ends: Vec<usize> = text.char_indices().map(|(at, c)| at + c.len_utf8()).take(300).collect();
    match ends.last() {
        Some(&end) if width(&text[..end], size) <= room => end,
        Some(_) => ends[ends.partition_point(|&end| width(&text[..end], size) <= room).saturating_sub(1)],
        None => 0,
    }
}

/// `text`, cut with an ellipsis if it is wider than `room`.
pub(super) fn shorten(text: &str, size: f64, room: f64) -> String {
    if fitting(text, size, room) == text.len() {
        return text.to_owned();
    }
    format!("{}…", &text[..fitting(text, size, room - size)])
}

/// `text` in at most `most` lines, broken between words where it has any.
pub(super) fn wrap(mut text: &str, size: f64, room: f64, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while lines.len() + 1 < most
        && let fits = fitting(text, size, room)
        && fits < text.len()
    {
        let after = |marks: &[char]| text[..fits].rfind(marks).map(|at| at + 1).filter(|at| *at * 3 > fits);
        let between_words = text[fits..].starts_with(' ').then_some(fits).or(after(&[' ']));
        let end = between_words.or(after(&['.', '_', '-', '/', '['])).unwrap_or(fits);
        lines.push(text[..end].trim_end().to_owned());
        text = text[end..].trim_start();
    }
    lines.extend((!text.is_empty()).then(|| shorten(text, size, room)));
    lines
}
