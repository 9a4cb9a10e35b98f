//! The words that a learner knows, from a list, a table or an Anki text export.

use std::path::Path;

use evls::{Error, Result};

use crate::header::{self, KNOWN, LABEL, LEARNER, Names, POS, WORD};
use crate::read::{Extract, Kind, LARGEST, html};
use crate::sheet::truth;
use crate::{Input, Row, Sheet};

const COLUMNS: [Names; 5] = [WORD, KNOWN, LEARNER, POS, LABEL];
/// A table's header is among this many lines.
const HEADER_LINES: usize = 20;

/// A line such as `#separator:tab`, at the top of an Anki export.
struct Setting<'a> {
    key: &'a str,
    value: &'a str,
}

impl<'a> Setting<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (key, value) = line.strip_prefix('#')?.split_once(':')?;
        Some(Self { key, value })
    }

    /// Whether it gives the number of a column that Anki added, as `#deck column:2` does.
    fn is_column(&self) -> bool {
        self.key.ends_with(" column")
    }

    /// Whether Anki wrote it. Otherwise it is a comment that happens to have a colon.
    fn is_from_anki(&self) -> bool {
        matches!(self.key, "separator" | "html") || self.is_column()
    }
}

/// Reads known words: a table's `word` column, where any `known` column says yes; or else the first
/// field of each line. Anki's own columns, its markup and its `[sound:…]` tags are left out.
pub fn read_known(path: &Path) -> Result<Vec<String>> {
    let input = Input::open(path)?;
    if input.kind == Kind::Zip {
        return of_table(Sheet::read(input, &COLUMNS)?);
    }
    let name = input.name.clone();
    let text = input.raw().read_all(LARGEST)?;
    let settings: Vec<Setting> = text.lines().map_while(Setting::parse).collect();
    let is_anki = settings.iter().any(Setting::is_from_anki);
    match Sheet::parse(&name, &text, &COLUMNS) {
        Ok(sheet) if !is_anki && !is_typed_list(&sheet) => of_table(sheet),
        // As a list, a faulty table would give the words that it says no to.
        Err(error) if text.lines().take(HEADER_LINES).any(names_word_and_known) => Err(error),
        _ => of_list(&name, &text, &settings),
    }
}

fn names_word_and_known(line: &str) -> bool {
    let cells: Vec<String> = line.split([',', ';', '\t', '|']).map(String::from).collect();
    header::count(&cells, &[header::surest(WORD), header::surest(KNOWN)]) == 2
}

/// Whether the header is really a list of words: in `meagre, term, wan`, `term` names no column.
fn is_typed_list(sheet: &Sheet) -> bool {
    let header = sheet.header();
    let is_spaced = header.iter().skip(1).any(|cell| cell.starts_with(' '));
    let is_sure =
        header::count(header, &COLUMNS) > 1 || sheet.find(header::surest(WORD)) == Some(0);
    header.len() > 1 && (sheet.rows().is_empty() || is_spaced) && !is_sure
}

/// The column that says whether each word is known, if there is one.
fn known_column(sheet: &Sheet) -> Option<usize> {
    if let Some(column) = sheet.find(header::surest(KNOWN)) {
        return Some(column);
    }
    // A column with a looser name, such as `answer`, may hold translations instead.
    let column = sheet.find(KNOWN)?;
    let mut cells = sheet.rows().iter().map(|row| row.cell(column));
    cells.all(|cell| cell.is_empty() || truth(cell).is_some()).then_some(column)
}

fn has_several_learners(sheet: &Sheet) -> bool {
    let Ok(names) = sheet.texts(LEARNER) else { return false };
    names.iter().any(|name| !name.eq_ignore_ascii_case(names[0]))
}

fn of_table(mut sheet: Sheet) -> Result<Vec<String>> {
    if let Some(column) = known_column(&sheet) {
        sheet = sheet.filtered(|row: &Row| !row.cell(column).is_empty());
        let mut truths = sheet.truths(KNOWN)?.into_iter();
        if has_several_learners(&sheet) {
            let problem =
                "it has the answers of several learners; keep one's, or use `evls tutor import`";
            return Err(Error::data(sheet.name(), problem));
        }
        sheet = sheet.filtered(|_| truths.next() == Some(true));
    }
    Ok(sheet.texts(WORD)?.into_iter().filter(|word| !word.is_empty()).map(String::from).collect())
}

/// The separator that the settings name, or without that setting one that the text has.
fn separator(text: &str, settings: &[Setting]) -> char {
    const SEPARATORS: [(&str, char); 5] =
        [("tab", '\t'), ("semicolon", ';'), ("pipe", '|'), ("comma", ','), ("colon", ':')];
    let setting = settings.iter().find(|setting| setting.key == "separator");
    let named = setting.map(|setting| setting.value.trim().to_lowercase());
    for (name, mark) in SEPARATORS {
        let is_used = match &named {
            Some(named) => named == name || named.starts_with(mark),
            None => mark != ':' && text.contains(mark),
        };
        if is_used {
            return mark;
        }
    }
    '\t'
}

/// The first column that Anki did not add itself.
fn first_own_column(settings: &[Setting]) -> usize {
    let is_added = |column: usize| {
        settings
            .iter()
            .any(|setting| setting.is_column() && setting.value.trim().parse() == Ok(column + 1))
    };
    (0..=settings.len()).find(|&column| !is_added(column)).unwrap_or(0)
}

/// The word in a field, without markup, later lines, sound tags, or a note in brackets after it.
fn word_in(name: &str, field: &str) -> Result<Option<String>> {
    let mut plain = Extract::default();
    html(name, field, 0, &mut plain)?;
    let mut parts = plain.text.split(['\n', '[', '(']).map(str::trim);
    Ok(parts.find(|part| !part.is_empty() && !part.starts_with("sound:")).map(String::from))
}

fn of_list(name: &str, text: &str, settings: &[Setting]) -> Result<Vec<String>> {
    let separator = separator(text, settings);
    let column = first_own_column(settings);
    // Words with commas between them are a list, and so is a single line.
    let is_every_field_a_word = settings.is_empty()
        && (separator == ',' || (separator != '\t' && text.trim().lines().count() == 1));
    let words_per_line = if is_every_field_a_word { usize::MAX } else { 1 };
    let body: String = text.split_inclusive('\n').skip(settings.len()).collect();
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).flexible(true);
    let mut words = Vec::new();
    for record in reader.from_reader(body.as_bytes()).into_records().flatten() {
        // Lines may be numbered.
        let fields = record.iter().skip(column).filter(|field| field.contains(char::is_alphabetic));
        for field in fields.take(words_per_line) {
            if let Some(word) = word_in(name, field)? {
                words.push(word);
            }
        }
    }
    Ok(words)
}
