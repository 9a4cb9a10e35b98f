use evls::{Cefr, Learner, Level, Order, Profile, WordToLearn};
use serde_json::{Map, Value, json};

/// A text's profile with the words that a learner should learn first, as prose or as JSON.
#[derive(Debug, Clone)]
pub struct ProfileReport<'g> {
    file: Option<String>,
    profile: Profile<'g>,
    learner: Cefr,
    words: Vec<WordToLearn<'g>>,
    /// The words to learn before the list was cut.
    all_words: usize,
    /// The share that the learner knows, by their level and their list.
    known: f64,
}

impl<'g> ProfileReport<'g> {
    /// Lists the `top` words for a learner. One without a level is taken to be at the text's, or at B2.
    pub fn new(
        file: Option<String>,
        profile: Profile<'g>,
        known: &Learner,
        order: Order,
        top: usize,
    ) -> Self {
        let own_level = profile.grade().map_or(Cefr::A1, |grade| grade.cefr().min(Cefr::B2));
        let learner = known.cefr().unwrap_or(own_level);
        let mut words = profile.words_to_learn(learner, order);
        words.retain(|word| !known.has_lemma(&word.lemma));
        let all_words = words.len();
        words.truncate(top);
        let known = profile.coverage_for(known, learner);
        Self { file, profile, learner, words, all_words, known }
    }

    /// The report for a person.
    pub fn text(&self) -> String {
        let Self { file, profile, learner, words, all_words, known } = self;
        let file = file.as_deref().unwrap_or("Text");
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
                percent(*known)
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

    /// The report for a program.
    pub fn json(&self) -> Value {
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
