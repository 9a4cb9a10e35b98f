//! The text of a Word file.

use evls::Result;

use super::archive::Archive;
use super::extract::{Extract, LINE, PARAGRAPH, SPACE};
use super::tags::{Item, items, require_depth};

pub const BODY: &str = "word/document.xml";

/// The body of a Word file, then its notes.
pub fn docx(archive: &mut Archive) -> Result<String> {
    let mut out = Extract::default();
    for path in [BODY, "word/footnotes.xml", "word/endnotes.xml"] {
        if archive.has(path) {
            push_part(archive.name, &archive.text(path)?, &mut out)?;
        }
    }
    Ok(out.finish().text)
}

/// Adds the `t` (text) elements of one XML part. Deleted text and field codes are in other elements.
fn push_part(name: &str, xml: &str, out: &mut Extract) -> Result<()> {
    let mut depth = 0_usize;
    let mut duplicate_depth = 0_usize;
    let mut in_text = false;
    for item in items(xml) {
        match item {
            Item::Text(raw, at) if in_text && duplicate_depth == 0 => out.push_markup(raw, at),
            Item::Text(..) => {}
            Item::Tag(tag) => {
                depth = depth.saturating_add_signed(tag.depth_change());
                require_depth(name, depth)?;
                in_text = tag.name == "t" && !tag.closes;
                match tag.name {
                    // A text box is stored twice, and moved text is also kept at its old place.
                    "Fallback" | "moveFrom" => {
                        duplicate_depth = duplicate_depth.saturating_add_signed(tag.depth_change());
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
    Ok(())
}
