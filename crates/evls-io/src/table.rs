use std::cmp::Reverse;
use std::io::Write;
use std::path::Path;

use evls::{Cefr, Error, Grade, Level, Prediction, Result, Targets, Training, WordRow, Words};

use crate::escape::push_csv;
use crate::header::{self, LABEL, Names, POS, SENTENCE, WORD};
use crate::read::LARGEST;
use crate::{Input, OUTPUT};

/// The header is among this many rows, empty ones apart.
const HEADER_ROWS: usize = 20;
const SEPARATORS: [u8; 4] = *b",\t;|";
const ADDED: [&str; 2] = ["predicted_level", "predicted_score"];

#[derive(Debug, Clone)]
struct Row {
    line: u64,
    cells: Vec<String>,
}

/// A table of words, as people save it: XLSX, or text with commas, tabs, semicolons or bars, a title above the
/// header, empty rows and decimal commas. A bare list of words is a table too. The limit is 256 MB.
///
/// ```
/// let saved = "Unit 3\n\nHeadword;Part of speech;CEFR\nbook;verb;a2\nhovel;noun;C2\n";
/// let table = evls_io::Table::parse("unit.csv", saved)?;
/// assert_eq!(table.words()[0].pos, Some(evls::Pos::Verb));
/// assert_eq!(table.training()?.len(), 2);
/// # Ok::<(), evls::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Table {
    name: String,
    header: Vec<String>,
    rows: Vec<Row>,
}

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    // In a TSV file a quotation mark is usually text, and need not be closed.
    let quoting =
        separator != b'\t' || text.lines().all(|line| line.split('\t').all(is_well_quoted));
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).quoting(quoting).has_headers(false).flexible(true);
    let row = |record: csv::StringRecord| {
        let start = record.position().map_or(0, |at| at.byte() as usize);
        let blank_lines =
            text[start..].bytes().take_while(|byte| b"\r\n".contains(byte)).filter(|&b| b == b'\n');
        let line = record.position().map_or(1, |at| at.line()) + blank_lines.count() as u64;
        Row { line, cells: record.iter().map(str::to_owned).collect() }
    };
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.trim().is_empty())).map(row)
}

/// Whether a cell has no quotation marks, or has them as a spreadsheet writes them.
fn is_well_quoted(cell: &str) -> bool {
    let inner = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    inner.map_or(!cell.contains('"'), |inner| !inner.replace("\"\"", "").contains('"'))
}

/// Whether the last cell of a row has swallowed the rows below it.
fn is_unclosed(cell: &str, row_is_short: bool) -> bool {
    cell.contains('\n') && (row_is_short || cell.ends_with('\n') && cell.trim_end().contains('\n'))
}

