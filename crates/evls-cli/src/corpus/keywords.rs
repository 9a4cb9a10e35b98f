//! The command that lists the keywords of a corpus.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use evls::nlp::corpus::{Corpus, Usage};
use evls::{Cefr, Grade, Grader, Level, Pos, WordRow, Words};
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

/// The CEFR levels that a name such as `B2` or `easy` stands for.
fn cefr_levels(name: &str) -> evls::Result<Levels> {
    if let Ok(cefr) = name.parse::<Cefr>() {
        return Ok(vec![cefr]);
    }
    let level: Level = name.parse()?;
    Ok(Cefr::ALL.into_iter().filter(|cefr| cefr.level() == level).collect())
}

/// Keywords are graded this many at a time, since only the first few are wanted.
const BATCH: usize = 200;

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

/// One keyword, as it is listed.
struct Row<'a> {
    /// `None` is the whole corpus.
    category: Option<&'a str>,
    lemma: &'a str,
    pos: Pos,
    grade: Grade,
    usage: Usage,
    keyness: f64,
    gloss: Option<String>,
    example: Option<&'a str>,
}

impl Row<'_> {
    /// In the order of [`COLUMNS`].
    fn cells(&self) -> [Value; COLUMNS.len()] {
        [
            json!(self.category),
            json!(self.lemma),
            json!(self.pos),
            json!(self.grade.level()),
            json!(self.grade.cefr()),
            json!(self.usage.count),
            json!(self.usage.documents),
            json!((self.keyness * 10.0).round() / 10.0),
            json!(self.gloss),
            json!(self.example),
        ]
    }
}

impl Keywords {
    pub fn run(self) -> Result<()> {
        let corpus = Corpus::load(&self.corpus)?;
        let grader = self.model.grader()?;
        let mut rows = Vec::new();
        for category in self.categories(&corpus) {
            rows.extend(self.rows(&corpus, &grader, category)?);
        }
        if rows.is_empty() {
            eprintln!("No keyword was found; add more text, or ask for other levels.");
        }
        let text = match self.format {
            Format::Csv => return write_csv(&rows),
            Format::Jsonl => json_lines(&rows),
            Format::Text => text(&rows),
        };
        Ok(io::stdout().write_all(for_terminal(&text).as_bytes())?)
    }

    /// The categories to list. `None` is the whole corpus.
    fn categories<'a>(&'a self, corpus: &'a Corpus) -> Vec<Option<&'a str>> {
        let mut categories = vec![self.category.as_deref()];
        if self.category.is_none() && corpus.categories().len() > 1 {
            let names = corpus.categories().iter().map(|category| &*category.name);
            categories.extend(names.filter(|name| !name.is_empty()).map(Some));
        }
        categories
    }

    fn is_wanted(&self, grade: Grade) -> bool {
        let is_at_level =
            self.level.is_empty() || self.level.iter().any(|levels| levels.contains(&grade.cefr()));
        is_at_level && self.above.is_none_or(|above| grade.cefr() > above)
    }

    /// The first keywords of a category that are at a wanted level.
    fn rows<'a>(
        &self,
        corpus: &'a Corpus,
        grader: &Grader,
        category: Option<&'a str>,
    ) -> Result<Vec<Row<'a>>> {
        let english = evls::english();
        let keywords = corpus
            .keywords(&english, category)
            .with_context(|| self.corpus.display().to_string())?;
        let mut rows = Vec::new();
        for batch in keywords.chunks(BATCH) {
            let words: Words =
                batch.iter().map(|word| WordRow::new(word.lemma).with_pos(word.pos)).collect();
            let graded = batch.iter().zip(grader.predict(&words)?);
            let wanted = graded.filter(|(_, prediction)| self.is_wanted(prediction.grade));
            for (keyword, prediction) in wanted.take(self.top - rows.len()) {
                rows.push(Row {
                    category,
                    lemma: keyword.lemma,
                    pos: keyword.pos,
                    grade: prediction.grade,
                    usage: keyword.usage,
                    keyness: keyword.score,
                    gloss: keyword.entry.and_then(|id| english.gloss(id)).map(str::to_owned),
                    example: corpus.examples(keyword.lemma).first().copied(),
                });
            }
            if rows.len() == self.top {
                break;
            }
        }
        Ok(rows)
    }
}

fn write_csv(rows: &[Row]) -> Result<()> {
    let plain = |value: Value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    let mut lines = vec![COLUMNS.map(String::from)];
    lines.extend(rows.iter().map(|row| row.cells().map(plain)));
    Ok(evls_io::write_csv(lines, io::stdout())?)
}

fn json_lines(rows: &[Row]) -> String {
    let object = |row: &Row| Value::from_iter(COLUMNS.into_iter().zip(row.cells()));
    rows.iter().map(|row| format!("{}\n", object(row))).collect()
}

/// A heading for each category, with its keywords below it.
fn text(rows: &[Row]) -> String {
    let mut sections = Vec::new();
    for same in rows.chunk_by(|a, b| a.category == b.category) {
        let heading = match same[0].category {
            None | Some("") => "All the texts",
            Some(name) => name,
        };
        let mut section = format!("{heading}\n");
        for Row { lemma, grade, usage, gloss, .. } in same {
            let gloss = gloss.as_deref().unwrap_or("");
            section +=
                format!("  {lemma:22} {} {:>8}×  {gloss}", grade.cefr(), usage.count).trim_end();
            section.push('\n');
        }
        sections.push(section);
    }
    sections.join("\n")
}
