//! Tells prose that was wrapped at a fixed width from text whose line ends matter.

use std::ops::Range;

/// The lengths in bytes that a full line of wrapped prose has.
const FULL_LINE: Range<usize> = 55..110;
/// Fewer lines than this show no pattern.
const FEWEST_LINES: usize = 4;

/// Whether a text is prose that was wrapped at a fixed width, and so should flow on a screen. Any
/// other line ends were meant.
///
/// ```
/// assert!(!evls_io::is_wrapped("Roses are red,\nviolets are blue."));
/// assert!(evls_io::is_wrapped(&format!("{}\n", "word ".repeat(14)).repeat(5)));
/// ```
pub fn is_wrapped(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let full = lines.clone().filter(|line| FULL_LINE.contains(&line.len())).count();
    let all = lines.count();
    all >= FEWEST_LINES && 2 * full > all
}
