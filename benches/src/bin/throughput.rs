//! Prints the seconds that the library takes over a text file, at best of five.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use evls::core::{Context, Documents};
use evls::nlp::Blocks;
use evls::nlp::corpus::{Counter, Document};
use evls::nlp::documents::TfIdf;
use evls::{Cefr, Grader, Learner};
use evls_io::corpus::read_documents;
use evls_io::{Deck, Input, Page};
use evls_tutor::Tutor;
use rayon::prelude::*;

/// Times one job of the library.
#[derive(Parser)]
struct Arguments {
    /// A UTF-8 text, or for `tfidf` any file of documents
    file: PathBuf,
    /// The job
    #[arg(default_value = "grade")]
    job: Job,
}

#[derive(Clone, Copy, ValueEnum)]
enum Job {
    /// On one thread
    Grade,
    /// Block by block, on all threads
    Blocks,
    /// The mean time for each line, as a text of its own
    Lines,
    Profile,
    Page,
    Deck,
    Corpus,
    Tfidf,
    /// Adding the text for a learner, and recommending from it
    Tutor,
}

fn run(job: Job, text: &str, documents: &Documents, grader: &Grader) -> Result<()> {
    let learner = Learner::new(grader).at(Cefr::B1);
    match job {
        Job::Grade => drop(black_box(grader.grade(text))),
        Job::Blocks => Blocks::of(text).collect::<Vec<_>>().into_par_iter().try_for_each_init(
            Vec::new,
            |words, block| {
                words.clear();
                grader.grade_block(block, black_box(words))
            },
        )?,
        Job::Lines => {
            for line in text.lines() {
                drop(black_box(grader.grade(line)));
            }
        }
        Job::Profile => drop(black_box(grader.profile(text))),
        Job::Page => {
            let mut page = Page::new(&learner);
            page.add("Text", text);
            black_box(page.html());
        }
        Job::Deck => black_box(&mut Deck::default()).add(text, &learner),
        Job::Corpus => {
            let mut counter = Counter::new(grader.language(), Counter::WINDOW)?;
            counter.add(&[Document::new(text)])?;
            black_box(counter.finish().with_vectors(&Context::default())?);
        }
        Job::Tfidf => drop(black_box(TfIdf::default().fit_apply(documents)?)),
        Job::Tutor => {
            let folder = tempfile::tempdir()?;
            let tutor = Tutor::open(folder.path().join("tutor.db"))?;
            let id = tutor.enrol("Ada")?;
            tutor.as_learner(id)?.add_text("Text", text)?;
            black_box(tutor.recommend(id, 10)?);
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let Arguments { file, job } = Arguments::parse();
    let mut texts = Vec::new();
    read_documents(Input::open(&file)?, false, |batch| {
        texts.extend(batch.into_iter().map(|document| document.text));
        Ok(())
    })?;
    let text = texts.concat();
    let documents = Documents::from_iter(texts);
    let model = tempfile::NamedTempFile::new()?.into_temp_path();
    Grader::english().save(&model)?;
    let mut best = f64::MAX;
    for _ in 0..5 {
        // A grader remembers the unknown words that it has met, which would flatter a second run.
        let grader = Grader::load(&model)?;
        let start = Instant::now();
        run(job, &text, &documents, &grader)?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    if matches!(job, Job::Lines) {
        best /= text.lines().count() as f64;
    }
    println!("{best}");
    Ok(())
}
