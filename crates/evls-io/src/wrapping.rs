/// Whether a text is prose that was wrapped at a fixed width, and so should flow on a screen. Any
/// other line ends were meant.
///
/// ```
/// assert!(!evls_io::is_wrapped("Roses are red,\nviolets are blue."));
/// assert!(evls_io::is_wrapped(&format!("{}\n", "word ".repeat(14)).repeat(5)));
/// ```
pub fn is_wrapped(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let full = lines().filter(|line| (55..110).contains(&line.len())).count();
    2 * full > lines().count() && lines().nth(3).is_some()
}
