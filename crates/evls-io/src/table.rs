//! A table of words to train on, or to predict levels for.

use std::io::Write;
use std::path::Path;

use evls::{Cefr, Error, Grade, Level, Prediction, Result, Targets, Training, WordRow, Words};

use crate::header::{LABEL, Names, POS, SENTENCE, WORD};
use crate::sheet::number;
use crate::{Input, Row, Sheet};

const COLUMNS: [Names; 4] = [WORD, POS, SENTENCE, LABEL];

/// A [`Sheet`] of words, with levels or scores. A bare list of words is a table too.
///
/// ```
/// let saved = "Unit 3\n\nHeadword;Part of speech;CEFR\nbook;verb;a2\nhovel;noun;C2\n";
/// let table = evls_io::Table::parse("unit.csv", saved)?;
/// assert_eq!(table.words()[0].pos, Some(evls::Pos::Verb));
/// assert_eq!(table.training()?.len(), 2);
/// # Ok::<(), evls::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Table(Sheet);

impl Table {
    /// Reads a file, or standard input for `-`. Of a workbook it reads the first sheet with a table.
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(Input::open(path)?)
    }

    pub(crate) fn read(input: Input) -> Result<Self> {
        Sheet::read(input, &COLUMNS).map(Self)
    }

    /// Reads a table from text. Errors call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Sheet::parse(name, text, &COLUMNS).map(Self)
    }

    /// The word of each row. A part of speech that is not known counts as not given.
    pub fn words(&self) -> Words {
        let word = self.0.find(WORD);
        let pos = self.0.find(POS);
        let sentence = self.0.find(SENTENCE);
        let word_row = |row: &Row| WordRow {
            word: given_cell(row, word).unwrap_or_default().to_owned(),
            pos: given_cell(row, pos).and_then(|pos| pos.parse().ok()),
            sentence: given_cell(row, sentence).map(str::to_owned),
        };
        self.0.rows().iter().map(word_row).collect()
    }

    /// The label of each row, read by `parse`.
    fn labels<T>(&self, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let word = self.0.column(WORD)?;
        let label = self.0.column(LABEL)?;
        let read = |row| {
            self.0.filled(row, word)?;
            let cell = self.0.filled(row, label)?;
            parse(cell).map_err(|cause| Error::data(self.0.place(row), cause.to_string()))
        };
        self.0.rows().iter().map(read).collect()
    }

    /// The words with their levels or scores, grouped by lemma. There must be two different labels.
    pub fn training(&self) -> Result<Training<Words>> {
        let numbers = self.labels(|cell| Ok(number(cell)))?;
        let is_mostly_numbers = 2 * numbers.iter().flatten().count() > numbers.len();
        let targets = if is_mostly_numbers {
            Targets::scores(self.0.numbers(LABEL)?)?
        } else if let Ok(levels) = self.labels(str::parse::<Cefr>) {
            Cefr::targets(levels)?
        } else {
            Level::targets(self.labels(str::parse)?)?
        };
        let data =
            evls::grouped_by_lemma(Training::labelled(self.words(), targets)?, &evls::english())?;
        data.require_targets(self.0.name())?;
        Ok(data)
    }

    /// The words with their levels, for [`evls::Grader::with_levels`].
    pub fn levels(&self) -> Result<Vec<(WordRow, Grade)>> {
        Ok(self.words().iter().cloned().zip(self.labels(str::parse)?).collect())
    }

    /// Writes the rows back as CSV with `predicted_level` and `predicted_score`, which replace any
    /// columns of those names. A table without rows writes nothing.
    pub fn write_predictions(&self, predictions: &[Prediction], out: impl Write) -> Result<()> {
        let cells =
            |row: &Prediction| [row.grade.level().to_string(), (row.score as f32).to_string()];
        self.0.write_with(
            ["predicted_level", "predicted_score"],
            predictions.iter().map(cells),
            out,
        )
    }
}

/// A cell, if the table has its column and it is not empty.
fn given_cell(row: &Row, column: Option<usize>) -> Option<&str> {
    let cell = row.cell(column?);
    if cell.is_empty() { None } else { Some(cell) }
}
