//! Converts OneStopEnglish, which has a file such as `Title-ele.txt` for each article and level.

use anyhow::{Result, ensure};

use super::git::Checkout;
use super::tree::file_name;

const LEVELS: [&str; 3] = ["ele", "int", "adv"];

/// The names of the levels, one of which may be a file's first line.
const HEADINGS: [&str; 3] = ["Elementary", "Intermediate", "Advanced"];

pub fn make(checkout: &Checkout) -> Result<Vec<u8>> {
    let mut table = String::from("article\tlevel\ttext\n");
    for level in LEVELS {
        let suffix = format!("-{level}.txt");
        let paths = checkout.tree.collection(&suffix)?;
        for (path, published) in paths.iter().zip(checkout.read(&paths)?) {
            // A few titles end in a space. It stays, since the build splits the articles by title.
            let title = file_name(path).trim_end_matches(&suffix);
            let text = one_line(&published);
            ensure!(!text.is_empty(), "{path} has no text");
            table.push_str(&format!("{title}\t{level}\t{text}\n"));
        }
    }
    Ok(table.into_bytes())
}

/// An article without its heading, and with single spaces between its words.
fn one_line(published: &[u8]) -> String {
    let text: String = published.utf8_chunks().map(|chunk| chunk.valid()).collect();
    let mut words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    // An article may itself begin with "Advanced", so a heading must be alone on its line.
    let first_line = text.trim_start_matches(is_gap).split(['\r', '\n']).next().unwrap_or("");
    if HEADINGS.contains(&first_line.trim_end()) {
        words.remove(0);
    }
    words.join(" ")
}

/// Besides spaces, a byte order mark and the control codes that damaged quotation marks turn into.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1c}'..='\u{1f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_article_becomes_one_line() {
        let published = "\u{feff}Intermediate \r\nThe  town’s ferry\tis late.\r\n\r\nWe wait. \n";
        assert_eq!(one_line(published.as_bytes()), "The town’s ferry is late. We wait.");
    }

    #[test]
    fn a_first_word_is_not_a_heading() {
        assert_eq!(one_line(b"Advanced kites fly.\n"), "Advanced kites fly.");
    }

    #[test]
    fn damaged_characters_are_dropped() {
        assert_eq!(one_line(b"\x1cIt\x92s late,\x1d he said."), "Its late, he said.");
    }
}
