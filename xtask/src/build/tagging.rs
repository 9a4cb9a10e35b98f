//! Trains the tagger: on the treebank, on our example sentences, and on words in unusual roles.

use evls::Pos;
use evls::core::seeded;
use evls::nlp::build::{FormSource, TaggedSentence, Tagger, Vocabulary};
use evls::nlp::{EntryId, Tag, normalize};
use rand::Rng as _;
use rand::seq::SliceRandom;

use super::entries::is_open;
use super::{Corpora, SEED};
use crate::sources::Map;
use crate::sources::lexicon::ContextSentence;
use crate::sources::treebank::TaggedWord;

/// `contexts.tsv` has as many sentences for a rare reading as for the usual one. Those of the usual
/// one are shown this many times, or the tagger would learn that both are as likely.
const USUAL_REPEATS: usize = 4;
/// A reading with at least this rating counts as usual.
const USUAL_RATING: f64 = 55.0;
/// The share of the treebank's adjectives before a noun that are also shown in a list.
const LIST_SHARE: f64 = 0.25;

pub fn train(
    corpora: &Corpora,
    vocabulary: &Vocabulary,
    forms: &[FormSource],
    contexts: &[ContextSentence],
) -> Tagger {
    let tagged = |sentence: &Vec<TaggedWord>| {
        sentence.iter().map(|word| (word.form.clone(), vec![word.tag])).collect()
    };
    let mut sentences: Vec<TaggedSentence> = corpora.treebank.iter().map(tagged).collect();
    let lists = adjective_lists(&sentences, forms);
    sentences.extend(unusual_roles(&sentences, forms));
    sentences.extend(lists);
    sentences.extend(own_sentences(corpora, vocabulary, forms, contexts));
    Tagger::train(vocabulary, &sentences, SEED)
}

/// The lexicon's examples and contexts. In each, only the word that it was written for has tags.
fn own_sentences(
    corpora: &Corpora,
    vocabulary: &Vocabulary,
    forms: &[FormSource],
    contexts: &[ContextSentence],
) -> Vec<TaggedSentence> {
    let by_spelling: Map<&str, &FormSource> =
        forms.iter().map(|form| (form.spelling.as_str(), form)).collect();
    let tag_sentence = |sentence: &str, lemma: &str, pos: Pos| -> TaggedSentence {
        let id = vocabulary.find(lemma, pos);
        let tag_token = |token: String| {
            let tags = match (by_spelling.get(normalize(&token).as_str()), id) {
                (Some(form), Some(id)) => tags_as_entry(form, id, pos),
                _ => Vec::new(),
            };
            (token, tags)
        };
        tokens(sentence).into_iter().map(tag_token).collect()
    };
    let mut sentences = Vec::new();
    for rated in corpora.rated.values() {
        // Grammars disagree on function words, so only the treebank teaches those.
        if matches!(rated.pos, Pos::Noun | Pos::Verb | Pos::Adj)
            && let Some(example) = &rated.example
        {
            sentences.push(tag_sentence(example, &rated.lemma, rated.pos));
        }
    }
    for ContextSentence { lemma, pos, sentence } in contexts {
        let is_usual = corpora.rated(lemma, *pos).is_some_and(|rated| rated.rating >= USUAL_RATING);
        let repeats = if is_usual { USUAL_REPEATS } else { 1 };
        sentences.extend(std::iter::repeat_n(tag_sentence(sentence, lemma, *pos), repeats));
    }
    sentences
}

/// The tags under which a spelling is a form of this entry. One that is mostly a function word gets none.
fn tags_as_entry(form: &FormSource, id: EntryId, pos: Pos) -> Vec<Tag> {
    let is_content_word = form.readings.first().is_some_and(|(usual, _)| is_open(usual.pos()));
    if !is_content_word {
        return Vec::new();
    }
    let own = form.readings.iter().filter(|&&(tag, entry)| entry == id && tag.pos() == pos);
    own.map(|&(tag, _)| tag).collect()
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

/// The tags of the treebank's word at `at`, and of the one on each side of it.
fn tags_around(sentence: &TaggedSentence, at: usize) -> [Tag; 3] {
    [at - 1, at, at + 1].map(|place| {
        let (_, tags) = &sentence[place];
        tags[0]
    })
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
            if matches!(tags_around(sentence, at), [Det | Possessive, Adj, Noun | Nouns])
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

/// For each tag, the common spellings that can have it but are usually another part of speech.
fn unusual_spellings(forms: &[FormSource]) -> Map<Tag, Vec<&str>> {
    let mut unusual: Map<Tag, Vec<&str>> = Map::default();
    for form in forms.iter().filter(|form| form.zipf >= 3.0) {
        let Some((usual, _)) = form.readings.first() else { continue };
        if !form.readings.iter().all(|(tag, _)| is_open(tag.pos())) {
            continue;
        }
        for &(tag, _) in form.readings.iter().filter(|(tag, _)| tag.pos() != usual.pos()) {
            if !form.spelling.ends_with("ing") || tag == Tag::VerbIng {
                unusual.entry(tag).or_default().push(&form.spelling);
            }
        }
    }
    unusual
}

/// The chance that the middle one of three words is swapped, if its neighbours give its tag away.
fn swap_chance(tags: [Tag; 3], next_word: &str) -> Option<f64> {
    use Tag::*;
    match tags {
        [To | Modal, Verb, Det | Possessive | Pron | Noun | Nouns | Adj] => Some(0.6),
        [Pron, VerbS | VerbPresent, Det | Possessive | Pron] => Some(0.3),
        [Noun | Name, VerbS, Det | Possessive | Pron | Preposition] => Some(0.5),
        // Before a comma, a word that is seldom a noun is more likely to start a list.
        [_, _, Punct] if next_word == "," => None,
        [Det | Possessive, Noun | Nouns, Punct | Preposition | Be | Modal | VerbPast | Adv] => {
            Some(0.12)
        }
        _ => None,
    }
}

/// Copies of sentences in which a word in a telling place is swapped for one that seldom has its
/// tag. The treebank has too few cases like `to dog the team` for context to outweigh habit.
fn unusual_roles(sentences: &[TaggedSentence], forms: &[FormSource]) -> Vec<TaggedSentence> {
    let unusual = unusual_spellings(forms);
    let mut rng = seeded(SEED);
    let mut copies = Vec::new();
    for sentence in sentences {
        for at in 1..sentence.len().saturating_sub(1) {
            let (_, tags) = &sentence[at];
            let (next_word, _) = &sentence[at + 1];
            if let Some(chance) = swap_chance(tags_around(sentence, at), next_word)
                && let Some(&word) = unusual[&tags[0]].choose(&mut rng)
                && rng.gen_bool(chance)
            {
                let mut copy = untagged(sentence);
                copy[at] = (word.to_owned(), tags.clone());
                copies.push(copy);
            }
        }
    }
    copies
}
