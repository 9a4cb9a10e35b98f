//! `evls serve`.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use evls_io::Input;
use evls_tutor::{LearnerHandle, Tutor};
use evls_web::{Server, Settings, link_url};

use crate::options::ModelOptions;

const PORT: u16 = 8080;

#[derive(Args)]
pub struct Serve {
    /// The database. It is made if it is missing
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// The address or the port to listen on. 0.0.0.0:8080 lets other machines in, without TLS
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// The address that people type, if a proxy stands in front, as in https://words.school.example
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    /// Print a link that sets a new password for this person
    #[arg(long, value_name = "NAME")]
    reset: Option<String>,
    #[command(flatten)]
    model: ModelOptions,
}

fn address(typed: &str) -> Result<SocketAddr> {
    let found = match typed.trim_start_matches(':').parse() {
        Ok(port) => ("127.0.0.1", port).to_socket_addrs(),
        Err(_) => typed.to_socket_addrs().or_else(|_| (typed, PORT).to_socket_addrs()),
    };
    found
        .ok()
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6))
        .context("write an address and a port, such as 127.0.0.1:8080")
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let tutor = Tutor::open(&self.db)?.with_grader(self.model.grader()?);
        let is_exposed = !self.listen.ip().is_loopback() && self.url.is_none();
        let settings = Settings {
            url: self.url,
            any_host: is_exposed,
            program: Some(std::env::current_exe()?),
        };
        let server = Server::bind(tutor.connect()?, self.listen, settings)?;
        let mut out = io::stdout();
        writeln!(out, "Listening on {}", server.url())?;
        if let Some(link) = server.first_teacher_link()? {
            writeln!(
                out,
                "Make the first teacher's account with this link. It works once:\n{link}"
            )?;
        }
        if let Some(name) = &self.reset {
            let id = tutor.find_learner(name)?.with_context(|| {
                format!("nobody is called `{name}`; `evls tutor learners` lists them")
            })?;
            writeln!(
                out,
                "This link sets a new password. It works once:\n{}",
                link_url(server.url(), &tutor.as_owner().reset_password(id)?)
            )?;
        }
        if is_exposed {
            eprintln!(
                "Passwords will cross the network unencrypted. Put a TLS proxy in front, and name it with --url."
            );
        }
        drop(tutor);
        Ok(server.run()?)
    }
}

/// The other end of the web app's uploads: a file on standard input, and its text on standard output.
pub fn read_upload(name: String) -> Result<()> {
    #[cfg(unix)]
    for (resource, limit) in [
        (rlimit::Resource::CPU, 30),
        (rlimit::Resource::DATA, 1 << 30),
        (rlimit::Resource::CORE, 0),
    ] {
        // It fails only where a lower limit is already set.
        resource.set(limit, limit).ok();
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let text = Input::new(name, &bytes[..])?.text()?.read_all(LearnerHandle::LARGEST_TEXT)?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}
