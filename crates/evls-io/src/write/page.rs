//! Graded texts as a web page.

use std::collections::HashMap;

use evls::{Cefr, Learner, Pos, Word};
use htmlize::escape_text;

/// A row of the word list, which the marks in the text also point to for their glosses.
#[derive(Debug)]
struct Listed<'g> {
    lemma: String,
    pos: Pos,
    cefr: Cefr,
    gloss: &'g str,
    count: u64,
}

/// One self-contained web page: marked texts, a control for the reader's level, a chart, a word list.
///
/// ```
/// let grader = evls::Grader::english();
/// let learner = evls::Learner::new(&grader);
/// let mut page = evls_io::Page::new(&learner);
/// page.add("A note", "A wan <script> smile.");
/// assert!(page.html().contains(r#"A <mark class="C2" data-row="0">wan</mark> &lt;"#));
/// ```
#[derive(Debug)]
pub struct Page<'g> {
    learner: &'g Learner,
    profile: evls::Profile<'g>,
    titles: Vec<String>,
    texts: String,
    rows: Vec<Listed<'g>>,
    places: HashMap<(String, Pos), usize>,
}

impl<'g> Page<'g> {
    /// An empty page. Words that the learner has listed as known are never marked.
    pub fn new(learner: &'g Learner) -> Self {
        let profile = learner.grader().profile("");
        Self {
            learner,
            profile,
            titles: Vec::new(),
            texts: String::new(),
            rows: Vec::new(),
            places: HashMap::new(),
        }
    }

    /// Adds a text. A blank line ends a paragraph.
    pub fn add(&mut self, title: &str, text: &str) {
        let title = escape_text(title);
        self.texts += &format!("<article><h2>{title}</h2><p>");
        self.titles.push(title.into_owned());
        let is_wrapped = crate::is_wrapped(text);
        let mut done = 0;
        for word in evls::parallel::words(self.learner.grader(), text) {
            self.profile.add(&word);
            let Some(cefr) = word.cefr() else { continue };
            // A1 is the lowest level that a reader can choose, so its words are never new.
            if cefr == Cefr::A1 || self.learner.has_listed(&word) {
                continue;
            }
            self.push_plain(&text[done..word.range.start], is_wrapped);
            let row = self.count_in_list(&word, cefr);
            self.texts += &format!(
                r#"<mark class="{cefr}" data-row="{row}">{}</mark>"#,
                escape_text(word.text)
            );
            done = word.range.end;
        }
        self.push_plain(&text[done..], is_wrapped);
        self.texts += "</p></article>";
    }

    /// Adds the text between two marks. In a text that is wrapped to a width, a line break is only a space.
    fn push_plain(&mut self, text: &str, is_wrapped: bool) {
        let mut lines = text.split('\n').peekable();
        self.texts += &escape_text(lines.next().unwrap_or(""));
        while let Some(line) = lines.next() {
            // The last line goes on after this text, so it may only seem blank.
            if line.trim().is_empty() && lines.peek().is_some() {
                self.end_paragraph();
                continue;
            }
            if !self.is_paragraph_empty() {
                self.texts += if is_wrapped { " " } else { "<br>" };
            }
            self.texts += &escape_text(line);
        }
    }

    fn is_paragraph_empty(&self) -> bool {
        self.texts.ends_with("<p>")
    }

    fn end_paragraph(&mut self) {
        if self.is_paragraph_empty() {
            return;
        }
        if let Some(without_break) = self.texts.strip_suffix("<br>") {
            self.texts.truncate(without_break.len());
        }
        self.texts += "</p>\n<p>";
    }

    /// Counts a use of the word, and gives the number of its row in the word list.
    fn count_in_list(&mut self, word: &Word, cefr: Cefr) -> usize {
        let row = *self.places.entry((word.lemma.to_string(), word.pos)).or_insert(self.rows.len());
        if row == self.rows.len() {
            let gloss = self.learner.grader().gloss(word).unwrap_or("");
            self.rows.push(Listed {
                lemma: word.lemma.to_string(),
                pos: word.pos,
                cefr,
                gloss,
                count: 0,
            });
        }
        if !word.continues {
            self.rows[row].count += 1;
        }
        row
    }

    fn word_list(&self) -> String {
        let mut rows: Vec<_> = self.rows.iter().enumerate().collect();
        rows.sort_by_key(|(_, row)| std::cmp::Reverse(row.count));
        let mut html = String::new();
        for (at, Listed { lemma, pos, cefr, gloss, count }) in rows {
            let lemma = escape_text(lemma);
            let gloss = escape_text(*gloss);
            let pos = pos.name();
            html += &format!(
                r#"<tr id="w{at}" class="{cefr}"><th scope="row">{lemma} <i>{pos}</i><td>{cefr}<td>{gloss}<td>{count}"#
            );
            html.push('\n');
        }
        html
    }

    fn summary(&self) -> String {
        let Some(grade) = self.profile.grade() else {
            return "No English words to grade.".to_owned();
        };
        format!(
            "Level <b>{}</b> ({}), {} words.",
            grade.cefr(),
            grade.level(),
            self.profile.words()
        )
    }

    /// One choice in the control for the reader's level.
    fn level_choice(&self, cefr: Cefr, reader: Cefr) -> String {
        let known = 100.0 * self.profile.coverage_for(self.learner, cefr);
        let selected = if cefr == reader { " selected" } else { "" };
        format!(r#"<option value="{cefr}" data-known="{known:.1}"{selected}>{cefr}</option>"#)
    }

    fn chart_bar(&self, cefr: Cefr) -> String {
        let level = cefr.level();
        let share = 100.0 * self.profile.cefr_share(cefr);
        format!(
            r#"<li class="{level}"><b>{cefr}</b><span><span style="width:{share:.1}%"></span></span>{share:.1}%</li>"#
        )
    }

    /// The whole page.
    pub fn html(&self) -> String {
        let reader = self.learner.cefr().unwrap_or(Cefr::A2);
        let title = match &self.titles[..] {
            [only] => only.clone(),
            all => format!("{} texts", all.len()),
        };
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            choices = Cefr::ALL.map(|cefr| self.level_choice(cefr, reader)).concat(),
            bars = Cefr::ALL.map(|cefr| self.chart_bar(cefr)).concat(),
            texts = self.texts,
            rows = self.word_list(),
            title = title,
            summary = self.summary(),
            reader = reader,
        )
    }
}
