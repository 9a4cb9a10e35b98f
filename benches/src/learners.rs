//! The tutor's model of learners, on real answers.

use anyhow::{Context, Result};
use evls::core::metrics::Roc;
use evls::core::seeded;
use evls::{Grader, Words};
use evls_tutor::knowledge::{Item, Outcome, Posterior, calibrate};
use evls_tutor::{Observation, Tutor};
use rand::seq::SliceRandom;

use crate::{Figure, data};

const GIVEN: usize = 20;

/// Each learner's answers, as the place of a word and whether it is known.
type Answers = Vec<Vec<(usize, bool)>>;

struct Responses {
    words: Vec<String>,
    train: Answers,
    /// In a random order.
    test: Answers,
}

impl Responses {
    /// With `tuning`, a fifth of the training learners stand in for the test ones.
    fn read(name: &str, tuning: bool) -> Result<Self> {
        let rows = data::rows(&data::path(name)?.join("responses.tsv"))?;
        let words = match name {
            "wordbank" => data::rows(&data::path("wordbank/items.tsv")?)?
                .into_iter()
                .map(|row| row[1].clone())
                .collect(),
            _ => (1..=rows[0].len() - 3).map(|number| format!("Q{number}")).collect(),
        };
        let (mut train, mut test, mut rng) = (Vec::new(), Vec::new(), seeded(7));
        for (number, row) in rows.iter().enumerate().filter(|(_, row)| !tuning || row[1] == "train")
        {
            let given = row[3..]
                .iter()
                .enumerate()
                .filter(|(_, cell)| !["NA", ""].contains(&cell.as_str()));
            let mut answers: Vec<_> = given.map(|(word, cell)| (word, cell == "1")).collect();
            answers.shuffle(&mut rng);
            let is_test = if tuning { number % 5 == 0 } else { row[1] == "test" };
            if is_test { &mut test } else { &mut train }.push(answers);
        }
        test.retain(|answers| answers.len() > GIVEN);
        Ok(Self { words, train, test })
    }
}

/// The AUC on the other answers of unseen learners who gave 20, through `import` and `predict`.
pub fn unseen(name: &str, tuning: bool) -> Result<Figure> {
    let (Responses { words, train, test }, folder) =
        (Responses::read(name, tuning)?, tempfile::tempdir()?);
    let names: Vec<String> =
        (0..test.len() + train.len()).map(|number| number.to_string()).collect();
    let given = test.iter().map(|answers| &answers[..GIVEN]).chain(train.iter().map(Vec::as_slice));
    let mut rows = Vec::new();
    for (learner, answers) in names.iter().zip(given) {
        rows.extend(answers.iter().map(|&(word, known)| Observation {
            learner,
            word: &words[word],
            known,
        }));
    }
    let tutor = Tutor::open(folder.path().join("tutor.db"))?;
    tutor.import(&rows)?;
    let mut asked = Vec::new();
    for (learner, answers) in names.iter().zip(&test) {
        asked.extend(
            answers[GIVEN..].iter().map(|&(word, _)| (learner.as_str(), words[word].as_str())),
        );
    }
    let mut chances = tutor.predict(&asked)?.into_iter();
    let results = test
        .iter()
        .map(|answers| answers[GIVEN..].iter().map(|answer| answer.1).zip(&mut chances).collect());
    Ok(Figure::new(
        format!("Unseen learners, {name}: AUC"),
        &results.collect::<Vec<Vec<_>>>(),
        |learners| {
            let (truth, said): (Vec<bool>, Vec<f64>) =
                learners.iter().copied().flatten().copied().unzip();
            Roc::new(&truth, &said).ok().flatten().map_or(f64::NAN, |roc| roc.auc())
        },
    ))
}

/// The ability error on Wordbank after 20 random questions, and after as few adaptive ones as match
/// it. The truth is the ability from all of a learner's answers.
pub fn adaptive() -> Result<(usize, [Figure; 2])> {
    let Responses { words, train, test } = Responses::read("wordbank", false)?;
    let grades = Grader::english().predict(&words.iter().map(String::as_str).collect::<Words>())?;
    let priors: Vec<Item> = grades.iter().map(|one| one.grade.into()).collect();
    let outcome = |known| if known { Outcome::Known } else { Outcome::Unknown };
    let coded = |answers: &Vec<(usize, bool)>| {
        answers.iter().map(|&(word, known)| (word as u32, outcome(known))).collect()
    };
    let fit = calibrate(&priors, &train.iter().map(coded).collect::<Vec<_>>())?;
    let after = |answers: &[(usize, bool)]| {
        let mut belief = Posterior::from(fit.class);
        answers.iter().for_each(|&(word, known)| belief.observe(fit.items[word], outcome(known)));
        belief
    };
    let (mut random, mut chosen) = (Vec::new(), vec![Vec::new(); GIVEN]);
    for answers in &test {
        let (truth, mut left, mut asked) =
            (after(answers).ability().mean, answers.clone(), Vec::new());
        random.push(after(&answers[..GIVEN]).ability().mean - truth);
        for errors in &mut chosen {
            let best = after(&asked)
                .best_question(left.iter().map(|answer| fit.items[answer.0]), Outcome::Known);
            asked.push(left.swap_remove(best.context("no question is left")?));
            errors.push(after(&asked).ability().mean - truth);
        }
    }
    let error = |name: String, errors: &[f64]| {
        Figure::new(name, errors, |errors| {
            (errors.iter().map(|error| error.powi(2)).sum::<f64>() / errors.len() as f64).sqrt()
        })
    };
    let random = error("Ability RMSE, 20 random questions".into(), &random);
    let figures = chosen.iter().zip(1..).map(|(errors, count)| {
        (count, error(format!("Ability RMSE, {count} adaptive questions"), errors))
    });
    let (count, enough) = { figures }
        .find(|(count, figure)| figure.value <= random.value || *count == GIVEN)
        .context("nobody was tested")?;
    Ok((count, [random, enough]))
}
