//! Has many learners answer questions through `evls serve`, kills it, and counts what was kept.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use evls::core::seeded;
use evls_tutor::Tutor;
use rand::Rng;

/// Loads the web app on loopback. Each learner is placed, studies, and starts again when done.
#[derive(Parser)]
struct Arguments {
    /// The learners, each on a connection of their own
    #[arg(long, default_value_t = 200)]
    learners: usize,
    /// The answers a second that they aim for in all; 0 is as many as they can
    #[arg(long, default_value_t = 600.0)]
    rate: f64,
    /// When the server is killed
    #[arg(long, default_value_t = 20)]
    seconds: u64,
    /// Whether one more learner keeps sending long texts
    #[arg(long)]
    uploads: bool,
}

struct Browser {
    stream: BufReader<TcpStream>,
    session: String,
    times: Vec<Duration>,
    acknowledged: Vec<String>,
}

fn between<'t>(text: &'t str, start: &str, end: char) -> Option<&'t str> {
    text.split_once(start)?.1.split(end).next()
}

impl Browser {
    /// The page, or where it redirects to.
    fn request(&mut self, line: &str, form: &str) -> Result<String> {
        let start = Instant::now();
        let request = format!(
            "{line} HTTP/1.1\r\nhost: localhost\r\ncookie: evls={}\r\ncontent-length: {}\r\n\r\n{form}",
            self.session,
            form.len()
        );
        self.stream.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while self.stream.read_line(&mut head)? > 2 {}
        let mut body =
            vec![0; between(&head, "content-length: ", '\r').context("no reply")?.parse()?];
        self.stream.read_exact(&mut body)?;
        ensure!(
            head.starts_with("HTTP/1.1 200") || head.starts_with("HTTP/1.1 303"),
            "{line}: {head}"
        );
        self.times.push(start.elapsed());
        Ok(between(&head, "location: ", '\r')
            .map_or_else(|| String::from_utf8_lossy(&body).into_owned(), String::from))
    }

    /// Goes through every page that a person would, with a pause before each answer.
    fn study(&mut self, pause: Duration, seed: u64) -> Result<()> {
        let mut rng = seeded(seed);
        let mut next = Instant::now() + pause.mul_f64(rng.r#gen());
        sleep(next - Instant::now());
        let mut place = self.request("POST /placement", "")?;
        loop {
            let page = self.request(&format!("GET {place}"), "")?;
            place = if let Some(question) = between(&page, "action=\"/questions/", '"') {
                sleep(next.saturating_duration_since(Instant::now()));
                next += pause;
                let reply = if page.contains("name=\"typed\"") {
                    "typed=word".into()
                } else {
                    format!("option={}", rng.gen_range(0..4))
                };
                let form = reply + if place == "/placement" { "&placement=yes" } else { "" };
                let after = self.request(&format!("POST /questions/{question}"), &form)?;
                self.acknowledged.push(question.to_owned());
                after
            } else if let Some(word) = between(&page, "name=\"word\" value=\"", '"') {
                self.request("POST /study", &format!("word={word}&known=no"))?
            } else if page.contains("Done for today") {
                self.request("POST /placement", "")?
            } else {
                "/study".into()
            };
        }
    }

    fn upload(&mut self) -> Result<()> {
        let english = evls::english();
        let novel = english
            .entries()
            .filter_map(|entry| english.meaning(entry.id).example)
            .collect::<Vec<_>>()
            .join(" ");
        (0..).try_for_each(|number| {
            let text = self.request(
                "POST /texts",
                &format!("text=Chapter {number}. {}", novel.replace(['&', '%'], "")),
            )?;
            self.request(&format!("POST {text}/delete"), "").map(drop)
        })
    }
}

fn main() -> Result<()> {
    let (arguments, folder) = (Arguments::parse(), tempfile::tempdir()?);
    let (db, names) =
        (folder.path().join("class.db"), 0..arguments.learners + usize::from(arguments.uploads));
    let tutor = Tutor::open(&db)?;
    let sessions: Vec<String> = names
        .map(|name| tutor.accounts().register(&name.to_string(), "a password"))
        .collect::<Result<_, _>>()?;
    drop(tutor);
    let mut command = Command::new(std::env::current_exe()?.with_file_name("evls"));
    let mut server = command
        .args(["serve", "--listen", "127.0.0.1:0", "--db"])
        .arg(&db)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut printed = BufReader::new(server.stdout.take().context("no output")?).lines();
    let address =
        printed.next().context("the server did not start")??.replace("Listening on http://", "");
    let pause =
        Duration::try_from_secs_f64(arguments.learners as f64 / arguments.rate).unwrap_or_default();
    let (is_killed, start) = (AtomicBool::new(false), Instant::now());
    let visit = |number: usize, session: &String| -> Result<Browser> {
        let stream = BufReader::new(TcpStream::connect(&address)?);
        let mut browser = Browser {
            stream,
            session: session.clone(),
            times: Vec::new(),
            acknowledged: Vec::new(),
        };
        let stopped = if number < arguments.learners {
            browser.study(pause, number as u64)
        } else {
            browser.upload()
        };
        if is_killed.load(Ordering::SeqCst) { Ok(browser) } else { stopped.map(|()| browser) }
    };
    let browsers: Result<Vec<Browser>> = scope(|scope| {
        let threads: Vec<_> = sessions
            .iter()
            .enumerate()
            .map(|(number, session)| scope.spawn(move || visit(number, session)))
            .collect();
        sleep(Duration::from_secs(arguments.seconds));
        is_killed.store(true, Ordering::SeqCst);
        server.kill()?;
        threads
            .into_iter()
            .map(|thread| thread.join().ok().context("a learner panicked")?)
            .collect()
    });
    let (seconds, _) = (start.elapsed().as_secs_f64(), server.wait()?);
    let tutor = Tutor::open(&db)?;
    let mut times = Vec::new();
    let mut answers = 0;
    let mut lost = 0;
    for (name, browser) in browsers?.into_iter().take(arguments.learners).enumerate() {
        let learner = tutor.as_learner(tutor.enrol(&name.to_string())?)?;
        for question in &browser.acknowledged {
            lost +=
                usize::from(learner.feedback(evls_tutor::QuestionId(question.parse()?)).is_err());
        }
        answers += browser.acknowledged.len();
        times.extend(browser.times);
    }
    times.sort();
    let [median, slow] =
        [50, 99].map(|percent| times.get(times.len() * percent / 100).copied().unwrap_or_default());
    println!(
        "{:.0} answers and {:.0} requests a second, without errors",
        answers as f64 / seconds,
        times.len() as f64 / seconds
    );
    println!(
        "A request: median {median:.1?}, 99th percentile {slow:.1?}\nAfter the kill, {lost} of {answers} acknowledged answers were lost"
    );
    ensure!(lost == 0 && answers > 0, "the run failed");
    Ok(())
}
