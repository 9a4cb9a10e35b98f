//! Model files: what a stage stores, and the checked container round it.
//!
//! ```
//! use evls_core::persist::{Reader, Writer};
//!
//! let mut writer = Writer::default();
//! writer.value(&[0.1, f64::MAX])?;
//! let mut reader = Reader::new(writer.finish()?.into())?;
//! assert_eq!(reader.value::<[f64; 2]>()?, [0.1, f64::MAX]);
//! # Ok::<(), evls_core::Error>(())
//! ```

mod atomic;
mod blob;
mod container;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use atomic::write_atomically;
pub use blob::Blob;

use crate::{Error, Result};

/// Something that is stored in a model file, under a name and a version.
pub trait Persist: Sized + Send + Sync + 'static {
    /// The name that finds the loader again in a [`Registry`](crate::Registry).
    const NAME: &'static str;
    /// The version of what `write` writes. Raise it whenever that changes.
    const VERSION: u32 = 1;

    /// Writes the state.
    fn write(&self, out: &mut Writer) -> Result<()>;

    /// Reads what `write` wrote at `version`, which is never above [`Self::VERSION`].
    ///
    /// It refuses any state that would make the stage panic later.
    fn read(input: &mut Reader, version: u32) -> Result<Self>;
}

/// Implements [`Persist`] for a type that derives serde's `Serialize` and `Deserialize`.
///
/// Write the implementation by hand once the type's fields change, so that old files still open.
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Mean(f64);
///
/// evls_core::persist_with_serde!(Mean, "mean");
/// assert_eq!(<Mean as evls_core::Persist>::NAME, "mean");
/// ```
#[macro_export]
macro_rules! persist_with_serde {
    ($fitted:ty, $name:expr) => {
        impl $crate::Persist for $fitted {
            const NAME: &'static str = $name;

            fn write(&self, out: &mut $crate::persist::Writer) -> $crate::Result<()> {
                out.value(self)
            }

            fn read(input: &mut $crate::persist::Reader, _version: u32) -> $crate::Result<Self> {
                input.value()
            }
        }
    };
}

/// Collects the state of a model.
#[derive(Debug, Default)]
pub struct Writer {
    values: Vec<u8>,
    blobs: Vec<Blob>,
}

impl Writer {
    /// Writes a value. Floats are kept bit for bit.
    pub fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        postcard::to_io(value, &mut self.values)
            .map(drop)
            .map_err(|cause| Error::data("model", format!("a value cannot be stored: {cause}")))
    }

    /// Writes a large table, to be read in place. Equal tables are stored once.
    pub fn blob(&mut self, blob: &Blob) -> Result<()> {
        let place = match self.blobs.iter().position(|held| held == blob) {
            Some(place) => place,
            None => {
                self.blobs.push(blob.clone());
                self.blobs.len() - 1
            }
        };
        self.value(&place)
    }

    /// Writes `part` with its name and version.
    pub fn part<P: Persist>(&mut self, part: &P) -> Result<()> {
        self.value(&(P::NAME, P::VERSION))?;
        part.write(self)
    }

    /// The bytes of the whole file.
    pub fn finish(self) -> Result<Vec<u8>> {
        container::pack(&self.values, &self.blobs)
    }

    /// Writes the whole file, or leaves what was at `path` as it was.
    pub fn save(self, path: &Path) -> Result<()> {
        write_atomically(path, &self.finish()?)
    }
}

/// Gives back the state of a model, in the order in which it was written.
#[derive(Debug)]
pub struct Reader {
    values: Blob,
    blobs: Vec<Blob>,
    is_embedded: bool,
}

impl Reader {
    /// Checks the bytes of a model file.
    pub fn new(file: Blob) -> Result<Self> {
        container::unpack(file, true)
    }

    /// Opens a model that is part of the program. The checksum is skipped, so that tables that
    /// are not used are never read.
    pub fn embedded(file: &'static [u8]) -> Result<Self> {
        container::unpack(file.into(), false)
    }

    /// Whether it was opened by [`Reader::embedded`], so that checks which read a whole table can be left out.
    pub fn is_embedded(&self) -> bool {
        self.is_embedded
    }

    /// Checks a file, and lets `read` take what is in it. An error names the file, and the `kind` of
    /// thing that it should hold.
    pub fn load<T>(
        path: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let opened = container::read(path).and_then(|file| Self::new(file.into()));
        opened.and_then(|mut file| read(&mut file)).map_err(|error| match error {
            Error::Corrupt(cause) => {
                Error::Corrupt(format!("{}: not a usable evls {kind}: {cause}", path.display()))
            }
            Error::Newer { part, found, supported } => {
                Error::Newer { part: format!("{}: {part}", path.display()), found, supported }
            }
            other => other,
        })
    }

    /// Reads what [`Writer::value`] wrote.
    pub fn value<T: DeserializeOwned>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(&self.values)
            .map_err(|cause| Error::Corrupt(format!("a stored value is malformed ({cause})")))?;
        let read = self.values.len() - rest.len();
        self.values.split_off_first(read);
        Ok(value)
    }

    /// Reads what [`Writer::blob`] wrote, without copying it.
    pub fn blob(&mut self) -> Result<Blob> {
        let place: usize = self.value()?;
        self.blobs.get(place).cloned().ok_or_else(|| Error::Corrupt("a table is missing".into()))
    }

    /// Reads what [`Writer::part`] wrote.
    pub fn part<P: Persist>(&mut self) -> Result<P> {
        let version = self.header(P::NAME, P::VERSION)?;
        P::read(self, version)
    }

    /// Reads the name and version of a part that must be `name`, and gives the version.
    pub fn header(&mut self, name: &str, supported: u32) -> Result<u32> {
        let (stored, found): (String, u32) = self.value()?;
        if stored != name {
            return Err(Error::Corrupt(format!("it holds `{stored}` where `{name}` belongs")));
        }
        if found > supported {
            return Err(Error::Newer { part: format!("the model's `{name}`"), found, supported });
        }
        Ok(found)
    }

    /// The name of the part that comes next.
    pub fn next_name(&self) -> Result<String> {
        // Reading from a copy leaves this reader where it is.
        let mut copy = Self { values: self.values.clone(), blobs: Vec::new(), ..*self };
        copy.value()
    }
}

/// An [`Error::Corrupt`] that names the part `P`, unless its loaded state is `consistent`.
pub fn require_consistent<P: Persist>(consistent: bool) -> Result<()> {
    if consistent {
        return Ok(());
    }
    Err(Error::Corrupt(format!("the parts of its `{}` do not fit together", P::NAME)))
}
