//! The text of a PDF, laid out from where its characters stand.

use evls::{Error, Result};
use pdf_extract::{Document, MediaBox, OutputDev, OutputError, Transform};

use super::guard::guarded;

const MOST_UNPACKED: u64 = 1 << 30;

// Distances between two glyphs, as multiples of the font size.
const PARAGRAPH_STEP: f64 = 1.7;
const LINE_STEP: f64 = 0.6;
/// A footnote mark is raised by more than this.
const RAISED_STEP: f64 = 0.2;
const WORD_GAP: f64 = 0.12;
/// Where a page has its own spaces, only a gap as wide as a letter is another one.
const WORD_GAP_AMONG_SPACES: f64 = 1.05;

/// A page has its own spaces if more than one glyph in this many is a space.
const GLYPHS_PER_SPACE: usize = 20;

/// A character, and where it is drawn.
struct Glyph {
    text: String,
    x: f64,
    y: f64,
    size: f64,
    width: f64,
}

impl Glyph {
    /// The white space that stands for the distance to the next glyph.
    fn gap_to(&self, next: &Glyph, word_gap: f64) -> &'static str {
        let vertical = (self.y - next.y).abs() / self.size;
        let horizontal = (next.x - self.x - self.width) / self.size;
        let jumps_back = horizontal < -1.0;
        if vertical > PARAGRAPH_STEP {
            "\n\n"
        } else if vertical > LINE_STEP {
            "\n"
        } else if vertical > RAISED_STEP || jumps_back || horizontal > word_gap {
            " "
        } else {
            ""
        }
    }
}

/// The edges of a page. What is drawn outside them is not seen.
#[derive(Default)]
struct PageEdges {
    left: f64,
    right: f64,
    bottom: f64,
    top: f64,
}

impl PageEdges {
    fn contains(&self, x: f64, y: f64) -> bool {
        (self.left..=self.right).contains(&x) && (self.bottom..self.top).contains(&y)
    }
}

/// Lays glyphs out as text. The library's own layout misreads the widths of some fonts, those of
/// Google Docs among them, and then puts spaces inside words.
#[derive(Default)]
struct Layout {
    page: PageEdges,
    glyphs: Vec<Glyph>,
    text: String,
}

type Written = Result<(), OutputError>;

impl OutputDev for Layout {
    fn begin_page(&mut self, _: u32, page: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Written {
        self.page = PageEdges {
            left: page.llx.min(page.urx),
            right: page.llx.max(page.urx),
            bottom: page.lly.min(page.ury),
            top: page.lly.max(page.ury),
        };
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
        let size = font_size.abs() * at.determinant().abs().sqrt();
        if self.page.contains(at.m31, at.m32) {
            let text = text.replace(char::is_control, " ");
            self.glyphs.push(Glyph { text, x: at.m31, y: at.m32, size, width: width * size });
        }
        Ok(())
    }

    fn end_page(&mut self) -> Written {
        let spaces = self.glyphs.iter().filter(|glyph| glyph.text == " ").count();
        let has_spaces = GLYPHS_PER_SPACE * spaces > self.glyphs.len();
        let word_gap = if has_spaces { WORD_GAP_AMONG_SPACES } else { WORD_GAP };
        let mut last: Option<Glyph> = None;
        for glyph in self.glyphs.drain(..) {
            if let Some(last) = &last {
                self.text += last.gap_to(&glyph, word_gap);
            }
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

/// The text of all the pages, or nothing if the library cannot read any.
fn read_pages(bytes: &[u8]) -> Option<String> {
    let mut document = Document::load_mem(bytes).ok()?;
    // A file that only forbids printing or copying opens with an empty password.
    if document.is_encrypted() {
        document.decrypt("").ok()?;
    }
    let mut layout = Layout::default();
    pdf_extract::output_doc(&document, &mut layout).ok()?;
    if layout.text.is_empty() { None } else { Some(layout.text) }
}

/// The text of a PDF.
pub fn pdf(name: &str, bytes: &[u8]) -> Result<String> {
    if super::pdf_size::expands_past(bytes, MOST_UNPACKED) {
        return Err(Error::data(name, "it expands past the limit of 1 GB; split it"));
    }
    let problem = match guarded(|| read_pages(bytes)).flatten() {
        Some(text) if text.contains(char::is_alphanumeric) => return Ok(text),
        Some(_) => "the PDF has only images, and no text; run it through OCR first",
        None if bytes.windows(8).any(|key| key == b"/Encrypt") => {
            "the PDF is protected by a password; save a copy without one"
        }
        None => "the PDF is damaged, or uses what cannot be read; save it again, or as plain text",
    };
    Err(Error::data(name, problem))
}
