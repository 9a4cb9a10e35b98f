//! Chooses example sentences.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Kind, Language, Token};

/// How many examples a lemma keeps.
const KEPT: usize = 3;
/// The length of the best example, in words.
const IDEAL_LENGTH: usize = 12;
/// Marks that hint at a quotation, a list, a formula or markup.
const ODD_MARKS: &[u8] = b"()[]{}<>|=*_\":;/";

/// The sentences with the lowest penalties, the best first. Ties go by the text, so the order of
/// arrival does not matter.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct BestExamples(Vec<(u16, Arc<str>)>);

impl BestExamples {
    /// Keeps a sentence if it is new and among the best so far.
    #[inline]
    pub fn offer(&mut self, penalty: u16, sentence: &Arc<str>) {
        if self.0.get(KEPT - 1).is_some_and(|&(worst, _)| worst < penalty) {
            return;
        }
        let place = self.0.binary_search_by(|(held_penalty, held)| {
            (*held_penalty, held).cmp(&(penalty, sentence))
        });
        if let Err(at) = place {
            self.0.insert(at, (penalty, Arc::clone(sentence)));
            self.0.truncate(KEPT);
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        for (penalty, sentence) in &other.0 {
            self.offer(*penalty, sentence);
        }
    }

    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, sentence)| &**sentence)
    }
}

/// How poor an example a sentence is, or `None` if it is no example at all.
pub fn penalty(language: &Language, sentence: &str, tokens: &[Token]) -> Option<u16> {
    use evls_core::Pos::{Aux, Cconj, Pron, Verb};
    let is_whole = sentence.trim_end().ends_with(['.', '?', '!'])
        && tokens.iter().any(|token| matches!(token.pos, Verb | Aux));
    if !is_whole || !(5..=30).contains(&tokens.len()) || sentence.len() > 250 {
        return None;
    }
    let mut penalty = 2 * tokens.len().abs_diff(IDEAL_LENGTH);
    penalty += tokens.iter().map(|token| word_penalty(language, token)).sum::<usize>();
    penalty += 15 * sentence.bytes().filter(|byte| ODD_MARKS.contains(byte)).count();
    // A sentence that starts with `they` or `but` leans on the one before it.
    if matches!(tokens[0].pos, Pron | Cconj) || tokens[0].lemma == "this" {
        penalty += 15;
    }
    if !sentence.starts_with(char::is_uppercase) {
        penalty += 40;
    }
    Some(penalty as u16)
}

/// How much harder a word makes an example. One that most learners know costs nothing.
fn word_penalty(language: &Language, token: &Token) -> usize {
    match token.kind {
        Kind::Entry(id) => (70.0 - language.rating(id).percent()).max(0.0) as usize / 5,
        Kind::Name | Kind::Number => 10,
        _ => 25,
    }
}
