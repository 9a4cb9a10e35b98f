//! A text's profile for a person to read.

use evls::{Cefr, Learner, Level, Order, Profile, ProfileRecord, WordToLearnRecord};

/// A text's profile with the words that a learner should learn first.
#[derive(Debug, Clone)]
pub struct ProfileReport<'g> {
    profile: Profile<'g>,
    record: ProfileRecord,
    /// The words to learn before the list was cut.
    all_words: usize,
    /// The share that the learner knows, by their level and their list.
    known: f64,
}

impl<'g> ProfileReport<'g> {
    /// Lists the `top` words for a learner, as [`Profile::record`] finds them.
    pub fn new(
        file: Option<String>,
        profile: Profile<'g>,
        learner: &Learner,
        order: Order,
        top: usize,
    ) -> Self {
        let mut record = profile.record(learner, order);
        let all_words = record.to_learn.len();
        record.file = file;
        record.to_learn.truncate(top);
        let known = profile.coverage_for(learner, record.learner);
        Self { profile, record, all_words, known }
    }

    /// The report for a person.
    pub fn text(&self) -> String {
        let Self { profile, record, all_words, known } = self;
        let ProfileRecord { file, learner, to_learn, .. } = record;
        let file = file.as_deref().unwrap_or("Text");
        let Some(grade) = profile.grade() else {
            return format!("{file}: no English words to grade");
        };
        let mut lines = vec![
            format!("{file}: {}, {}, score {:.3}", grade.cefr(), grade.level(), grade.score()),
            format!(
                "{} words in {} sentences; {} are graded",
                profile.words(),
                profile.sentences(),
                profile.graded()
            ),
            Level::ALL.map(|level| format!("{level} {}", percent(profile.share(level)))).join(", "),
            String::new(),
            table_row("", |cefr| cefr.to_string()),
            table_row("share", |cefr| percent(profile.cefr_share(cefr))),
            table_row("coverage", |cefr| percent(profile.coverage(cefr))),
            String::new(),
            format!(
                "At {learner} a learner knows {} of the words, and has {all_words} to learn.",
                percent(*known)
            ),
        ];
        lines.extend(to_learn.iter().map(word_line));
        lines.join("\n")
    }

    /// The report for a program.
    pub fn record(&self) -> &ProfileRecord {
        &self.record
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A name, then a cell for each CEFR level.
fn table_row(name: &str, cell: impl Fn(Cefr) -> String) -> String {
    let cells = Cefr::ALL.map(|cefr| format!("{:>8}", cell(cefr))).concat();
    format!("{name:10}{cells}")
}

fn word_line(word: &WordToLearnRecord) -> String {
    let WordToLearnRecord { count, lemma, cefr, gloss, .. } = word;
    let gloss = gloss.as_deref().unwrap_or("");
    format!("{count:>6}× {lemma:20} {cefr}  {gloss}").trim_end().to_owned()
}
