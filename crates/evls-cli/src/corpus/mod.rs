//! `evls corpus`, whose commands count the texts of a field and ask about their words.

mod build;
mod keywords;
mod lock;
mod related;
mod texts;
mod word2vec;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Count texts into a corpus, or add them to one
    Build(build::Build),
    /// Join corpora into exactly the corpus of all their texts
    Merge(build::Merge),
    /// List the words that matter in a corpus or a category
    Keywords(keywords::Keywords),
    /// Show a word's similar words, the words that go with it, and examples
    Related(related::Related),
    /// Add `similarity` to each row of a table with `word1` and `word2`
    Similarity(related::Similarity),
    /// Train word2vec vectors on texts
    Word2vec(word2vec::TrainVectors),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Build(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Keywords(command) => command.run(),
            Self::Related(command) => command.run(),
            Self::Similarity(command) => command.run(),
            Self::Word2vec(command) => command.run(),
        }
    }
}
