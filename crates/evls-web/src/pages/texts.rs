//! Reading, and the class corpus.

use std::path::Path;

use askama::Template;
use evls_tutor::class::{Familiarity, Offer, OfferState, ReadingPage};
use evls_tutor::{Text, TextId};

use crate::failure::{Failure, Outcome};
use crate::upload;
use crate::visit::{Visit, go};

#[derive(Template)]
#[template(path = "texts.html")]
struct Shelf {
    own: Vec<Text>,
    shared: Vec<Offer>,
}

#[derive(Template)]
#[template(path = "reading.html")]
struct Reading<'a> {
    page: &'a ReadingPage,
    is_own: bool,
}

#[derive(Template)]
#[template(path = "offers.html")]
struct Offers {
    waiting: Vec<Offer>,
    approved: Vec<Offer>,
}

fn style(familiarity: &Familiarity) -> &'static str {
    match familiarity {
        Familiarity::Known => "known",
        Familiarity::Learning => "learning",
        Familiarity::New => "new",
    }
}

pub fn list(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    visit.page("Read", Shelf { own: me.texts()?, shared: me.shared_texts()? })
}

pub fn add(visit: &Visit) -> Outcome {
    let name = &visit.sent.file_name;
    let pasted = visit.field("text");
    let body = match (name.is_empty(), pasted.trim().is_empty()) {
        (true, false) => pasted.replace("\r\n", "\n"),
        (false, true) => {
            upload::text_of(visit.app.settings.program.as_deref(), name, &visit.sent.body)?
        }
        _ => return Err(Failure::refused("either paste a text or choose a file")),
    };
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let opening = body.split_whitespace().take(6).collect::<Vec<_>>().join(" ");
    let title = [visit.field("title"), &stem, &opening]
        .into_iter()
        .find(|title| !title.trim().is_empty())
        .unwrap_or("Text");
    go(format!(
        "/texts/{}",
        visit.as_learner()?.add_text(&title.chars().take(200).collect::<String>(), &body)?
    ))
}

pub fn read(visit: &Visit) -> Outcome {
    let page = visit
        .as_learner()?
        .read_text(TextId(visit.number(0)), visit.parsed("page")?.unwrap_or(1))?;
    visit.page(&page.text.title, Reading { page: &page, is_own: page.text.owner == visit.me() })
}

pub fn offer(visit: &Visit) -> Outcome {
    visit.as_learner()?.offer_text(TextId(visit.number(0)))?;
    go("/texts?done=offered")
}

pub fn delete(visit: &Visit) -> Outcome {
    visit.as_learner()?.delete_text(TextId(visit.number(0)))?;
    go("/texts?done=deleted")
}

pub fn offers(visit: &Visit) -> Outcome {
    visit.page(
        "Offered texts",
        Offers {
            waiting: visit.as_teacher()?.offers(OfferState::Waiting)?,
            approved: visit.as_teacher()?.offers(OfferState::Approved)?,
        },
    )
}

pub fn decide(visit: &Visit) -> Outcome {
    visit.as_teacher()?.decide_offer(
        TextId(visit.number(0)),
        visit.field("verdict") == "approve",
        visit.field("field"),
    )?;
    go("/class/texts?done=saved")
}
