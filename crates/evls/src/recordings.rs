//! Recordings of words, for the `sound` stage.

use std::io;
use std::path::{Path, PathBuf};

use evls_core::{Error, Result};
use evls_nlp::Recordings;
use evls_signal::read_wav;

/// The WAV files of a folder, each named for its word, as in `water.wav`.
pub fn read_recordings(folder: &Path) -> Result<Recordings> {
    let paths = wav_files(folder).map_err(|cause| Error::io(folder, cause))?;
    if paths.is_empty() {
        let problem = "it has no WAV files; name each for its word, as in water.wav";
        return Err(Error::data(folder.display().to_string(), problem));
    }
    let mut recordings = Recordings::default();
    for path in paths {
        let (samples, rate) = read_wav(&path)?;
        let word = path.file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
        recordings.insert(&word, &samples, rate)?;
    }
    Ok(recordings)
}

fn wav_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav")) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
