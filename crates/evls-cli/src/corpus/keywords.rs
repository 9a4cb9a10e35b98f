use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use evls::nlp::corpus::{Corpus, Keyword};
use evls::{Cefr, Grade, Level, WordRow, Words};
use evls_io::for_terminal;
use serde_json::{Value, json};

use crate::options::ModelOptions;

#[derive(Args)]
pub struct Keywords {
    /// A corpus from `evls corpus build`
    corpus: PathBuf,
    /// Only this category [default: the whole corpus, and then each category]
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// Only words at these levels: easy, intermediate, difficult, or A1 to C2
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = cefr_levels)]
    level: Vec<Levels>,
    /// Only words that are harder than this level
    #[arg(long, value_name = "CEFR")]
    above: Option<Cefr>,
    /// How many words to list
    #[arg(long, default_value_t = 20, value_name = "N")]
    top: usize,
    /// How to write the words
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    model: ModelOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Jsonl,
    Csv,
}

type Levels = Vec<Cefr>;

fn cefr_levels(name: &str) -> evls::Result<Levels> {
    let coarse =
        |level: Level| Cefr::ALL.into_iter().filter(|cefr| cefr.level() == level).collect();
    name.parse().map(|cefr| vec![cefr]).or_else(|_| name.parse().map(coarse))
}

const COLUMNS: [&str; 10] = [
    "category",
    "word",
    "pos",
    "level",
    "cefr",
    "count",
    "documents",
    "keyness",
    "gloss",
    "example",
];

impl Keywords {
    fn is_wanted(&self, grade: Grade) -> bool {
        let is_at_level =
            self.level.is_empty() || self.level.iter().any(|levels| levels.contains(&grade.cefr()));
        is_at_level && Some(grade.cefr()) > self.above
    }

    pub fn run(self) -> Result<()> {
        let (corpus, grader, english) =
            (Corpus::load(&self.corpus)?, self.model.grader()?, evls::english());
        let mut categories = vec![self.category.as_deref()];
        if self.category.is_none() && corpus.categories().len() > 1 {
            categories.extend(
                corpus.categories().iter().filter(|c| !c.name.is_empty()).map(|c| Some(&*c.name)),
            );
        }
        let mut rows: Vec<[Value; COLUMNS.len()]> = Vec::new();
        for category in categories {
            let keywords = corpus
                .keywords(&english, category)
                .with_context(|| self.corpus.display().to_string())?;
            let end = rows.len().saturating_add(self.top);
            for few in keywords.chunks(200) {
                let words: Words =
                    few.iter().map(|word| WordRow::new(word.lemma).with_pos(word.pos)).collect();
                let graded = few
                    .iter()
                    .zip(grader.predict(&words)?)
                    .filter(|(_, one)| self.is_wanted(one.grade));
                for (Keyword { lemma, pos, entry, usage, score, .. }, one) in
                    graded.take(end - rows.len())
                {
                    let gloss = entry.and_then(|id| english.gloss(id));
                    let (example, keyness) =
                        (corpus.examples(lemma).first().copied(), (score * 10.0).round() / 10.0);
                    let (level, cefr) = (json!(one.grade.level()), json!(one.grade.cefr()));
                    let (count, documents) = (json!(usage.count), json!(usage.documents));
                    rows.push([
                        json!(category),
                        json!(lemma),
                        json!(pos),
                        level,
                        cefr,
                        count,
                        documents,
                        json!(keyness),
                        json!(gloss),
                        json!(example),
                    ]);
                }
                if rows.len() == end {
                    break;
                }
            }
        }
        if rows.is_empty() {
            eprintln!("No keyword was found; add more text, or ask for other levels.");
        }
        self.write(rows)
    }

    fn write(&self, rows: Vec<[Value; COLUMNS.len()]>) -> Result<()> {
        let plain = |value: Value| match value {
            Value::String(text) => text,
            Value::Null => String::new(),
            other => other.to_string(),
        };
        let (mut text, mut heading) = (String::new(), None);
        match self.format {
            Format::Csv => {
                let rows = [COLUMNS.map(String::from)]
                    .into_iter()
                    .chain(rows.into_iter().map(|row| row.map(plain)));
                return Ok(evls_io::write_csv(rows, io::stdout())?);
            }
            Format::Jsonl => text.extend(
                rows.into_iter()
                    .map(|row| format!("{}\n", Value::from_iter(COLUMNS.into_iter().zip(row)))),
            ),
            Format::Text => {
                for [category, word, _, _, cefr, count, .., gloss, _] in
                    rows.into_iter().map(|row| row.map(plain))
                {
                    if heading.as_ref() != Some(&category) {
                        let gap = if heading.is_some() { "\n" } else { "" };
                        text += &format!(
                            "{gap}{}\n",
                            if category.is_empty() { "All the texts" } else { &category }
                        );
                    }
                    text += format!("  {word:22} {cefr} {count:>8}×  {gloss}").trim_end();
                    text.push('\n');
                    heading = Some(category);
                }
            }
        }
        Ok(io::stdout().write_all(for_terminal(&text).as_bytes())?)
    }
}
