//! Reads the documents of a corpus from text, JSON Lines or a table.

use evls::nlp::corpus::Document;
use evls::{Error, Result};
use rayon::prelude::*;

use crate::header::{self, CATEGORY, TEXT, TITLE};
use crate::read::{Kind, LARGEST, Record};
use crate::{Input, Sheet, TextReader};

/// About this many bytes are handed over at a time.
const BATCH: usize = 2 << 20;

/// Hands over the documents of a file, in batches and in order.
///
/// JSON Lines and tables have a document in each row, under `text`, with
/// an optional `category` and `id`. Any other file is one document, or one for each line if
/// `by_line` is set. JSON Lines and plain text stream, and only a line is limited, to 256 MB.
pub fn read_documents(
    input: Input,
    by_line: bool,
    mut take: impl FnMut(Vec<Document>) -> Result<()>,
) -> Result<()> {
    let name = input.name.clone();
    let unspaced_start: String = input.plain_start().split_whitespace().collect();
    if unspaced_start.starts_with("[{\"") {
        let problem =
            "it is one JSON array; write one object with `text` a line, as `jq -c '.[]'` does";
        return Err(Error::data(name, problem));
    }
    let is_json = input.kind == Kind::JsonLines || unspaced_start.starts_with("{\"");
    if is_table(&input) {
        return take(table_documents(&Sheet::read(input, &[TEXT, CATEGORY, TITLE])?)?);
    }
    if is_json {
        read_lines(&name, input.raw(), |number, line| Record::parse(&name, number, line), take)
    } else if by_line {
        let plain =
            |_, line: &str| Ok(Record { text: line.to_owned(), category: None, title: None });
        read_lines(&name, input.text()?, plain, take)
    } else {
        read_one_document(&name, input.text()?, take)
    }
}

/// Hands over a text as one document, in parts that continue each other.
fn read_one_document(
    name: &str,
    reader: TextReader,
    mut take: impl FnMut(Vec<Document>) -> Result<()>,
) -> Result<()> {
    let mut continues = false;
    each_part(reader, &["\n\n", "\n", " "], |text| {
        let part = Document { name: name.to_owned(), continues, ..Document::new(text) };
        continues |= !text.trim().is_empty();
        take(vec![part])
    })
}

/// Hands over a document for each line that is not blank. `parse` gets the line's number and text.
fn read_lines(
    name: &str,
    reader: TextReader,
    parse: impl Fn(u64, &str) -> Result<Record> + Sync,
    mut take: impl FnMut(Vec<Document>) -> Result<()>,
) -> Result<()> {
    let document = |&(number, line): &(u64, &str)| {
        let Record { text, category, title } = parse(number, line)?;
        let name = title.unwrap_or_else(|| format!("{name}, line {number}"));
        Ok(Document { text, category: category.unwrap_or_default(), name, continues: false })
    };
    let mut lines_before = 0;
    each_part(reader, &["\n"], |text| {
        let lines: Vec<(u64, &str)> = (lines_before + 1..).zip(text.lines()).collect();
        lines_before += lines.len() as u64;
        // Collected first, so that the error is that of the earliest line.
        let read: Vec<Result<_>> =
            lines.par_iter().filter(|(_, line)| !line.trim().is_empty()).map(document).collect();
        take(read.into_iter().collect::<Result<_>>()?)
    })
}

/// Whether a file is a table: by its name, or by a header that has `text` beside a category or a title.
fn is_table(input: &Input) -> bool {
    let name = input.name.to_lowercase();
    let start = input.plain_start();
    let first_line = start.lines().next().filter(|line| !line.starts_with('{')).unwrap_or("");
    let cells: Vec<String> = first_line.split([',', ';', '\t']).map(String::from).collect();
    [".csv", ".tsv", ".xlsx"].iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending))
        || (header::find(&cells, TEXT).is_some() && header::count(&cells, &[CATEGORY, TITLE]) > 0)
}

fn table_documents(sheet: &Sheet) -> Result<Vec<Document>> {
    let text = sheet.column(TEXT)?;
    let category = sheet.find(CATEGORY);
    let title = sheet.find(TITLE);
    let document = |row: &crate::Row| Document {
        name: title.map_or_else(|| sheet.place(row), |title| row.cell(title).to_owned()),
        ..Document::new(row.cell(text))
            .in_category(category.map_or("", |category| row.cell(category)))
    };
    Ok(sheet.rows().iter().map(document).collect())
}

/// Cuts a stream into parts. `ends` are the marks that a part may end in, the best first.
fn each_part(
    mut reader: TextReader,
    ends: &[&str],
    mut take: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut text = String::new();
    loop {
        let held = text.len();
        let has_ended = reader.read(&mut text, BATCH)?;
        if has_ended {
            return take(text.trim_start_matches('\u{feff}'));
        }
        if let Some(end) =
            ends.iter().find_map(|end| text[held..].rfind(end).map(|at| held + at + end.len()))
        {
            take(text[..end].trim_start_matches('\u{feff}'))?;
            text.drain(..end);
        } else if text.len() > LARGEST {
            return Err(Error::data(reader.name(), "a line is over the limit of 256 MB; split it"));
        }
    }
}
