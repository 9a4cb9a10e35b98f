//! Trains the tagger: on the treebank, on our example sentences, and on words in unusual roles.

use evls::Pos;
use evls::core::seeded;
use evls::nlp::build::{FormSource, Tag, TaggedSentence, Tagger, Vocabulary};
use evls::nlp::normalize;
use rand::Rng as _;
use rand::seq::SliceRandom;

use super::{Corpora, SEED};
use crate::sources::Map;

/// `contexts.tsv` has as many sentences for a rare reading as for the usual one. Those of the usual
/// one are shown this many times, or the tagger would learn that both are as likely.
const USUAL_REPEATS: usize = 4;
/// The share of the treebank's adjectives before a noun that are also shown in a list.
const LIST_SHARE: f64 = 0.25;

pub fn train(
    corpora: &Corpora,
    vocabulary: &Vocabulary,
    forms: &[FormSource],
    contexts: &[(String, Pos, String)],
) -> Tagger {
    let tagged = |sentence: &Vec<crate::sources::treebank::Word>| {
        sentence.iter().map(|w| (w.form.clone(), vec![w.tag])).collect()
    };
    let mut sentences: Vec<TaggedSentence> = corpora.treebank.iter().map(tagged).collect();
    let lists = adjective_lists(&sentences, forms);
    sentences.extend(unusual_roles(&sentences, forms));
    sentences.extend(lists);
    let by_spelling: Map<&str, &FormSource> =
        forms.iter().map(|form| (form.spelling.as_str(), form)).collect();
    // Grammars disagree on function words, so only the treebank teaches those.
    let examples =
        corpora.rated.values().filter(|one| matches!(one.pos, Pos::Noun | Pos::Verb | Pos::Adj));
    let examples = examples.filter_map(|one| Some((&one.lemma, one.pos, one.example.as_ref()?)));
    let contexts = contexts.iter().flat_map(|(lemma, pos, sentence)| {
        let is_usual = corpora.rated(lemma, *pos).is_some_and(|rated| rated.rating >= 55.0);
        std::iter::repeat_n((lemma, *pos, sentence), if is_usual { USUAL_REPEATS } else { 1 })
    });
    for (lemma, pos, sentence) in examples.chain(contexts) {
        let id = vocabulary.find(lemma, pos);
        let label = |token: &str| {
            let form = by_spelling.get(normalize(token).as_str()).filter(|form| {
                super::entries::is_open(form.readings.first().map_or(Pos::X, |r| r.0.pos()))
            });
            let own = form
                .iter()
                .flat_map(|form| &form.readings)
                .filter(|(tag, entry)| Some(*entry) == id && tag.pos() == pos);
            (token.to_owned(), own.map(|&(tag, _)| tag).collect())
        };
        sentences.push(tokens(sentence).iter().map(|token| label(token)).collect());
    }
    Tagger::train(vocabulary, &sentences, SEED)
}

/// Cuts one of our own sentences as the treebank would.
fn tokens(sentence: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut letters = sentence.chars().peekable();
    while let Some(letter) = letters.next() {
        let is_inside_word = letters.peek().is_some_and(|next| next.is_alphanumeric());
        if ";!?\"()".contains(letter) || ".,:".contains(letter) && !is_inside_word {
            spaced.extend([' ', letter, ' ']);
        } else {
            spaced.push(letter);
        }
    }
    for clitic in ["n't", "'s", "'m", "'re", "'ve", "'ll", "'d"] {
        spaced = spaced.replace(&format!("{clitic} "), &format!(" {clitic} "));
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// A copy of a sentence that teaches nothing, until a word is given its tag again.
fn untagged(sentence: &TaggedSentence) -> TaggedSentence {
    sentence.iter().map(|(word, _)| (word.clone(), Vec::new())).collect()
}

/// Copies of sentences with another adjective and a comma before an adjective, as in `a long, hot
/// day`. Stories are full of these, and the treebank has few.
fn adjective_lists(sentences: &[TaggedSentence], forms: &[FormSource]) -> Vec<TaggedSentence> {
    use Tag::*;
    let is_ambiguous_adjective =
        |form: &&FormSource| form.zipf >= 3.5 && matches!(form.readings[..], [(Adj, _), _, ..]);
    let adjectives: Vec<&FormSource> = forms.iter().filter(is_ambiguous_adjective).collect();
    let mut rng = seeded(SEED);
    let mut copies = Vec::new();
    for sentence in sentences {
        for at in 1..sentence.len().saturating_sub(1) {
            let tags = [at - 1, at, at + 1].map(|at| sentence[at].1[0]);
            if matches!(tags, [Det | Possessive, Adj, Noun | Nouns])
                && rng.gen_bool(LIST_SHARE)
                && let Some(adjective) = adjectives.choose(&mut rng)
            {
                let mut copy = untagged(sentence);
                copy[at] = sentence[at].clone();
                copy.insert(at, (",".to_owned(), Vec::new()));
                copy.insert(at, (adjective.spelling.clone(), vec![Adj]));
                copies.push(copy);
            }
        }
    }
    copies
}

/// Copies of sentences in which a word in a telling place is swapped for one that seldom has its
/// tag. The treebank has too few cases like `to dog the team` for context to outweigh habit.
fn unusual_roles(sentences: &[TaggedSentence], forms: &[FormSource]) -> Vec<TaggedSentence> {
    use Tag::*;
    let mut unusual: Map<Tag, Vec<&str>> = Map::default();
    for form in forms.iter().filter(|form| {
        form.zipf >= 3.0 && form.readings.iter().all(|r| super::entries::is_open(r.0.pos()))
    }) {
        for &(tag, _) in
            form.readings.iter().filter(|(tag, _)| tag.pos() != form.readings[0].0.pos())
        {
            if !form.spelling.ends_with("ing") || tag == VerbIng {
                unusual.entry(tag).or_default().push(&form.spelling);
            }
        }
    }
    let (mut rng, mut copies) = (seeded(SEED), Vec::new());
    for sentence in sentences {
        for at in 1..sentence.len().saturating_sub(1) {
            let chance = match [at - 1, at, at + 1].map(|at| sentence[at].1[0]) {
                [To | Modal, Verb, Det | Possessive | Pron | Noun | Nouns | Adj] => 0.6,
                [Pron, VerbS | VerbPresent, Det | Possessive | Pron] => 0.3,
                [Noun | Name, VerbS, Det | Possessive | Pron | Preposition] => 0.5,
                // Before a comma, a word that is seldom a noun is more likely to start a list.
                [_, _, Punct] if sentence[at + 1].0 == "," => continue,
                [
                    Det | Possessive,
                    Noun | Nouns,
                    Punct | Preposition | Be | Modal | VerbPast | Adv,
                ] => 0.12,
                _ => continue,
            };
            if let Some(word) =
                unusual[&sentence[at].1[0]].choose(&mut rng).filter(|_| rng.gen_bool(chance))
            {
                let mut copy = untagged(sentence);
                copy[at] = ((*word).to_owned(), sentence[at].1.clone());
                copies.push(copy);
            }
        }
    }
    copies
}
