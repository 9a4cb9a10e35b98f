use evls::{Error, Result};
use pdf_extract::{Document, MediaBox, OutputDev, OutputError, Transform};

use super::guard::guarded;

const MOST_UNPACKED: u64 = 1 << 30;

struct Glyph {
    text: String,
    x: f64,
    y: f64,
    size: f64,
    width: f64,
}

/// Lays glyphs out as text. The library's own layout misreads the widths of some fonts, those of
/// Google Docs among them, and then puts spaces inside words.
#[derive(Default)]
struct Layout {
    page: [f64; 4],
    glyphs: Vec<Glyph>,
    text: String,
}

type Written = Result<(), OutputError>;

impl OutputDev for Layout {
    fn begin_page(&mut self, _: u32, page: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Written {
        self.page = [
            page.llx.min(page.urx),
            page.llx.max(page.urx),
            page.lly.min(page.ury),
            page.lly.max(page.ury),
        ];
        Ok(())
    }

    fn output_character(
        &mut self,
        at: &Transform,
        width: f64,
        _: f64,
        font_size: f64,
        text: &str,
    ) -> Written {
        let (size, [left, right, bottom, top]) =
            (font_size.abs() * at.determinant().abs().sqrt(), self.page);
        if (left..=right).contains(&at.m31) && (bottom..top).contains(&at.m32) {
            let text = text.replace(char::is_control, " ");
            self.glyphs.push(Glyph { text, x: at.m31, y: at.m32, size, width: width * size });
        }
        Ok(())
    }

    fn end_page(&mut self) -> Written {
        // Where a page has its own spaces, only a gap as wide as a letter is another one.
        let has_spaces =
            20 * self.glyphs.iter().filter(|glyph| glyph.text == " ").count() > self.glyphs.len();
        let mut last: Option<Glyph> = None;
        for glyph in self.glyphs.drain(..) {
            self.text += last.map_or("", |last| {
                let (fall, gap) = (
                    (last.y - glyph.y).abs() / last.size,
                    (glyph.x - last.x - last.width) / last.size,
                );
                match () {
                    _ if fall > 1.7 => "\n\n",
                    _ if fall > 0.6 => "\n",
                    _ if fall > 0.2 || gap < -1.0 || gap > if has_spaces { 1.05 } else { 0.12 } => {
                        " "
                    }
                    _ => "",
                }
            });
            self.text += &glyph.text;
            last = Some(glyph);
        }
        self.text += "\n";
        Ok(())
    }

    fn begin_word(&mut self) -> Written {
        Ok(())
    }

    fn end_word(&mut self) -> Written {
        Ok(())
    }

    fn end_line(&mut self) -> Written {
        Ok(())
    }
}

/// The text of a PDF.
pub fn pdf(name: &str, bytes: &[u8]) -> Result<String> {
    if super::pdf_size::expands_past(bytes, MOST_UNPACKED) {
        return Err(Error::data(name, "it expands past the limit of 1 GB; split it"));
    }
    let read = || {
        let (mut document, mut layout) = (Document::load_mem(bytes).ok()?, Layout::default());
        // A file that only forbids printing or copying opens with an empty password.
        if document.is_encrypted() {
            document.decrypt("").ok()?;
        }
        pdf_extract::output_doc(&document, &mut layout).ok()?;
        Some(layout.text).filter(|pages| !pages.is_empty())
    };
    let problem = match guarded(read).flatten() {
        Some(text) if text.contains(char::is_alphanumeric) => return Ok(text),
        Some(_) => "the PDF has only images, and no text; run it through OCR first",
        None if bytes.windows(8).any(|key| key == b"/Encrypt") => {
            "the PDF is protected by a password; save a copy without one"
        }
        None => "the PDF is damaged, or uses what cannot be read; save it again, or as plain text",
    };
    Err(Error::data(name, problem))
}
