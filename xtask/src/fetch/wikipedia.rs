//! Converts the Schools Wikipedia from Wikispeedia's release, and keeps only its running prose.
//!
//! The release has a file for each article, laid out as a text browser would show it, and the
//! subjects in `categories.tsv`. Both name an article as in a URL.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::git::Checkout;
use super::tree::file_name;

const MIN_PARAGRAPH_WORDS: usize = 15;
const MIN_ARTICLE_WORDS: usize = 80;

pub fn make(checkout: &Checkout) -> Result<Vec<u8>> {
    let categories = checkout.read_named("categories.tsv")?;
    let subjects = subjects(&String::from_utf8_lossy(&categories));
    ensure!(!subjects.is_empty(), "categories.tsv has no rows like `Title<tab>subject.Science`");

    let paths = checkout.tree.collection(".txt")?;
    let mut file = GzEncoder::new(Vec::new(), Compression::default());
    let mut kept = 0;
    for (path, published) in paths.iter().zip(checkout.read(&paths)?) {
        let title = title(file_name(path).trim_end_matches(".txt"));
        let Some(subject) = subjects.get(&title) else { continue };
        let text = prose(&String::from_utf8_lossy(&published));
        if text.split_whitespace().count() >= MIN_ARTICLE_WORDS {
            writeln!(
                file,
                r#"{{"title": {}, "category": {}, "text": {}}}"#,
                json!(title),
                json!(subject),
                json!(text)
            )?;
            kept += 1;
        }
    }
    // Nearly every article has prose, so a small yield means that these are other files.
    ensure!(
        kept * 2 >= subjects.len(),
        "of the {} articles in categories.tsv, only {kept} were found with prose beside {}; \
         the repository must hold Wikispeedia's plaintext_articles, unpacked",
        subjects.len(),
        paths[0]
    );
    Ok(file.finish()?)
}

/// The broad subject of each title. An article with several has the first that is listed.
fn subjects(categories: &str) -> BTreeMap<String, String> {
    let mut subjects = BTreeMap::new();
    for line in categories.lines() {
        if !line.starts_with('#')
            && let Some((name, category)) = line.split_once("\tsubject.")
            && let Some(subject) = category.trim().split('.').next()
        {
            subjects.entry(title(name)).or_insert_with(|| subject.to_owned());
        }
    }
    subjects
}

/// Decodes a name such as `Caf%C3%A9_tables`.
fn title(name: &str) -> String {
    let mut pieces = name.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or(""));
    for piece in pieces {
        if let Some((digits, rest)) = piece.split_at_checked(2)
            && let Ok(byte) = u8::from_str_radix(digits, 16)
        {
            bytes.push(byte);
            bytes.extend(rest.bytes());
        } else {
            bytes.push(b'%');
            bytes.extend(piece.bytes());
        }
    }
    String::from_utf8_lossy(&bytes).replace('_', " ")
}

/// The paragraphs above the footer, each on one line, with blank lines between them.
fn prose(page: &str) -> String {
    let body = match page.rsplit_once("\n   Retrieved from") {
        Some((body, _footer)) => body,
        None => page,
    };
    let lines: Vec<&str> = body.lines().collect();
    let blocks = lines.split(|line| line.trim().is_empty());
    let paragraphs: Vec<String> = blocks.filter_map(paragraph).collect();
    paragraphs.join("\n\n")
}

/// A block of lines as a paragraph, if it is prose.
fn paragraph(block: &[&str]) -> Option<String> {
    let mut words = Vec::new();
    for line in block {
        // This marks a picture, whose caption is printed twice and runs into the text around it.
        if line.trim() == "Enlarge" {
            return None;
        }
        // The header and headings are not indented. Lists and tables are indented further.
        let indent = line.len() - line.trim_start_matches(' ').len();
        if indent == 3 {
            words.extend(line.split_whitespace());
        }
    }
    // A link leaves a space before itself, even after a bracket.
    let text = words.join(" ").replace("( ", "(");
    if text.split(' ').count() >= MIN_PARAGRAPH_WORDS && ends_a_sentence(&text) {
        Some(text)
    } else {
        None
    }
}

fn ends_a_sentence(text: &str) -> bool {
    let unclosed = text.strip_suffix(['"', '\'', ')']).unwrap_or(text);
    unclosed.ends_with(['.', '!', '?'])
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = r#"   #copyright

Kettle

2007 Schools Wikipedia Selection. Related subjects: Pots and pans; Things
that whistle; Other things that are found in a kitchen etc.

   A kettle is a pot ( usually of steel) in which people boil the water
   that they need for their tea.
     * An item of a list.

Uses

   Too short to keep.

   A copper kettle that stands on a stove in a farm kitchen.
   Enlarge
   A copper kettle that stands on a stove in a farm kitchen.

   There are many other things that one can do with a kettle, and here
   are some of them:

   An old cook once told all of the people who worked for her, "Never
   let it boil dry."
   Retrieved from "the place where this page was found"
   This made-up footer is long enough to be taken for a paragraph if it is
   not cut off.
"#;

    #[test]
    fn only_prose_is_kept() {
        let expected = "A kettle is a pot (usually of steel) in which people boil the water that \
                        they need for their tea.\n\nAn old cook once told all of the people who \
                        worked for her, \"Never let it boil dry.\"";
        assert_eq!(prose(PAGE), expected);
        assert_eq!(prose(&PAGE.replace('\n', "\r\n")), expected);
    }

    #[test]
    fn names_are_decoded() {
        assert_eq!(title("Caf%C3%A9_tables_%28round%29"), "Café tables (round)");
        assert_eq!(title("100%_wool%"), "100% wool%");
    }

    #[test]
    fn the_first_broad_subject_is_taken() {
        let subjects =
            subjects("# Notes\n\nTea_pot\tsubject.Everyday_life.Drink\nTea_pot\tsubject.Art\n");
        assert_eq!(subjects, BTreeMap::from([("Tea pot".into(), "Everyday_life".into())]));
    }
}
