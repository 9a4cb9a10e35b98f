use evls::Result;

use super::archive::Archive;
use super::extract::{Extract, LINE, PARAGRAPH, SPACE};
use super::tags::{Item, items, require_depth};

pub const BODY: &str = "word/document.xml";

/// The body of a Word file, then its notes. Deleted text and field codes are not in `t` elements.
pub fn docx(archive: &mut Archive) -> Result<String> {
    let mut out = Extract::default();
    for path in [BODY, "word/footnotes.xml", "word/endnotes.xml"] {
        let xml = if archive.has(path) { archive.text(path)? } else { continue };
        let (mut depth, mut repeated, mut in_text) = (0_usize, 0_usize, false);
        for item in items(&xml) {
            match item {
                Item::Text(raw, at) if in_text && repeated == 0 => out.push_markup(raw, at),
                Item::Text(..) => {}
                Item::Tag(tag) => {
                    let change = isize::from(tag.opens) - isize::from(tag.closes);
                    depth = depth.saturating_add_signed(change);
                    require_depth(archive.name, depth)?;
                    in_text = tag.name == "t" && !tag.closes;
                    match tag.name {
                        // A text box is stored twice, and moved text also where it was.
                        "Fallback" | "moveFrom" => {
                            repeated = repeated.saturating_add_signed(change)
                        }
                        "p" => out.gap(PARAGRAPH),
                        "br" | "cr" => out.gap(LINE),
                        "tab" | "footnoteReference" | "endnoteReference" => out.gap(SPACE),
                        "noBreakHyphen" if tag.opens => out.push("-", 0..0),
                        _ => {}
                    }
                }
            }
        }
    }
    Ok(out.finish().text)
}
