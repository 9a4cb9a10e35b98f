use evls::nlp::corpus::Document;
use evls::{Error, Result};
use rayon::prelude::*;

use crate::header::{self, CATEGORY, TEXT, TITLE};
use crate::read::{Kind, LARGEST, Record};
use crate::{Input, Sheet, TextReader};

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
    let signs: String = input.plain_start().split_whitespace().collect();
    if signs.starts_with("[{\"") {
        let problem =
            "it is one JSON array; write one object with `text` a line, as `jq -c '.[]'` does";
        return Err(Error::data(name, problem));
    }
    let is_json = input.kind == Kind::JsonLines || signs.starts_with("{\"");
    if is_table(&input) {
        return take(rows(&Sheet::read(input, &[TEXT, CATEGORY, TITLE])?)?);
    }
    let (reader, mut lines_before) = (if is_json { input.raw() } else { input.text()? }, 0);
    if !is_json && !by_line {
        let mut continues = false;
        return each_part(reader, &["\n\n", "\n", " "], |text| {
            let part = Document { name: name.clone(), continues, ..Document::new(text) };
            continues |= !text.trim().is_empty();
            take(vec![part])
        });
    }
    each_part(reader, &["\n"], |text| {
        let lines: Vec<(u64, &str)> = (lines_before + 1..).zip(text.lines()).collect();
        lines_before += lines.len() as u64;
        let document = |&(number, line): &(u64, &str)| {
            let plain = || Ok(Record { text: line.to_owned(), category: None, title: None });
            let Record { text, category, title } =
                if is_json { Record::parse(&name, number, line) } else { plain() }?;
            let name = title.unwrap_or_else(|| format!("{name}, line {number}"));
            Ok(Document { text, category: category.unwrap_or_default(), name, continues: false })
        };
        // Collected first, so that the error is that of the earliest line.
        let read: Vec<Result<_>> =
            lines.par_iter().filter(|line| !line.1.trim().is_empty()).map(document).collect();
        take(read.into_iter().collect::<Result<_>>()?)
    })
}

/// By its name, or by a header that has `text` beside a category or a title.
fn is_table(input: &Input) -> bool {
    let (name, start) = (input.name.to_lowercase(), input.plain_start());
    let first_line = start.lines().next().filter(|line| !line.starts_with('{')).unwrap_or("");
    let cells: Vec<String> = first_line.split([',', ';', '\t']).map(String::from).collect();
    [".csv", ".tsv", ".xlsx"].iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending))
        || header::find(&cells, TEXT).is_some() && header::count(&cells, &[CATEGORY, TITLE]) > 0
}

fn rows(sheet: &Sheet) -> Result<Vec<Document>> {
    let (text, category, title) = (sheet.column(TEXT)?, sheet.find(CATEGORY), sheet.find(TITLE));
    let document = |row: &crate::Row| Document {
        name: title.map_or_else(|| sheet.place(row), |title| row.cell(title).to_owned()),
        ..Document::new(row.cell(text))
            .in_category(category.map_or("", |category| row.cell(category)))
    };
    Ok(sheet.rows().iter().map(document).collect())
}

/// Cuts a stream into parts that end in the first of the `ends` that they have.
fn each_part(
    mut reader: TextReader,
    ends: &[&str],
    mut take: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut text = String::new();
    loop {
        let held = text.len();
        if reader.read(&mut text, BATCH)? {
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