impl Table {
    /// Reads a file, or standard input for `-`. Of a workbook it reads the first sheet with a table.
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(Input::open(path)?)
    }

    pub(crate) fn read(input: Input) -> Result<Self> {
        let name = input.name.clone();
        #[cfg(feature = "xlsx")]
        if input.kind == crate::read::Kind::Zip {
            let sheets = crate::read::xlsx::sheets(&name, &input.bytes()?)?;
            let tables = sheets.iter().map(|sheet| Self::parse(&name, sheet));
            // A sheet of notes can pass for a bare list, so one with more columns comes first.
            let merit = |table: &Result<Self>| {
                table.as_ref().ok().map(|t| (header::known_columns(&t.header), !t.rows.is_empty()))
            };
            return tables
                .min_by_key(|table| Reverse(merit(table)))
                .unwrap_or_else(|| Self::parse(&name, ""));
        }
        Self::parse(&name, &input.raw().read_all(LARGEST)?)
    }

    /// Reads a table from text. Errors call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            let first_rows = rows(text, separator).take(HEADER_ROWS).enumerate();
            first_rows.map(move |(at, row)| (header::known_columns(&row.cells), row, at, separator))
        });
        // In a bare list, `term` and `level` are words. Only `word`, near the top, is a header.
        let headers = candidates.filter(|(known, row, at, _)| {
            let is_list_header = *at < 3 && header::find(&row.cells, &WORD[..3]).is_some();
            *known > 0 && (row.cells.len() > 1 || is_list_header)
        });
        let best =
            headers.min_by_key(|(known, row, at, _)| (Reverse(*known), row.cells.len() == 1, *at));
        let has_header = best.is_some();
        let (header, rows) = match best {
            Some((_, header, at, separator)) => {
                (header.cells, rows(text, separator).skip(at + 1).collect())
            }
            None => (vec![WORD[0].to_owned()], rows(text, b',').collect()),
        };
        let mut table = Self { name: name.to_owned(), header, rows };
        table.column(WORD)?;
        table.even_out(has_header)?;
        Ok(table)
    }

    /// Gives every row the width of the header.
    fn even_out(&mut self, has_header: bool) -> Result<()> {
        let width = self.header.len();
        for row in &mut self.rows {
            let has_separator = !has_header && row.cells[0].contains(['\t', ';', '|']);
            let problem = if has_separator
                || row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty())
            {
                match has_header {
                    true => {
                        "the row has more cells than the header; put quotes round any cell with a separator in it"
                    }
                    false => "no column is named `word`; add a header row, such as `word,level`",
                }
            } else if row
                .cells
                .last()
                .is_some_and(|cell| is_unclosed(cell, row.cells.len() < width))
            {
                "a quotation mark is not closed; close it, or write it twice inside quotes"
            } else {
                row.cells.resize(width, String::new());
                continue;
            };
            return Err(Error::data(format!("{}, line {}", self.name, row.line), problem));
        }
        Ok(())
    }

    fn column(&self, names: Names) -> Result<usize> {
        header::find(&self.header, names).ok_or_else(|| {
            let wanted = if names == LABEL { "level` or `score" } else { names[0] };
            let found = self.header.join(", ");
            Error::data(
                &self.name,
                format!("no column is named `{wanted}` (it has: {found}); add or rename one"),
            )
        })
    }

    /// The word of each row. A part of speech that is not known counts as not given.
    pub fn words(&self) -> Words {
        let [word, pos, sentence] =
            [WORD, POS, SENTENCE].map(|names| header::find(&self.header, names));
        let word_row = |row: &Row| {
            let cell = |column: Option<usize>| {
                Some(row.cells[column?].trim()).filter(|cell| !cell.is_empty())
            };
            WordRow {
                word: cell(word).unwrap_or_default().to_owned(),
                pos: cell(pos).and_then(|pos| pos.parse().ok()),
                sentence: cell(sentence).map(str::to_owned),
            }
        };
        self.rows.iter().map(word_row).collect()
    }

    /// The label of each row, read by `parse`.
    fn labels<T>(&self, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let (word, label) = (self.column(WORD)?, self.column(LABEL)?);
        let read = |row: &Row| {
            let failed =
                |problem| Error::data(format!("{}, line {}", self.name, row.line), problem);
            match [word, label].into_iter().find(|&column| row.cells[column].trim().is_empty()) {
                Some(empty) => Err(failed(format!(
                    "`{}` is empty; fill it in, or remove the row",
                    self.header[empty]
                ))),
                None => parse(row.cells[label].trim()).map_err(|cause| failed(cause.to_string())),
            }
        };
        self.rows.iter().map(read).collect()
    }

    /// The words with their levels or scores, grouped by word. There must be two different labels.
    pub fn training(&self) -> Result<Training<Words>> {
        let number = |cell: &str| {
            let number =
                cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| {
                Error::data("score", format!("`{cell}` is not a number; write one, such as 0.4"))
            })
        };
        let numbers = self.labels(|cell| Ok(number(cell).is_ok()))?;
        let targets = if 2 * numbers.iter().filter(|&&is| is).count() > numbers.len() {
            Targets::scores(self.labels(number)?)?
        } else if let Ok(levels) = self.labels(str::parse::<Cefr>) {
            Cefr::targets(levels)?
        } else {
            Level::targets(self.labels(str::parse)?)?
        };
        let data = Training::labelled(self.words(), targets)?.grouped_by_word();
        data.require_targets(&self.name)?;
        Ok(data)
    }

    /// The words with their levels, for [`evls::Grader::with_levels`].
    pub fn levels(&self) -> Result<Vec<(WordRow, Grade)>> {
        Ok(self.words().iter().cloned().zip(self.labels(str::parse)?).collect())
    }

    /// Writes the rows back as CSV with `predicted_level` and `predicted_score`, which replace any
    /// columns of those names. A table without rows writes nothing.
    pub fn write_predictions(&self, predictions: &[Prediction], mut out: impl Write) -> Result<()> {
        if predictions.len() != self.rows.len() {
            return Err(Error::data(
                &self.name,
                "the predictions do not fit its rows; give one for each",
            ));
        }
        let mut bytes = Vec::new();
        let mut push_row = |cells: &[String], added: &str| {
            for (cell, _) in
                cells.iter().zip(&self.header).filter(|(_, name)| !ADDED.contains(&name.as_str()))
            {
                push_csv(&mut bytes, cell);
                bytes.push(b',');
            }
            bytes.extend_from_slice(added.as_bytes());
            bytes.push(b'\n');
        };
        if !self.rows.is_empty() {
            push_row(&self.header, &ADDED.join(","));
        }
        for (row, prediction) in self.rows.iter().zip(predictions) {
            push_row(
                &row.cells,
                &format!("{},{}", prediction.grade.level(), prediction.score as f32),
            );
        }
        out.write_all(&bytes).and_then(|()| out.flush()).map_err(|cause| Error::io(OUTPUT, cause))
    }
}
