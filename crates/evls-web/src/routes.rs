//! Every route, with who may use it.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderName, HeaderValue, Method};
use axum::routing::{MethodFilter, get, on};
use evls_tutor::Tutor;
use tower_http::csrf::CsrfLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::app::{App, Lane, Settings};
use crate::failure::Failure;
use crate::layout::failure_page;
use crate::pages::{class, profile, set_tests, sign_in, study, take_tests, texts, words};
use crate::route::{Access, Route};
use crate::{api, request};

macro_rules! routes {
    ($($access:ident $lane:ident $method:ident $path:literal $handler:path $(, $megabytes:literal MB)?;)*) => {
        static ROUTES: &[Route] = &[$(Route {
            method: Method::$method,
            path: $path,
            access: Access::$access,
            lane: Lane::$lane,
            megabytes: [$($megabytes,)? 1][0],
            handler: $handler,
        },)*];
    };
}

routes! {
    Anyone  Quick     GET  "/login" sign_in::login;
    Anyone  Passwords POST "/login" sign_in::sign_in;
    Anyone  Quick     GET  "/register" sign_in::registration;
    Anyone  Passwords POST "/register" sign_in::register;
    Anyone  Quick     GET  "/link" sign_in::link;
    Anyone  Passwords POST "/link" sign_in::follow_link;
    Anyone  Quick     POST "/logout" sign_in::sign_out;
    Anyone  Heavy     POST "/api/grade" api::grade;
    Anyone  Heavy     POST "/api/profile" api::profile;

    Learner Quick     GET  "/" study::today;
    Learner Quick     GET  "/placement" study::placement;
    Learner Quick     POST "/placement" study::start_placement;
    Learner Quick     GET  "/study" study::next;
    Learner Quick     POST "/study" study::introduced;
    Learner Quick     GET  "/questions/{id}" study::feedback;
    Learner Quick     POST "/questions/{id}" study::answer;
    Learner Quick     GET  "/texts" texts::list;
    Learner Heavy     POST "/texts" texts::add, 20 MB;
    Learner Heavy     GET  "/texts/{id}" texts::read;
    Learner Quick     POST "/texts/{id}/offer" texts::offer;
    Learner Heavy     POST "/texts/{id}/delete" texts::delete;
    Learner Quick     GET  "/word" words::show;
    Learner Quick     POST "/word/learn" words::learn;
    Learner Quick     POST "/word/known" words::mark_known;
    Learner Quick     POST "/word/unknown" words::unmark_known;
    Learner Quick     POST "/word/comment" words::comment;
    Learner Quick     POST "/comments/{id}/delete" words::delete_comment;
    Learner Quick     GET  "/tests" take_tests::list;
    Learner Quick     GET  "/tests/{id}" take_tests::show;
    Learner Quick     POST "/tests/{id}" take_tests::hand_in;
    Learner Quick     GET  "/progress" profile::progress;
    Learner Quick     GET  "/profile" profile::show;
    Learner Quick     POST "/profile" profile::save;
    Learner Passwords POST "/profile/password" profile::change_password;
    Learner Heavy     POST "/profile/delete" profile::delete;
    Learner Heavy     GET  "/export/deck.apkg" profile::anki;
    Learner Heavy     GET  "/export/deck.csv" profile::cards;
    Learner Heavy     GET  "/export/data.json" profile::data;

    Teacher Heavy     GET  "/class" class::overview;
    Teacher Heavy     GET  "/class/learners.csv" class::learners_csv;
    Teacher Heavy     GET  "/class/words.csv" class::words_csv;
    Teacher Quick     POST "/class/registration" class::set_registration;
    Teacher Quick     POST "/class/departures" class::dismiss_departures;
    Teacher Quick     GET  "/class/learners/{id}" class::learner;
    Teacher Quick     POST "/class/learners/{id}/reset" class::reset_password;
    Teacher Quick     POST "/class/learners/{id}/promote" class::promote;
    Teacher Heavy     POST "/class/learners/{id}/delete" class::delete;
    Teacher Quick     GET  "/class/texts" texts::offers;
    Teacher Heavy     POST "/class/texts/{id}" texts::decide;
    Teacher Quick     GET  "/class/words" words::class_words;
    Teacher Quick     POST "/class/words/correct" words::correct;
    Teacher Quick     POST "/class/words/recommend" words::recommend;
    Teacher Quick     GET  "/class/tests" set_tests::list;
    Teacher Heavy     POST "/class/tests" set_tests::draft;
    Teacher Heavy     GET  "/class/tests/{id}" set_tests::show;
    Teacher Heavy     GET  "/class/tests/{id}/marks.csv" set_tests::marks_csv;
    Teacher Quick     POST "/class/tests/{id}/publish" set_tests::publish;
    Teacher Quick     POST "/class/tests/{id}/admit/{learner}" set_tests::admit;
    Teacher Quick     POST "/class/tests/{id}/close" set_tests::close;
    Teacher Quick     POST "/class/tests/{id}/delete" set_tests::delete;
    Teacher Quick     GET  "/class/tests/{id}/papers/{learner}" set_tests::paper;
    Teacher Quick     POST "/class/tests/{id}/papers/{learner}" set_tests::save_marks;
}

/// What is the same for everyone, and needs no database.
const FILES: [(&str, &str, &str); 5] = [
    ("/health", "text/plain", "ok\n"),
    ("/app.css", "text/css", include_str!("../assets/app.css")),
    ("/app.js", "text/javascript", include_str!("../assets/app.js")),
    ("/icon.svg", "image/svg+xml", include_str!("../assets/icon.svg")),
    ("/api/openapi.json", "application/json", include_str!("../assets/openapi.json")),
];

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    // Computers in a school are shared.
    ("cache-control", "no-store"),
];

/// The method, the path and the access of every route that reaches the database.
pub fn endpoints() -> impl Iterator<Item = (&'static str, &'static str, Access)> {
    ROUTES.iter().map(|route| (route.method.as_str(), route.path, route.access))
}

/// The app without a port and without its chores, for tests.
pub fn router(tutor: Tutor, settings: Settings) -> Router {
    router_of(&Arc::new(App::new(tutor, settings)))
}

pub fn router_of(app: &Arc<App>) -> Router {
    let mut router = Router::new().fallback(async || failure_page(None, &Failure::missing()));
    for (path, content_type, body) in FILES {
        let headers = [
            ("content-type", content_type),
            ("cache-control", if path == "/health" { "no-store" } else { "max-age=600" }),
        ];
        router = router.route(path, get(async move || (headers, body)));
    }
    for route in ROUTES {
        let app = Arc::clone(app);
        let method =
            if route.method == Method::GET { MethodFilter::GET } else { MethodFilter::POST };
        let handler = move |parts, request| request::handle(app, route, parts, request);
        router = router.route(
            route.path,
            on(method, handler).layer(DefaultBodyLimit::max(route.megabytes << 20)),
        );
    }
    let trusting =
        app.settings.url.as_ref().and_then(|url| CsrfLayer::new().add_trusted_origin(url).ok());
    router = router.layer(trusting.unwrap_or_default());
    for (name, value) in HEADERS {
        let header = SetResponseHeaderLayer::if_not_present(
            HeaderName::from_static(name),
            HeaderValue::from_static(value),
        );
        router = router.layer(header);
    }
    router
}
