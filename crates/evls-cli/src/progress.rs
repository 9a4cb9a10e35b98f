//! Progress bars on standard error. They are drawn only on a terminal.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use evls::core::Progress;
use evls_io::TextReader;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// A smaller file is done before a bar could be read.
const LONG_FILE: u64 = 8 << 20;

fn bar(task: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:10} {bar:40} {percent:>3}% {elapsed}");
    ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(task.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Shows a bar for each task that a pipeline reports.
pub fn bars() -> impl Fn(Progress<'_>) + Send + Sync {
    let (all, by_task) = (MultiProgress::new(), Mutex::new(BTreeMap::new()));
    move |Progress { task, done, total }| {
        let mut by_task = by_task.lock().unwrap_or_else(PoisonError::into_inner);
        by_task
            .entry(task.to_owned())
            .or_insert_with(|| all.add(bar(task, total)))
            .set_position(done);
    }
}

/// Opens a text. If it is long and `shown`, a bar follows the reading.
pub fn open(path: &Path, shown: bool) -> evls::Result<TextReader<'static>> {
    let long_file = || -> io::Result<Option<Box<dyn Read + Send>>> {
        let size = path.metadata()?.len();
        let watched = |file| Box::new(bar("reading", size).wrap_read(file)) as _;
        (shown && size > LONG_FILE).then(|| std::fs::File::open(path).map(watched)).transpose()
    };
    match long_file() {
        Ok(Some(file)) => Ok(TextReader::new(path.display().to_string(), file)),
        _ => TextReader::open(path),
    }
}
