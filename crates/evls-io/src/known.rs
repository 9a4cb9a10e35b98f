//! The words that a learner knows, from a list, a table or an Anki text export.

use std::path::Path;

use evls::Result;

use crate::read::{Extract, Kind, LARGEST, html};
use crate::{Input, Table};

/// Reads known words: a table's `word` column, or else the first field of each line. Anki's own
/// columns, its markup and its `[sound:…]` tags are left out.
pub fn read_known(path: &Path) -> Result<Vec<String>> {
    let input = Input::open(path)?;
    let words = |table: Table| table.words().iter().map(|row| row.word.clone()).collect();
    if input.kind == Kind::Zip {
        return Table::read(input).map(words);
    }
    let (name, text) = (input.name.clone(), input.raw().read_all(LARGEST)?);
    let settings: Vec<(&str, &str)> =
        text.lines().map_while(|line| line.strip_prefix('#')?.split_once(':')).collect();
    if let Some(table) = settings.is_empty().then(|| Table::parse(&name, &text).ok()).flatten() {
        return Ok(words(table));
    }
    let named = settings
        .iter()
        .find(|(key, _)| *key == "separator")
        .map(|(_, value)| value.trim().to_lowercase());
    let separators =
        [("tab", '\t'), ("semicolon", ';'), ("pipe", '|'), ("comma", ','), ("colon", ':')];
    let is_it = |(word, mark): &(&str, char)| {
        named.as_ref().map_or(*mark != ':' && text.contains(*mark), |name| {
            name == word || name.starts_with(*mark)
        })
    };
    let separator = separators.into_iter().find(is_it).map_or('\t', |(_, mark)| mark);
    let is_ankis = |column: &usize| {
        settings
            .iter()
            .any(|(key, value)| key.ends_with(" column") && value.trim().parse() == Ok(column + 1))
    };
    let column = (0..=settings.len()).find(|column| !is_ankis(column)).unwrap_or(0);
    // Words with commas between them are a list, and so is a single line.
    let is_list = settings.is_empty()
        && (separator == ',' || separator != '\t' && text.trim().lines().count() == 1);
    let body: String = text.split_inclusive('\n').skip(settings.len()).collect();
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).flexible(true);
    let mut words = Vec::new();
    for record in reader.from_reader(body.as_bytes()).into_records().flatten() {
        for field in record.iter().skip(column).take(if is_list { usize::MAX } else { 1 }) {
            let mut front = Extract::default();
            html(&name, field, 0, &mut front)?;
            let word = front
                .text
                .split(['\n', '[', '('])
                .map(str::trim)
                .find(|part| !part.is_empty() && !part.starts_with("sound:"));
            words.extend(word.map(String::from));
        }
    }
    Ok(words)
}
