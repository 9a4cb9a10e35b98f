//! Informal spellings, and the standard ones that they stand for.

use super::without_accents;

/// What each kept letter is worth in Zipf frequency. A double letter wins unless it makes a far
/// rarer word: `goood` is `good`, but `sooo` is `so`.
const ZIPF_PER_LETTER: f64 = 2.0;

/// The listed spelling of an unlisted word that has an accent, a dropped g or stretched letters.
///
/// `frequency` gives the Zipf frequency of a spelling (log10 of its uses in a billion words), if it
/// is a listed word.
pub fn respell(spelling: &str, frequency: impl Fn(&str) -> Option<f64>) -> Option<String> {
    let is_listed = |candidate: &String| frequency(candidate).is_some();
    if !spelling.is_ascii() {
        let plain = without_accents(spelling);
        return if is_listed(&plain) { Some(plain) } else { None };
    }
    let bare = spelling.trim_end_matches('\'');
    if bare.len() > 3 && bare.ends_with("in") {
        let with_g = format!("{bare}g");
        if is_listed(&with_g) {
            return Some(with_g);
        }
    }
    if let Some(stem) = bare.strip_suffix("'d") {
        let with_ed = format!("{stem}ed");
        if is_listed(&with_ed) {
            return Some(with_ed);
        }
    }
    let merit = |candidate: &String| {
        frequency(candidate).unwrap_or(0.0) + ZIPF_PER_LETTER * candidate.len() as f64
    };
    unstretched(spelling).into_iter().filter(is_listed).max_by(|a, b| merit(a).total_cmp(&merit(b)))
}

/// Every way to write each stretched letter once or twice.
fn unstretched(spelling: &str) -> Vec<String> {
    const MOST_CANDIDATES: usize = 16;
    let runs: Vec<&[u8]> = spelling.as_bytes().chunk_by(|a, b| a == b).collect();
    let is_stretched = |at: usize| {
        let is_last = at + 1 == runs.len();
        let longest_unstretched = if is_last { 1 } else { 2 };
        runs[at].len() > longest_unstretched
    };
    if runs.len() < 2 || !(0..runs.len()).any(is_stretched) {
        return Vec::new();
    }
    let mut candidates = vec![String::new()];
    for run in &runs {
        let letter = char::from(run[0]);
        for candidate in &mut candidates {
            candidate.push(letter);
        }
        if run.len() > 1 && candidates.len() < MOST_CANDIDATES {
            let doubled: Vec<_> = candidates.iter().map(|once| format!("{once}{letter}")).collect();
            candidates.extend(doubled);
        }
    }
    candidates
}
