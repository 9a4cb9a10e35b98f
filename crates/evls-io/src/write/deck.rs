//! Cards for the words of a text that are new to a learner.

use std::collections::HashSet;

use evls::{Cefr, Learner, Pos, SenseKey, Word};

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
        let mut deck = Self::default();
        for card in cards {
            if deck.seen.insert(SenseKey::new(&card.lemma, card.pos, None)) {
                deck.cards.push(card);
            }
        }
        deck
    }
}

/// A card for each new word of some texts, in the order in which they come.
///
/// ```
/// use evls::{Cefr, Grader, Learner};
///
/// let grader = Grader::english();
/// let mut deck = evls_io::Deck::default();
/// deck.add("We commenced. They commence.", &Learner::new(&grader).at(Cefr::A2));
/// assert_eq!(deck.csv(), b"word,pos,gloss,level,sentence\ncommence,VERB,to begin,B2,We *commenced*.\n");
/// ```
#[derive(Debug, Clone, Default)]
pub struct Deck {
    cards: Vec<Card>,
    seen: HashSet<SenseKey>,
}

/// The sentence of a word of `text`, on one line and cut to a readable length: before the word, the
/// word, and after it.
pub fn sentence_around(text: &str, word: &Word) -> [String; 3] {
    let earliest = text.ceil_char_boundary(word.range.start.saturating_sub(CONTEXT));
    let latest = text.floor_char_boundary(word.range.end + CONTEXT);
    let from = word.sentence.start.max(earliest);
    let to = word.sentence.end.min(latest).max(word.range.end);
    let mut before = text[from..word.range.start].to_owned();
    let mut after = text[word.range.end..to].to_owned();
    // A cut may fall inside a word, so the word beside it goes too.
    if from > word.sentence.start {
        let (_, whole_words) = before.split_once(char::is_whitespace).unwrap_or_default();
        before = format!("… {whole_words}");
    }
    if to < word.sentence.end {
        let (whole_words, _) = after.rsplit_once(char::is_whitespace).unwrap_or_default();
        after = format!("{whole_words} …");
    }
    [&before, word.text, &after].map(on_one_line)
}

/// The text with one space for each run of spaces and control characters.
fn on_one_line(text: &str) -> String {
    let mut chars: Vec<char> = text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    chars.dedup_by(|a, b| *a == ' ' && *b == ' ');
    chars.into_iter().collect()
}

impl Deck {
    /// Adds the words of `text` that are new to the learner. One that has no gloss gets no card.
    pub fn add(&mut self, text: &str, learner: &Learner) {
        for word in
            evls::parallel::words(learner.grader(), text).filter(|word| learner.is_new(word))
        {
            if let Some(sense) = learner.grader().sense_key(&word)
                && self.seen.insert(sense)
                && let Some(gloss) = learner.grader().gloss(&word)
                && let Some(cefr) = word.cefr()
            {
                self.cards.push(Card {
                    lemma: word.lemma.to_string(),
                    pos: word.pos,
                    cefr,
                    gloss: gloss.to_owned(),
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
            for cell in [lemma, pos.tag(), gloss, cefr.name()] {
                push_csv(&mut out, cell);
                out.push(b',');
            }
            push_csv(&mut out, &sentence.join("*"));
            out.push(b'\n');
        }
        out
    }
}
