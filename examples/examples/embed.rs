//! Embeds the grader: lists the words of a text that a B1 learner may not know, with glosses.
//!
//! `cargo run --release -p evls-examples --example embed`

use evls::{Cefr, Grader, Kind};

fn main() {
    let grader = Grader::english();
    for word in grader.grade(include_str!("../lighthouse.txt")) {
        if let (Some(cefr), Kind::Entry(id)) = (word.cefr(), word.kind)
            && cefr > Cefr::B1
        {
            let glosses = grader.language().meaning(id).glosses;
            println!("{cefr}  {:16}{}", word.text, glosses.join("; "));
        }
    }
}
