//! Converts CEFR-SP, whose lines hold a sentence and two levels, with no header.

use anyhow::{Context, Result, bail, ensure};

use super::git::Checkout;

pub fn make(checkout: &Checkout, name: &str) -> Result<Vec<u8>> {
    let published = checkout.read_named(name)?;
    let table = convert(&String::from_utf8_lossy(&published)).with_context(|| name.to_owned())?;
    Ok(table.into_bytes())
}

fn convert(published: &str) -> Result<String> {
    let mut rows = String::new();
    for (index, line) in published.trim_start_matches('\u{feff}').lines().enumerate() {
        let cells: Vec<&str> = line.trim().split('\t').map(str::trim).collect();
        match cells[..] {
            [""] => {}
            [sentence, a, b] if is_level(a) && is_level(b) => {
                rows.push_str(&format!("{sentence}\t{a}\t{b}\n"));
            }
            _ => bail!("line {} is not a sentence and two levels from 1 to 6", index + 1),
        }
    }
    ensure!(!rows.is_empty(), "it has no sentences");
    Ok(format!("sentence\tlevel_a\tlevel_b\n{rows}"))
}

fn is_level(cell: &str) -> bool {
    matches!(cell.parse::<u8>(), Ok(1..=6))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_keep_their_order_under_a_header() {
        let table = convert("We ate soup .\t1\t2\r\n\r\nAudits deter fraud .\t5\t4").unwrap();
        assert_eq!(
            table,
            "sentence\tlevel_a\tlevel_b\nWe ate soup .\t1\t2\nAudits deter fraud .\t5\t4\n"
        );
    }

    #[test]
    fn another_form_is_refused() {
        let error = convert("We ate soup .\t1\t2\nIt was hot .\tA1\tA2\n").unwrap_err();
        assert!(error.to_string().contains("line 2"));
        assert!(convert("").is_err());
    }
}
