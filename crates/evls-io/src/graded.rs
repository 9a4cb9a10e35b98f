//! Graded text as marked prose, JSON Lines or CSV.

use std::io::Write;

use evls::nlp::Block;
use evls::parallel::{TextStream, Window, in_order};
use evls::{Error, Grader, Learner, Level, Result, Word};

use crate::TextReader;
use crate::escape::for_terminal;
use crate::read::SourceMap;
use crate::rows::{csv_row, json_line, json_line_with_meaning};

const GREEN: &str = "\x1b[32m";
const BOLD_YELLOW: &str = "\x1b[1;33m";
const BOLD_UNDERLINED_RED: &str = "\x1b[1;4;31m";
const RESET: &str = "\x1b[0m";

/// How graded words are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The text with `[intermediate]` and `{difficult}` words in brackets, then a count of each.
    Marked,
    /// The text with each level in a colour, then a count of each.
    Coloured,
    /// A JSON object for each word.
    JsonLines,
    /// The same, with each word's `sense` and `gloss`.
    JsonLinesWithMeanings,
    /// A row for each word, under one header.
    Csv,
}

impl Format {
    /// Whether it shows the text itself, and not a row for each word.
    fn is_prose(self) -> bool {
        matches!(self, Self::Marked | Self::Coloured)
    }

    /// What goes before and after a word.
    fn brackets(self, level: Level, only_new: bool) -> [&'static str; 2] {
        if self == Self::Coloured {
            // Weight and underlining tell the levels apart without colour vision.
            return match level {
                Level::Easy => [GREEN, RESET],
                Level::Intermediate => [BOLD_YELLOW, RESET],
                Level::Difficult => [BOLD_UNDERLINED_RED, RESET],
            };
        }
        match level {
            // When only new words are marked, an easy one needs a mark too.
            Level::Easy if only_new => ["<", ">"],
            Level::Easy => ["", ""],
            Level::Intermediate => ["[", "]"],
            Level::Difficult => ["{", "}"],
        }
    }
}

/// Grades texts and writes the result. The [crate] page has an example.
#[derive(Debug)]
pub struct GradeWriter<W> {
    learner: Learner,
    only_new: bool,
    format: Format,
    out: W,
    names_files: bool,
    started: bool,
}

/// The output for one window, and its words at each level. Buffers are used again and again.
#[derive(Default)]
struct Rendered {
    bytes: Vec<u8>,
    counts: [u64; 3],
    /// Always empty: only its memory is kept, for the words of the next window.
    room: Vec<Word<'static>>,
}

impl<W: Write + Send> GradeWriter<W> {
    /// Writes to `out`, in large pieces.
    pub fn new(grader: &Grader, format: Format, out: W) -> Self {
        Self {
            learner: Learner::new(grader),
            only_new: false,
            format,
            out,
            names_files: false,
            started: false,
        }
    }

    /// Marks, or lists, only the words that are new to `learner`.
    pub fn only_new_to(self, learner: Learner) -> Self {
        Self { learner, only_new: true, ..self }
    }

    /// Sets whether each word, or each marked text, says which file it is from.
    pub fn naming_files(self, names_files: bool) -> Self {
        Self { names_files, ..self }
    }

    /// Grades one text, on the threads of the current rayon pool. An empty one writes nothing.
    ///
    /// Offsets count bytes of the file's text, markup included. For EPUB, DOCX, PDF and JSON Lines
    /// they count bytes of the text that was taken out.
    pub fn write(&mut self, mut reader: TextReader) -> Result<()> {
        let name = reader.name().to_owned();
        let format = self.format;
        let map = std::mem::take(&mut reader.map);
        let file = self.names_files.then_some(name.as_str());
        let job = Job { learner: &self.learner, only_new: self.only_new, format, file, map: &map };
        let mut heading = self.heading(file);
        let mut counts = [0; 3];
        let mut ends_line = true;
        let send = |part: &Rendered| {
            if part.bytes.is_empty() {
                return Ok(());
            }
            // The heading goes before the first part only.
            self.out.write_all(heading.as_bytes()).map_err(Error::Output)?;
            heading.clear();
            self.out.write_all(&part.bytes).map_err(Error::Output)?;
            for (sum, count) in counts.iter_mut().zip(part.counts) {
                *sum += count;
            }
            self.started = true;
            ends_line = part.bytes.ends_with(b"\n");
            Ok(())
        };
        in_order(reader, |window, into| job.render(window, into), send)?;
        let summary = summary(format, self.only_new, counts, ends_line);
        self.out.write_all(summary.as_bytes()).map_err(Error::Output)?;
        self.out.flush().map_err(Error::Output)
    }

