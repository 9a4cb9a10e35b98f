//! The one way in: from an HTTP request, past the checks, to a handler.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{ConnectInfo, FromRequest, Multipart, RawPathParams, Request};
use axum::http::header::{CONTENT_TYPE, HOST};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use evls_tutor::Tutor;
use evls_tutor::class::Account;

use crate::app::{App, Lane};
use crate::failure::{Failure, Outcome};
use crate::layout::failure_page;
use crate::route::{Access, Route};
use crate::visit::{COOKIE, Sent, Visit};

const PATIENCE: Duration = Duration::from_secs(120);

pub async fn handle(
    app: Arc<App>,
    route: &'static Route,
    parts: RawPathParams,
    request: Request,
) -> Response {
    let outcome = serve(app, route, parts, request).await;
    outcome.unwrap_or_else(|failure| failed(route, None, failure))
}

fn failed(route: &Route, account: Option<&Account>, failure: Failure) -> Response {
    match failure.status {
        status if route.path.starts_with("/api/") => {
            (status, axum::Json(serde_json::json!({"error": failure.message}))).into_response()
        }
        StatusCode::UNAUTHORIZED if route.method == Method::GET => {
            Redirect::to("/login").into_response()
        }
        _ => failure_page(account, &failure),
    }
}

fn admit(tutor: &Tutor, access: Access, session: &str) -> Outcome<Option<Account>> {
    let account = if session.is_empty() { None } else { tutor.accounts().account(session)? };
    match (access, account) {
        (Access::Learner | Access::Teacher, None) => Err(Failure::new(
            StatusCode::UNAUTHORIZED,
            "you are signed out, so nothing was saved; sign in from another tab, and then reload this page",
        )),
        (Access::Teacher, Some(account)) if !account.is_teacher => {
            Err(Failure::new(StatusCode::FORBIDDEN, "this page is for teachers"))
        }
        (_, account) => Ok(account),
    }
}

/// All that was sent but the body.
fn read_head(app: &App, parts: RawPathParams, request: &Request) -> Outcome<Sent> {
    let header =
        |name| request.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or("");
    let host = header(HOST).to_owned();
    app.check_host(&host)?;
    Ok(Sent {
        numbers: parts
            .iter()
            .map(|(_, part)| part.parse().map_err(|_| Failure::missing()))
            .collect::<Outcome<_>>()?,
        session: CookieJar::from_headers(request.headers())
            .get(COOKIE)
            .map_or("", |cookie| cookie.value())
            .to_owned(),
        address: address(app, request),
        content_type: header(CONTENT_TYPE).to_lowercase(),
        fields: form_urlencoded::parse(request.uri().query().unwrap_or("").as_bytes())
            .into_owned()
            .collect(),
        host,
        body: Bytes::new(),
        file_name: String::new(),
    })
}

async fn serve(
    app: Arc<App>,
    route: &'static Route,
    parts: RawPathParams,
    request: Request,
) -> Outcome {
    let mut sent = read_head(&app, parts, &request)?;
    // A stranger is turned away before their upload is read, or their work is queued.
    if route.lane != Lane::Quick && route.access != Access::Anyone {
        let session = sent.session.clone();
        app.run(Lane::Quick, move |_, tutor| admit(tutor, route.access, &session)).await?;
    }
    if route.method == Method::POST {
        let slow = |_| {
            Failure::new(
                StatusCode::REQUEST_TIMEOUT,
                "the request took over two minutes to arrive; try again",
            )
        };
        tokio::time::timeout(PATIENCE, read_body(route, request, &mut sent))
            .await
            .map_err(slow)??;
    }
    let work = move |app: &App, tutor: &Tutor| {
        let visit = Visit { app, tutor, account: admit(tutor, route.access, &sent.session)?, sent };
        Ok((route.handler)(&visit)
            .unwrap_or_else(|failure| failed(route, visit.account.as_ref(), failure)))
    };
    app.run(route.lane, work).await
}

/// Who is asking. A proxy on this machine is believed about that, if there is meant to be one.
fn address(app: &App, request: &Request) -> IpAddr {
    let peer = request
        .extensions()
        .get::<ConnectInfo<SocketAddr>>()
        .map_or(Ipv4Addr::LOCALHOST.into(), |peer| peer.ip());
    let forwarded = request
        .headers()
        .get_all("x-forwarded-for")
        .iter()
        .next_back()
        .filter(|_| app.settings.url.is_some() && peer.is_loopback());
    forwarded
        .and_then(|chain| chain.to_str().ok()?.rsplit(',').next()?.trim().parse().ok())
        .unwrap_or(peer)
}

async fn read_body(route: &Route, request: Request, sent: &mut Sent) -> Outcome<()> {
    let unread = |status: StatusCode| match status {
        StatusCode::PAYLOAD_TOO_LARGE => Failure::new(
            status,
            format!("it is over the limit of {} MB; send less", route.megabytes),
        ),
        _ => Failure::new(StatusCode::BAD_REQUEST, "the form did not arrive whole; send it again"),
    };
    if !sent.content_type.starts_with("multipart/") {
        sent.body =
            Bytes::from_request(request, &()).await.map_err(|cause| unread(cause.status()))?;
        if !route.path.starts_with("/api/") {
            sent.fields = form_urlencoded::parse(&std::mem::take(&mut sent.body))
                .into_owned()
                .take(1000)
                .collect();
        }
        return Ok(());
    }
    let mut form =
        Multipart::from_request(request, &()).await.map_err(|cause| unread(cause.status()))?;
    while let Some(field) = form.next_field().await.map_err(|cause| unread(cause.status()))? {
        let name = field.name().unwrap_or("").to_owned();
        let file_name = field.file_name().map(String::from);
        let bytes = field.bytes().await.map_err(|cause| unread(cause.status()))?;
        match file_name {
            Some(file_name) => {
                sent.file_name = file_name;
                sent.body = bytes;
            }
            None => sent.fields.push((name, String::from_utf8_lossy(&bytes).into_owned())),
        }
    }
    Ok(())
}
