use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use evls::{Cefr, Level, Order, WordToLearn};
use evls_io::for_terminal;
use serde_json::{Map, Value, json};

use crate::batch::Documents;
use crate::options::{LearnerOptions, ModelOptions, ReportFormat};
use crate::progress;

#[derive(Args)]
pub struct Profile {
    #[command(flatten)]
    documents: Documents,
    /// How to write the profile
    #[arg(long, default_value = "text", ignore_case = true)]
    format: ReportFormat,
    #[command(flatten)]
    learner: LearnerOptions,
    /// The order of the words to learn
    #[arg(long, default_value = "frequency", ignore_case = true)]
    order: WordOrder,
    /// How many words to list
    #[arg(long, default_value_t = 20, value_name = "N")]
    top: usize,
    #[command(flatten)]
    model: ModelOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum WordOrder {
    Frequency,
    Appearance,
}

struct Report<'a> {
    file: String,
    profile: evls::Profile<'a>,
    learner: Cefr,
    words: Vec<WordToLearn<'a>>,
    /// The words to learn before the list was cut.
    all_words: usize,
}

impl Profile {
    pub fn run(self) -> Result<()> {
        let grader = self.model.grader()?;
        let order = match self.order {
            WordOrder::Frequency => Order::Frequency,
            WordOrder::Appearance => Order::Appearance,
        };
        let (known, mut between) = (self.learner.learner(&grader, None)?, "");
        let failures = self.documents.each(|path| {
            let profile = evls_io::profile(&grader, progress::open(path, true)?)?;
            let own_level = profile.grade().map_or(Cefr::A1, |grade| grade.cefr().min(Cefr::B2));
            let learner = known.level().unwrap_or(own_level);
            let mut words = profile.words_to_learn(learner, order);
            words.retain(|word| !known.has_lemma(&word.lemma));
            let all_words = words.len();
            words.truncate(self.top);
            let report =
                Report { file: path.display().to_string(), profile, learner, words, all_words };
            let written = match self.format {
                ReportFormat::Jsonl => writeln!(io::stdout(), "{}", report.object()),
                ReportFormat::Text => {
                    writeln!(io::stdout(), "{between}{}", for_terminal(&report.text()))
                }
            };
            between = "\n";
            written.map_err(|cause| evls::Error::io(evls_io::OUTPUT, cause))
        })?;
        failures.into_result()
    }
}

impl Report<'_> {
    fn text(&self) -> String {
        let Self { file, profile, learner, words, all_words } = self;
        let Some(grade) = profile.grade() else {
            return format!("{file}: no English words to grade");
        };
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let row = |name: &str, cell: &dyn Fn(Cefr) -> String| {
            format!("{name:10}{}", Cefr::ALL.map(|cefr| format!("{:>8}", cell(cefr))).concat())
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
            row("", &|cefr| cefr.to_string()),
            row("share", &|cefr| percent(profile.cefr_share(cefr))),
            row("coverage", &|cefr| percent(profile.coverage(cefr))),
            String::new(),
            format!(
                "At {learner} a learner knows {} of the words, and has {all_words} to learn.",
                percent(profile.coverage(*learner))
            ),
        ];
        lines.extend(words.iter().map(|word| {
            let line = format!(
                "{:>6}× {:20} {}  {}",
                word.count,
                word.lemma,
                word.grade.cefr(),
                word.gloss.unwrap_or("")
            );
            line.trim_end().to_owned()
        }));
        lines.join("\n")
    }

    fn object(&self) -> Value {
        let Self { file, profile, learner, words, .. } = self;
        let round = |value: f64| json!((value * 1e4).round() / 1e4);
        let by_cefr = |share: &dyn Fn(Cefr) -> f64| {
            Map::from_iter(Cefr::ALL.map(|cefr| (cefr.to_string(), round(share(cefr)))))
        };
        let word = |word: &WordToLearn| {
            json!({
                "lemma": word.lemma,
                "pos": word.pos,
                "cefr": word.grade.cefr(),
                "count": word.count,
                "first": word.first,
                "gloss": word.gloss,
            })
        };
        json!({
            "file": file,
            "level": profile.grade().map(|grade| grade.level()),
            "cefr": profile.grade().map(|grade| grade.cefr()),
            "score": profile.score().map(round),
            "words": profile.words(),
            "graded": profile.graded(),
            "sentences": profile.sentences(),
            "shares": Map::from_iter(Level::ALL.map(|level| (level.to_string(), round(profile.share(level))))),
            "cefr_shares": by_cefr(&|cefr| profile.cefr_share(cefr)),
            "coverage": by_cefr(&|cefr| profile.coverage(cefr)),
            "learner": learner,
            "to_learn": words.iter().map(word).collect::<Vec<_>>(),
        })
    }
}
