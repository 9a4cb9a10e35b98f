//! The readable text of HTML.

use evls::Result;

use super::extract::{Extract, LINE, PARAGRAPH, SPACE};
use super::tags::{Item, items, require_depth};

/// Tags that may stand inside a word, and so leave no gap.
const INLINE: &[&str] = &[
    "a", "span", "i", "b", "em", "strong", "u", "s", "small", "big", "font", "abbr", "acronym",
    "cite", "dfn", "q", "mark", "ins", "del", "strike", "time", "data", "bdi", "bdo", "wbr",
    "nobr", "ruby", "rb", "tt", "var",
];
/// Tags that separate words, but not paragraphs. A footnote mark is usually a `sup`.
const SPACING: &[&str] =
    &["sup", "sub", "img", "input", "label", "code", "kbd", "samp", "math", "svg", "rt", "rp"];
/// Elements whose contents are not prose.
const HIDDEN: &[&str] = &[
    "title", "template", "noscript", "svg", "math", "code", "kbd", "samp", "textarea", "select",
    "rt", "rp",
];
/// Elements that need no end tag, and so do not nest.
const FLAT: &[&str] = &[
    "p", "br", "li", "dt", "dd", "td", "th", "tr", "hr", "img", "wbr", "meta", "link", "input",
    "option", "col", "area", "source", "param", "track", "embed", "base",
];

/// Adds the readable text of HTML that starts at `offset` in the file `name`.
pub fn html(name: &str, source: &str, offset: usize, out: &mut Extract) -> Result<()> {
    let mut depth = 0_usize;
    let mut hidden_depth = 0_usize;
    // The length of the text when the last link closed.
    let mut link_end = None;
    for item in items(source) {
        let tag = match item {
            Item::Tag(tag) => tag,
            Item::Text(raw, at) => {
                if hidden_depth == 0 {
                    out.push_markup(raw, offset + at);
                }
                continue;
            }
        };
        // `rt` and `rp` may be left open, until their `ruby` ends.
        if tag.is(&["body"]) || (tag.is(&["ruby"]) && tag.closes) {
            hidden_depth = 0;
        }
        if tag.is(HIDDEN) {
            hidden_depth = hidden_depth.saturating_add_signed(tag.depth_change());
        }
        if !tag.is(FLAT) {
            depth = depth.saturating_add_signed(tag.depth_change());
        }
        require_depth(name, depth)?;

        if tag.is(&["a"]) {
            // Two links in a row, as in a menu, are two words.
            if !tag.closes && link_end == Some(out.text.len()) {
                out.gap(SPACE);
            }
            link_end = tag.closes.then_some(out.text.len());
        }
        if tag.is(INLINE) || (hidden_depth > 0 && !tag.is(HIDDEN)) {
            continue;
        }
        if tag.is(SPACING) {
            out.gap(SPACE);
        } else if tag.is(&["br"]) {
            out.gap(LINE);
        } else {
            out.gap(PARAGRAPH);
        }
    }
    Ok(())
}
