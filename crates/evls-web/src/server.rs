//! The app on a port, with its hourly chores.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::http::Uri;
use axum::serve::ListenerExt;
use evls::Error;
use evls_tutor::{Result, Tutor};

use crate::app::{App, Lane, Settings, link_url};
use crate::routes::router_of;

const HOUR: Duration = Duration::from_secs(3600);
/// Requests that are under way have this long to finish.
const GRACE: Duration = Duration::from_secs(10);

/// The app on a port. The [crate] page has an example.
#[derive(Debug)]
pub struct Server {
    tutor: Tutor,
    settings: Settings,
    listener: TcpListener,
    url: String,
}

fn origin(url: &str) -> Result<String> {
    let uri = url
        .to_lowercase()
        .parse::<Uri>()
        .ok()
        .filter(|uri| uri.path() == "/" && matches!(uri.scheme_str(), Some("http" | "https")));
    let wrong =
        || Error::data(url, "write the address as https://words.school.example, without a path");
    Ok(uri.ok_or_else(wrong)?.to_string().trim_end_matches('/').to_owned())
}

impl Server {
    /// Takes the port. Requests wait until it runs.
    pub fn bind(tutor: Tutor, address: SocketAddr, mut settings: Settings) -> Result<Self> {
        settings.url = settings.url.as_deref().map(origin).transpose()?;
        let failed = |cause| {
            Error::data(
                address.to_string(),
                format!("it cannot be listened on ({cause}); choose another address or port"),
            )
        };
        let listener = TcpListener::bind(address).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let own = listener.local_addr().map_err(failed)?;
        let local = if own.ip().is_unspecified() {
            format!("http://localhost:{}", own.port())
        } else {
            format!("http://{own}")
        };
        Ok(Self { url: settings.url.clone().unwrap_or(local), tutor, settings, listener })
    }

    /// Where a browser finds it.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A one-time link that makes the first teacher, if there is none yet.
    pub fn first_teacher_link(&self) -> Result<Option<String>> {
        Ok(self.tutor.accounts().first_teacher_link()?.map(|token| link_url(&self.url, &token)))
    }

    /// Serves until Ctrl-C or SIGTERM.
    pub fn run(self) -> Result<()> {
        self.run_until(async {
            #[cfg(unix)]
            if let Ok(mut terminate) =
                tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())
            {
                tokio::select! {
                    _ = terminate.recv() => {}
                    _ = tokio::signal::ctrl_c() => {}
                }
                return;
            }
            tokio::signal::ctrl_c().await.ok();
        })
    }

    /// Serves until `stop` is ready, and then finishes the requests that are under way.
    pub fn run_until(self, stop: impl Future<Output = ()>) -> Result<()> {
        let Self { tutor, settings, listener, url } = self;
        tutor.warm_up()?;
        let app = Arc::new(App::new(tutor, settings));
        let serve = async move {
            let listener = tokio::net::TcpListener::from_std(listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            let service = router_of(&app).into_make_service_with_connect_info::<SocketAddr>();
            let (stopping, stopped) = tokio::sync::oneshot::channel::<()>();
            let serving = tokio::spawn(
                axum::serve(listener, service)
                    .with_graceful_shutdown(async { drop(stopped.await) })
                    .into_future(),
            );
            tokio::spawn(chores(app));
            stop.await;
            drop(stopping);
            tokio::time::timeout(GRACE, serving).await.ok();
            Ok(())
        };
        Ok(tokio::runtime::Runtime::new()
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|cause| Error::io(url, cause))?)
    }
}

async fn chores(app: Arc<App>) {
    loop {
        app.limits.forget_old();
        // A failure is in the log, and the next hour tries again.
        app.run(Lane::Heavy, |_, tutor| Ok(tutor.scrub().and(tutor.update_styles())?)).await.ok();
        tokio::time::sleep(HOUR).await;
    }
}
