//! Chooses example sentences.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Kind, Language, Token};

const KEPT: usize = 3;

/// The sentences with the lowest penalties. Ties go by the text, so the order of arrival is of no account.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Best(Vec<(u16, Arc<str>)>);

impl Best {
    #[inline]
    pub fn offer(&mut self, penalty: u16, sentence: &Arc<str>) {
        if self.0.get(KEPT - 1).is_some_and(|worst| worst.0 < penalty) {
            return;
        }
        if let Err(at) = self.0.binary_search_by(|held| (held.0, &held.1).cmp(&(penalty, sentence)))
        {
            self.0.insert(at, (penalty, Arc::clone(sentence)));
            self.0.truncate(KEPT);
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        other.0.iter().for_each(|(penalty, sentence)| self.offer(*penalty, sentence));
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
    let of_word = |token: &Token| match token.kind {
        Kind::Entry(id) => (70.0 - language.rating(id).percent()).max(0.0) as usize / 5,
        Kind::Name | Kind::Number => 10,
        _ => 25,
    };
    let marks = sentence.bytes().filter(|byte| b"()[]{}<>|=*_\":;/".contains(byte)).count();
    // A sentence that starts with `they` or `but` leans on the one before it.
    let is_dependent = matches!(tokens[0].pos, Pron | Cconj) || tokens[0].lemma == "this";
    let penalty = 2 * tokens.len().abs_diff(12)
        + tokens.iter().map(of_word).sum::<usize>()
        + 15 * (marks + usize::from(is_dependent))
        + 40 * usize::from(!sentence.starts_with(char::is_uppercase));
    Some(penalty as u16)
}
