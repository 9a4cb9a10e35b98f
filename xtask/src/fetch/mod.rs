//! Makes the data folder from the publishers' repositories, each at a pinned commit.

mod cefr_sp;
mod git;
mod onestop;
#[cfg(test)]
mod tests;
mod tree;
mod wikipedia;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use git::Checkout;

const GITHUB: &str = "https://github.com";

struct Source {
    /// Its folder, both in the data folder and among the clones.
    folder: &'static str,
    repository: &'static str,
    commit: &'static str,
    files: &'static [DataFile],
}

/// A file's name in the data folder, and how it is made.
type DataFile = (&'static str, Recipe);

enum Recipe {
    /// A copy of the published file of the same name.
    Copy,
    /// A copy of the published file of this name.
    CopyOf(&'static str),
    /// The sentences in CEFR-SP's file of this name.
    Sentences(&'static str),
    OneStop,
    Wikipedia,
}

const SOURCES: [Source; 8] = [
    Source {
        folder: "cefr",
        repository: "openlanguageprofiles/olp-en-cefrj",
        commit: "d4e45b7",
        files: &[
            ("cefrj-vocabulary-profile-1.5.csv", Recipe::Copy),
            ("octanove-vocabulary-profile-c1c2-1.0.csv", Recipe::Copy),
        ],
    },
    Source {
        folder: "maddela-xu",
        repository: "mounicam/lexical_simplification",
        commit: "8578887",
        files: &[("lexicon.tsv", Recipe::Copy)],
    },
    Source {
        folder: "complex",
        repository: "MMU-TDMLab/CompLex",
        commit: "4b31c2b",
        files: &[("lcp_single_train.tsv", Recipe::Copy), ("lcp_single_trial.tsv", Recipe::Copy)],
    },
    Source {
        folder: "tubelex",
        repository: "naist-nlp/tubelex",
        commit: "2a0fc6e",
        files: &[("tubelex-en-lemma-pos-nfkc-lower.tsv.xz", Recipe::Copy)],
    },
    Source {
        folder: "ud-ewt",
        repository: "UniversalDependencies/UD_English-EWT",
        commit: "15d613d",
        files: &[
            ("train.conllu", Recipe::CopyOf("en_ewt-ud-train.conllu")),
            ("dev.conllu", Recipe::CopyOf("en_ewt-ud-dev.conllu")),
            ("test.conllu", Recipe::CopyOf("en_ewt-ud-test.conllu")),
        ],
    },
    Source {
        folder: "cefr-sp",
        repository: "yukiar/CEFR-SP",
        commit: "43738f7",
        files: &[
            ("train.tsv", Recipe::Sentences("CEFR-SP_Wikiauto_train.txt")),
            ("dev.tsv", Recipe::Sentences("CEFR-SP_Wikiauto_dev.txt")),
            ("test.tsv", Recipe::Sentences("CEFR-SP_Wikiauto_test.txt")),
        ],
    },
    Source {
        folder: "onestop",
        repository: "nishkalavallabhi/OneStopEnglishCorpus",
        commit: "37f8db3",
        files: &[("texts.tsv", Recipe::OneStop)],
    },
    Source {
        folder: "wikipedia",
        repository: "angelpras/epfl_ADA_project",
        commit: "c955510",
        files: &[("articles.jsonl.gz", Recipe::Wikipedia)],
    },
];

/// Adds to `data` the files of the model's sources that it lacks, and keeps the clones in `clones`.
/// A file that is already there is never replaced.
pub fn data_folder(clones: &Path, data: &Path) -> Result<()> {
    for source in &SOURCES {
        fetch(source, GITHUB, clones, data)?;
    }
    Ok(())
}

fn fetch(source: &Source, host: &str, clones: &Path, data: &Path) -> Result<()> {
    let folder = data.join(source.folder);
    let missing: Vec<&DataFile> =
        source.files.iter().filter(|(name, _)| !folder.join(name).exists()).collect();
    if missing.is_empty() {
        return Ok(());
    }

    let url = format!("{host}/{}", source.repository);
    eprintln!("Fetching {} from {url} at {}", source.folder, source.commit);
    let failure = |name: &str| {
        format!(
            "could not make {} from {url} at {}; if the cause below cannot be put right, \
             make the file by hand as docs/model.md describes",
            folder.join(name).display(),
            source.commit
        )
    };
    let checkout = Checkout::open(&url, source.commit, &clones.join(source.folder))
        .with_context(|| failure(missing[0].0))?;
    for (name, recipe) in missing {
        let contents = make(name, recipe, &checkout).with_context(|| failure(name))?;
        write(&folder, name, &contents)
            .with_context(|| format!("could not write {}", folder.join(name).display()))?;
    }
    Ok(())
}

fn make(name: &str, recipe: &Recipe, checkout: &Checkout) -> Result<Vec<u8>> {
    match recipe {
        Recipe::Copy => checkout.read_named(name),
        Recipe::CopyOf(published) => checkout.read_named(published),
        Recipe::Sentences(published) => cefr_sp::make(checkout, published),
        Recipe::OneStop => onestop::make(checkout),
        Recipe::Wikipedia => wikipedia::make(checkout),
    }
}

/// The file gets its name last, or the next run would take half a file for a finished one.
fn write(folder: &Path, name: &str, contents: &[u8]) -> std::io::Result<()> {
    let unfinished = folder.join(format!("{name}.part"));
    fs::create_dir_all(folder)?;
    fs::write(&unfinished, contents)?;
    fs::rename(&unfinished, folder.join(name))
}