    fn heading(&self, file: Option<&str>) -> String {
        match (self.format, file) {
            (Format::Csv, _) if !self.started => {
                let file_column = if file.is_some() { ",file" } else { "" };
                format!("text,start,end,lemma,pos,level,cefr,score{file_column}\n")
            }
            (Format::Marked | Format::Coloured, Some(file)) => {
                format!("{}==> {} <==\n", if self.started { "\n" } else { "" }, for_terminal(file))
            }
            _ => String::new(),
        }
    }
}

impl TextStream for TextReader<'_> {
    fn read_into(&mut self, text: &mut String, bytes: usize) -> Result<bool> {
        self.read(text, bytes)
    }
}

/// The counts, which also serve as the key to the marks.
fn summary(format: Format, only_new: bool, counts: [u64; 3], ends_line: bool) -> String {
    let total: u64 = counts.iter().sum();
    if total == 0 || !format.is_prose() {
        return String::new();
    }
    let parts = Level::ALL.map(|level| {
        let [open, close] = format.brackets(level, only_new);
        let count = counts[level as usize];
        format!("{open}{level}{close} {count} ({:.1}%)", 100.0 * count as f64 / total as f64)
    });
    format!("{}\n{}\n", if ends_line { "" } else { "\n" }, parts.join(", "))
}

/// What every block of one text is rendered with.
struct Job<'a> {
    learner: &'a Learner,
    only_new: bool,
    format: Format,
    file: Option<&'a str>,
    map: &'a SourceMap,
}

impl Job<'_> {
    fn render(&self, window: &Window, into: &mut Rendered) -> Result<()> {
        into.bytes.clear();
        into.counts = [0; 3];
        let mut words: Vec<Word> = std::mem::take(&mut into.room);
        for block in window.blocks() {
            words.clear();
            self.learner.grader().grade_block(block, &mut words)?;
            if self.only_new {
                words.retain(|word| self.learner.is_new(word));
            }
            if self.format.is_prose() {
                marked(into, self.format, self.only_new, block, &words);
                continue;
            }
            for word in &mut words {
                word.range = self.map.source(word.range.clone());
                match self.format {
                    Format::Csv => csv_row(&mut into.bytes, word, self.file),
                    Format::JsonLinesWithMeanings => {
                        json_line_with_meaning(
                            &mut into.bytes,
                            self.learner.grader(),
                            word,
                            self.file,
                        );
                    }
                    _ => json_line(&mut into.bytes, word, self.file),
                }
            }
        }
        // Collecting in place keeps the vector's memory, but ends its borrow of the window.
        #[expect(clippy::unnecessary_filter_map, reason = "it changes the lifetime")]
        let room = words.into_iter().filter_map(|_| None).collect();
        into.room = room;
        Ok(())
    }
}

fn marked(into: &mut Rendered, format: Format, only_new: bool, block: Block, words: &[Word]) {
    let text = block.text();
    let mut done = 0;
    for word in words {
        let Some(level) = word.level() else { continue };
        let [open, close] = format.brackets(level, only_new);
        if !word.continues {
            into.counts[level as usize] += 1;
        }
        let before = for_terminal(&text[done..word.range.start - block.start()]);
        for part in [&before, open, &for_terminal(word.text), close] {
            into.bytes.extend_from_slice(part.as_bytes());
        }
        done = word.range.end - block.start();
    }
    into.bytes.extend_from_slice(for_terminal(&text[done..]).as_bytes());
}
