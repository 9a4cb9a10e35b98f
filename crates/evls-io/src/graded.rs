//! Graded text as marked prose, JSON Lines or CSV.

use std::io::Write;

use evls::nlp::Block;
use evls::{Error, Grader, Learner, Level, Result, Word};
use rayon::prelude::*;

use crate::escape::for_terminal;
use crate::read::SourceMap;
use crate::rows::{csv_row, json_line};
use crate::stream::each_batch;
use crate::{OUTPUT, TextReader};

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
    /// A row for each word, under one header.
    Csv,
}

impl Format {
    /// When only new words are marked, an easy one needs a mark too.
    fn brackets(self, level: Level, only_new: bool) -> [&'static str; 2] {
        // Weight and underlining tell the levels apart without colour vision.
        let colours = ["\x1b[32m", "\x1b[1;33m", "\x1b[1;4;31m"].map(|colour| [colour, "\x1b[0m"]);
        let brackets = if self == Self::Coloured {
            colours
        } else {
            [if only_new { ["<", ">"] } else { ["", ""] }, ["[", "]"], ["{", "}"]]
        };
        brackets[level as usize]
    }
}

/// Grades texts and writes the result. The [crate] page has an example.
#[derive(Debug)]
pub struct GradeWriter<'g, W> {
    learner: Learner<'g>,
    only_new: bool,
    format: Format,
    out: W,
    names_files: bool,
    started: bool,
}

/// The output for one block, and its words at each level. Buffers are used again and again.
#[derive(Default)]
struct Rendered {
    bytes: Vec<u8>,
    counts: [u64; 3],
}

impl<'g, W: Write + Send> GradeWriter<'g, W> {
    /// Writes to `out`, in large pieces.
    pub fn new(grader: &'g Grader, format: Format, out: W) -> Self {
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
    pub fn only_new_to(self, learner: Learner<'g>) -> Self {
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
        let (name, format, map) =
            (reader.name().to_owned(), self.format, std::mem::take(&mut reader.map));
        let file = self.names_files.then_some(name.as_str());
        let job = Job { learner: &self.learner, only_new: self.only_new, format, file, map: &map };
        let mut heading = self.heading(file);
        let (mut counts, mut ends_line) = ([0; 3], true);
        let (mut ready, mut next): (Vec<Rendered>, Vec<Rendered>) = Default::default();
        let mut send = |batch: &[Rendered]| {
            for block in batch.iter().filter(|block| !block.bytes.is_empty()) {
                self.out.write_all(std::mem::take(&mut heading).as_bytes())?;
                self.out.write_all(&block.bytes)?;
                counts.iter_mut().zip(block.counts).for_each(|(sum, count)| *sum += count);
                (self.started, ends_line) = (true, block.bytes.ends_with(b"\n"));
            }
            Ok(())
        };
        let failed = |cause| Error::io(OUTPUT, cause);
        each_batch(reader, |blocks| {
            next.resize_with(blocks.len(), Rendered::default);
            let work = blocks.par_iter().zip(&mut next);
            let render = |words: &mut _, (&block, into)| job.render(block, words, into);
            // One batch is written while the next is graded.
            let (sent, rendered) =
                rayon::join(|| send(&ready), || work.try_for_each_init(Vec::new, render));
            std::mem::swap(&mut ready, &mut next);
            sent.map_err(failed).and(rendered)
        })?;
        send(&ready).map_err(failed)?;
        let summary = summary(format, self.only_new, counts, ends_line);
        self.out.write_all(summary.as_bytes()).and_then(|()| self.out.flush()).map_err(failed)
    }

    fn heading(&self, file: Option<&str>) -> String {
        match (self.format, file) {
            (Format::Csv, _) if !self.started => {
                format!(
                    "text,start,end,lemma,pos,level,cefr,score{}\n",
                    file.map_or("", |_| ",file")
                )
            }
            (Format::Marked | Format::Coloured, Some(file)) => {
                format!("{}==> {} <==\n", if self.started { "\n" } else { "" }, for_terminal(file))
            }
            _ => String::new(),
        }
    }
}

/// The counts, which also serve as the key to the marks.
fn summary(format: Format, only_new: bool, counts: [u64; 3], ends_line: bool) -> String {
    let total: u64 = counts.iter().sum();
    if total == 0 || matches!(format, Format::JsonLines | Format::Csv) {
        return String::new();
    }
    let parts = Level::ALL.map(|level| {
        let ([open, close], count) = (format.brackets(level, only_new), counts[level as usize]);
        format!("{open}{level}{close} {count} ({:.1}%)", 100.0 * count as f64 / total as f64)
    });
    format!("{}\n{}\n", if ends_line { "" } else { "\n" }, parts.join(", "))
}

/// What every block of one text is rendered with.
struct Job<'a> {
    learner: &'a Learner<'a>,
    only_new: bool,
    format: Format,
    file: Option<&'a str>,
    map: &'a SourceMap,
}

impl<'j> Job<'j> {
    fn render<'a>(
        &self,
        block: Block<'a>,
        words: &mut Vec<Word<'a>>,
        into: &mut Rendered,
    ) -> Result<()>
    where
        'j: 'a,
    {
        words.clear();
        self.learner.grader().grade_block(block, words)?;
        if self.only_new {
            words.retain(|word| self.learner.is_new(word));
        }
        into.bytes.clear();
        if matches!(self.format, Format::Marked | Format::Coloured) {
            marked(into, self.format, self.only_new, block, words);
            return Ok(());
        }
        let row = if self.format == Format::Csv { csv_row } else { json_line };
        for word in words {
            word.range = self.map.source(word.range.clone());
            row(&mut into.bytes, word, self.file);
        }
        Ok(())
    }
}

fn marked(into: &mut Rendered, format: Format, only_new: bool, block: Block, words: &[Word]) {
    let (text, mut done) = (block.text(), 0);
    into.counts = [0; 3];
    for (word, level) in words.iter().filter_map(|word| Some((word, word.level()?))) {
        let [open, close] = format.brackets(level, only_new);
        into.counts[level as usize] += u64::from(!word.continues);
        let before = for_terminal(&text[done..word.range.start - block.start()]);
        for part in [&before, open, &for_terminal(word.text), close] {
            into.bytes.extend_from_slice(part.as_bytes());
        }
        done = word.range.end - block.start();
    }
    into.bytes.extend_from_slice(for_terminal(&text[done..]).as_bytes());
}
