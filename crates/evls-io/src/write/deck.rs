use std::collections::HashSet;

use evls::{Cefr, Learner, Pos, Word};

use crate::escape::push_csv;

/// At most this many bytes of a sentence are kept on each side of its word.
const CONTEXT: usize = 160;

/// One word to study.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// The dictionary form.
    pub lemma: String,
    /// The part of speech.
    pub pos: Pos,
    /// The level.
    pub cefr: Cefr,
    /// What it means.
    pub gloss: String,
    /// The sentence that it was first met in: before the word, the word, and after it.
    pub sentence: [String; 3],
}

impl Card {
    /// A card from its parts.
    pub fn new(lemma: String, pos: Pos, cefr: Cefr, gloss: String, sentence: [String; 3]) -> Self {
        Self { lemma, pos, cefr, gloss, sentence }
    }
}

impl FromIterator<Card> for Deck {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut seen = HashSet::new();
        Self {
            cards: cards
                .into_iter()
                .filter(|card| seen.insert((card.lemma.clone(), card.pos)))
                .collect(),
            seen,
        }
    }
}

/// A card for each new word of some texts, in the order in which they come.
///
/// ```
/// use evls::{Cefr, Grader, Learner};
///
/// let (grader, mut deck) = (Grader::english(), evls_io::Deck::default());
/// deck.add("We commenced. They commence.", &Learner::new(&grader).at(Cefr::A2));
/// assert_eq!(deck.csv(), b"word,pos,gloss,level,sentence\ncommence,VERB,to begin,B2,We *commenced*.\n");
/// ```
#[derive(Debug, Clone, Default)]
pub struct Deck {
    cards: Vec<Card>,
    seen: HashSet<(String, Pos)>,
}

/// The sentence of a word of `text`, on one line and cut to a readable length: before the word, the
/// word, and after it.
pub fn sentence_around(text: &str, word: &Word) -> [String; 3] {
    let from =
        word.sentence.start.max(text.ceil_char_boundary(word.range.start.saturating_sub(CONTEXT)));
    let to = word
        .sentence
        .end
        .min(text.floor_char_boundary(word.range.end + CONTEXT))
        .max(word.range.end);
    let (mut before, mut after) =
        (text[from..word.range.start].to_owned(), text[word.range.end..to].to_owned());
    if from > word.sentence.start {
        before = format!("… {}", before.split_once(char::is_whitespace).map_or("", |cut| cut.1));
    }
    if to < word.sentence.end {
        after = format!("{} …", after.rsplit_once(char::is_whitespace).map_or("", |cut| cut.0));
    }
    let one_line = |part: &str| {
        let mut chars: Vec<char> =
            part.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
        chars.dedup_by(|a, b| *a == ' ' && *b == ' ');
        chars.into_iter().collect()
    };
    [&before, word.text, &after].map(one_line)
}

impl Deck {
    /// Adds the words of `text` that are new to the learner. One that has no gloss gets no card.
    pub fn add(&mut self, text: &str, learner: &Learner) {
        for word in crate::words(learner.grader(), text).filter(|word| learner.is_new(word)) {
            if self.seen.insert((word.lemma.to_string(), word.pos))
                && let Some((gloss, cefr)) = learner.grader().gloss(&word).zip(word.cefr())
            {
                let (lemma, gloss) = (word.lemma.to_string(), gloss.to_owned());
                self.cards.push(Card {
                    lemma,
                    pos: word.pos,
                    cefr,
                    gloss,
                    sentence: sentence_around(text, &word),
                });
            }
        }
    }

    /// The cards.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The number of new words that got no card.
    pub fn without_gloss(&self) -> usize {
        self.seen.len() - self.cards.len()
    }

    /// The cards as CSV, with the word between asterisks in its sentence.
    pub fn csv(&self) -> Vec<u8> {
        let mut out = b"word,pos,gloss,level,sentence\n".to_vec();
        for Card { lemma, pos, cefr, gloss, sentence } in &self.cards {
            for (cell, end) in [lemma, pos.tag(), gloss, cefr.name(), &sentence.join("*")]
                .into_iter()
                .zip(*b",,,,\n")
            {
                push_csv(&mut out, cell);
                out.push(end);
            }
        }
        out
    }
}
