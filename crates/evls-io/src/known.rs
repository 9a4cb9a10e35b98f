//! The words that a learner knows, from a list, a table or an Anki text export.

use std::path::Path;

use evls::{Error, Result};

use crate::header::{self, KNOWN, LABEL, LEARNER, Names, POS, WORD};
use crate::read::{Extract, Kind, LARGEST, html};
use crate::sheet::truth;
use crate::{Input, Row, Sheet};

const COLUMNS: [Names; 5] = [WORD, KNOWN, LEARNER, POS, LABEL];

/// Reads known words: a table's `word` column, where any `known` column says yes; or else the first
/// field of each line. Anki's own columns, its markup and its `[sound:…]` tags are left out.
pub fn read_known(path: &Path) -> Result<Vec<String>> {
    let input = Input::open(path)?;
    if input.kind == Kind::Zip {
        return of_table(Sheet::read(input, &COLUMNS)?);
    }
    let (name, text) = (input.name.clone(), input.raw().read_all(LARGEST)?);
    let settings: Vec<(&str, &str)> =
        text.lines().map_while(|line| line.strip_prefix('#')?.split_once(':')).collect();
    let is_anki = settings
        .iter()
        .any(|(key, _)| ["separator", "html"].contains(key) || key.ends_with(" column"));
    match Sheet::parse(&name, &text, &COLUMNS) {
        Ok(sheet) if !is_anki && !is_typed_list(&sheet) => of_table(sheet),
        // As a list, a faulty table would give the words that it says no to.
        Err(error) if text.lines().take(20).any(names_both) => Err(error),
        _ => of_list(&name, &text, &settings),
    }
}

fn names_both(line: &str) -> bool {
    let cells: Vec<String> = line.split([',', ';', '\t', '|']).map(String::from).collect();
    header::count(&cells, &[&WORD[..3], &KNOWN[..3]]) == 2
}

/// In `meagre, term, wan` the word `term` names no column.
fn is_typed_list(sheet: &Sheet) -> bool {
    let header = sheet.header();
    let is_spaced = header.iter().skip(1).any(|cell| cell.starts_with(' '));
    let is_sure = header::count(header, &COLUMNS) > 1 || sheet.find(&WORD[..3]) == Some(0);
    header.len() > 1 && (sheet.rows().is_empty() || is_spaced) && !is_sure
}

fn of_table(mut sheet: Sheet) -> Result<Vec<String>> {
    // A column called `answer` may hold translations, but one called `known` must say yes or no.
    let says_so = |&column: &usize| {
        sheet
            .rows()
            .iter()
            .all(|row| row.cell(column).is_empty() || truth(row.cell(column)).is_some())
    };
    if let Some(column) = sheet.find(&KNOWN[..3]).or(sheet.find(KNOWN).filter(says_so)) {
        sheet = sheet.filtered(|row: &Row| !row.cell(column).is_empty());
        let mut truths = sheet.truths(KNOWN)?.into_iter();
        if sheet
            .texts(LEARNER)
            .is_ok_and(|names| names.iter().any(|name| !name.eq_ignore_ascii_case(names[0])))
        {
            let problem =
                "it has the answers of several learners; keep one's, or use `evls tutor import`";
            return Err(Error::data(sheet.name(), problem));
        }
        sheet = sheet.filtered(|_| truths.next() == Some(true));
    }
    Ok(sheet.texts(WORD)?.into_iter().filter(|word| !word.is_empty()).map(String::from).collect())
}

fn of_list(name: &str, text: &str, settings: &[(&str, &str)]) -> Result<Vec<String>> {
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
        // Lines may be numbered.
        let fields = record.iter().skip(column).filter(|field| field.contains(char::is_alphabetic));
        for field in fields.take(if is_list { usize::MAX } else { 1 }) {
            let mut front = Extract::default();
            html(name, field, 0, &mut front)?;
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
