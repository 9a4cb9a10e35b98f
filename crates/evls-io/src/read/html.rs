use evls::Result;

use super::extract::{Extract, LINE, PARAGRAPH, SPACE};
use super::tags::{Item, items, require_depth};

/// A word runs on through these.
const INLINE: &[&str] = &[
    "a", "span", "i", "b", "em", "strong", "u", "s", "small", "big", "font", "abbr", "acronym",
    "cite", "dfn", "q", "mark", "ins", "del", "strike", "time", "data", "bdi", "bdo", "wbr",
    "nobr", "ruby", "rb", "tt", "var",
];
/// These part words, and not paragraphs. A footnote mark is usually a `sup`.
const SPACING: &[&str] =
    &["sup", "sub", "img", "input", "label", "code", "kbd", "samp", "math", "svg", "rt", "rp"];
/// What is in these is no prose.
const HIDDEN: &[&str] = &[
    "title", "template", "noscript", "svg", "math", "code", "kbd", "samp", "textarea", "select",
    "rt", "rp",
];
/// These need no end tag, and so do not nest.
const FLAT: &[&str] = &[
    "p", "br", "li", "dt", "dd", "td", "th", "tr", "hr", "img", "wbr", "meta", "link", "input",
    "option", "col", "area", "source", "param", "track", "embed", "base",
];

/// Adds the readable text of HTML that starts at `offset` in the file `name`.
pub fn html(name: &str, source: &str, offset: usize, out: &mut Extract) -> Result<()> {
    let (mut depth, mut hidden, mut link_end) = (0_usize, 0_usize, None);
    for item in items(source) {
        let tag = match item {
            Item::Tag(tag) => tag,
            Item::Text(raw, at) => {
                if hidden == 0 {
                    out.push_markup(raw, offset + at);
                }
                continue;
            }
        };
        let change = isize::from(tag.opens) - isize::from(tag.closes);
        // `rt` and `rp` may be left open, until their `ruby` ends.
        hidden = if tag.is(&["body"]) || tag.is(&["ruby"]) && tag.closes { 0 } else { hidden };
        hidden = hidden.saturating_add_signed(if tag.is(HIDDEN) { change } else { 0 });
        depth = depth.saturating_add_signed(if tag.is(FLAT) { 0 } else { change });
        require_depth(name, depth)?;
        // Two links in a row, as in a menu, are two words.
        let follows_link = tag.is(&["a"])
            && std::mem::replace(&mut link_end, tag.closes.then_some(out.text.len()))
                == Some(out.text.len());
        match () {
            _ if follows_link && !tag.closes => out.gap(SPACE),
            _ if tag.is(INLINE) || hidden > 0 && !tag.is(HIDDEN) => {}
            _ if tag.is(SPACING) => out.gap(SPACE),
            _ if tag.is(&["br"]) => out.gap(LINE),
            _ => out.gap(PARAGRAPH),
        }
    }
    Ok(())
}
