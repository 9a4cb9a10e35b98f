//! Prints the figures of `docs/accuracy.md`.

use anyhow::Result;
use clap::{Parser, ValueEnum};
use evls_benches::trained::Trainer;
use evls_benches::{Figure, false_alarms, learners, lexicon, marking, shipped};

/// Measures evls on the data sets in EVLS_DATA.
#[derive(Parser)]
struct Arguments {
    /// What to measure
    #[arg(required = true)]
    parts: Vec<Part>,
    /// The pipeline that is trained, by name or file
    #[arg(long, default_value = "default")]
    pipeline: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Tags and lemmas on the treebank's dev part, which is the one to tune on
    TaggerDev,
    /// Easy words that a wrong tag makes B2 or harder, on the treebank's dev and test parts
    FalseAlarms,
    /// The shipped model: tags, learners, the CEFR lists, whole texts
    Shipped,
    /// The agreement of the rating batches, and the ease of the glosses
    Lexicon,
    /// List each gloss that has too hard a word
    HardGlosses,
    /// Unseen CEFR headwords, trained on six levels
    Cefr,
    /// Unseen CEFR headwords, trained on three levels
    CefrCoarse,
    /// CompLex
    Complex,
    /// CWI 2018
    Cwi,
    /// The tutor on unseen learners, and adaptive placement
    Learners,
    /// The same on held-out training learners, who are the ones to tune on
    LearnersDev,
    /// Sentence similarity, entailment and translation
    Marking,
    /// The same on the parts that are to be tuned on
    MarkingDev,
    /// Final grades, beside ridge regression
    Forecast,
}

fn measure(part: Part, trainer: &Trainer) -> Result<Vec<Figure>> {
    Ok(match part {
        Part::TaggerDev => shipped::treebank("dev")?.into(),
        Part::FalseAlarms => {
            for part in ["dev", "test"] {
                println!(
                    "UD EWT {part}: {:?}",
                    false_alarms::count(&evls::Grader::english(), part)?
                );
            }
            Vec::new()
        }
        Part::Shipped => {
            let texts = [shipped::versions()?, shipped::sentences()?];
            let mut figures = shipped::learners()?;
            figures.extend(shipped::treebank("test")?);
            figures.extend(shipped::consistency()?);
            figures.extend(texts);
            figures
        }
        Part::Lexicon => {
            let checks = lexicon::glosses()?;
            let easy = Figure::mean("Glosses with no harder word", &checks, |check| {
                check.too_hard.is_empty()
            });
            lexicon::agreement()?.into_iter().chain([easy]).collect()
        }
        Part::HardGlosses => {
            for check in lexicon::glosses()?.iter().filter(|check| !check.too_hard.is_empty()) {
                println!("{}\t{}", check.line, check.too_hard.join(", "));
            }
            Vec::new()
        }
        Part::Cefr => trainer.unseen_headwords(false)?.into(),
        Part::CefrCoarse => trainer.unseen_headwords(true)?.into(),
        Part::Complex => trainer.complex()?.into(),
        Part::Cwi => vec![trainer.complex_words()?],
        Part::Learners => {
            let unseen = [learners::unseen("viqt", false)?, learners::unseen("wordbank", false)?];
            let (_, adaptive) = learners::adaptive()?;
            [unseen, adaptive].concat()
        }
        Part::LearnersDev => {
            vec![learners::unseen("viqt", true)?, learners::unseen("wordbank", true)?]
        }
        Part::Marking => [
            [marking::similarity("test")?, marking::entailment(false)?],
            marking::translation("zh-en")?,
        ]
        .concat(),
        Part::MarkingDev => [
            [marking::similarity("dev")?, marking::entailment(true)?],
            marking::translation("tr-en")?,
            marking::translation("de-en")?,
        ]
        .concat(),
        Part::Forecast => [marking::forecast(true)?, marking::forecast(false)?].concat(),
    })
}

fn main() -> Result<()> {
    let Arguments { parts, pipeline } = Arguments::parse();
    let program = std::env::current_exe()?.with_file_name("evls");
    let trainer = Trainer { program: &program, pipeline: &pipeline };
    for part in parts {
        for figure in measure(part, &trainer)? {
            println!("{figure}");
        }
    }
    Ok(())
}
