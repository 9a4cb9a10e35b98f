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
    learner: &'g Learner<'g>,
    profile: evls::Profile<'g>,
    titles: Vec<String>,
    texts: String,
    rows: Vec<Listed<'g>>,
    places: HashMap<(String, Pos), usize>,
}

impl<'g> Page<'g> {
    /// An empty page. Words that the learner has listed as known are never marked.
    pub fn new(learner: &'g Learner<'g>) -> Self {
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
        for word in crate::words(self.learner.grader(), text) {
            self.profile.add(&word);
            let Some(cefr) =
                word.cefr().filter(|&cefr| cefr > Cefr::A1 && !self.learner.has_listed(&word))
            else {
                continue;
            };
            self.push_plain(&text[done..word.range.start], is_wrapped);
            let row = self.row(&word, cefr);
            self.texts += &format!(
                r#"<mark class="{cefr}" data-row="{row}">{}</mark>"#,
                escape_text(word.text)
            );
            done = word.range.end;
        }
        self.push_plain(&text[done..], is_wrapped);
        self.texts += "</p></article>";
    }

    fn push_plain(&mut self, text: &str, is_wrapped: bool) {
        let mut lines = text.split('\n').peekable();
        self.texts += &escape_text(lines.next().unwrap_or(""));
        while let Some(line) = lines.next() {
            let is_blank = line.trim().is_empty() && lines.peek().is_some();
            if is_blank && !self.texts.ends_with("<p>") {
                self.texts
                    .truncate(self.texts.strip_suffix("<br>").map_or(self.texts.len(), str::len));
                self.texts += "</p>\n<p>";
            } else if !is_blank {
                self.texts += if self.texts.ends_with("<p>") {
                    ""
                } else if is_wrapped {
                    " "
                } else {
                    "<br>"
                };
                self.texts += &escape_text(line);
            }
        }
    }

    fn row(&mut self, word: &Word, cefr: Cefr) -> usize {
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
        self.rows[row].count += u64::from(!word.continues);
        row
    }

    fn word_list(&self) -> String {
        let mut rows: Vec<_> = self.rows.iter().enumerate().collect();
        rows.sort_by_key(|(_, row)| std::cmp::Reverse(row.count));
        let line = |(at, Listed { lemma, pos, cefr, gloss, count }): (usize, &Listed)| {
            let (lemma, gloss, pos) = (escape_text(lemma), escape_text(*gloss), pos.name());
            format!(
                r#"<tr id="w{at}" class="{cefr}"><th scope="row">{lemma} <i>{pos}</i><td>{cefr}<td>{gloss}<td>{count}"#
            ) + "\n"
        };
        rows.into_iter().map(line).collect()
    }

    /// The whole page.
    pub fn html(&self) -> String {
        let Self { profile, learner, .. } = self;
        let reader = learner.cefr().unwrap_or(Cefr::A2);
        let title = match &self.titles[..] {
            [only] => only.clone(),
            all => format!("{} texts", all.len()),
        };
        let summary = profile.grade().map_or("No English words to grade.".to_owned(), |grade| {
            format!("Level <b>{}</b> ({}), {} words.", grade.cefr(), grade.level(), profile.words())
        });
        let choice = |cefr: Cefr| {
            let (known, selected) = (
                100.0 * profile.coverage_for(learner, cefr),
                if cefr == reader { " selected" } else { "" },
            );
            format!(r#"<option value="{cefr}" data-known="{known:.1}"{selected}>{cefr}</option>"#)
        };
        let bar = |cefr: Cefr| {
            let share = 100.0 * profile.cefr_share(cefr);
            format!(
                r#"<li class="{}"><b>{cefr}</b><span><span style="width:{share:.1}%"></span></span>{share:.1}%</li>"#,
                cefr.level()
            )
        };
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            choices = Cefr::ALL.map(choice).concat(),
            bars = Cefr::ALL.map(bar).concat(),
            texts = self.texts,
            rows = self.word_list(),
            title = title,
            summary = summary,
            reader = reader,
        )
    }
}
