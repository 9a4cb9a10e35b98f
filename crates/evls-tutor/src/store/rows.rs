//! Reading rows into structs, by the names of their columns.

use evls::{Grade, SenseKey};
use rusqlite::types::{FromSqlError, Type};
use rusqlite::{Result, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::ids::{ClassId, CommentId, LearnerId, QuestionId, TestId, TextId};
use crate::words::Headword;

/// Declares a struct whose fields are read from the columns that have their names.
macro_rules! row {
    ($(#[$about:meta])* $visible:vis struct $name:ident {
        $($(#[$field_about:meta])* $field_visible:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$about])*
        $visible struct $name {
            $($(#[$field_about])* $field_visible $field: $kind,)*
        }

        impl $crate::store::rows::FromRow for $name {
            fn from_row(row: &rusqlite::Row) -> rusqlite::Result<Self> {
                Ok(Self { $($field: $crate::store::rows::FromColumn::read(row, stringify!($field))?,)* })
            }
        }
    };
}
pub(super) use row;

/// What a whole row can be read as.
pub trait FromRow: Sized {
    fn from_row(row: &Row) -> Result<Self>;
}

/// What one column can be read as. The trait is ours, so that no public type depends on rusqlite.
pub trait FromColumn: Sized {
    fn read(row: &Row, column: &str) -> Result<Self>;
}

macro_rules! plain_columns {
    ($($kind:ty),*) => {$(
        impl FromColumn for $kind {
            fn read(row: &Row, column: &str) -> Result<Self> {
                row.get(column)
            }
        }
    )*};
}
plain_columns!(bool, u8, u32, u64, usize, i64, f32, f64, String, Vec<u8>);

macro_rules! id_columns {
    ($($kind:ty),*) => {$(
        impl FromColumn for $kind {
            fn read(row: &Row, column: &str) -> Result<Self> {
                row.get(column).map(Self)
            }
        }
    )*};
}
id_columns!(ClassId, CommentId, LearnerId, QuestionId, TestId, TextId);

impl<T: FromColumn> FromColumn for Option<T> {
    fn read(row: &Row, column: &str) -> Result<Self> {
        if row.get_ref(column)?.data_type() == Type::Null {
            Ok(None)
        } else {
            T::read(row, column).map(Some)
        }
    }
}

impl FromColumn for Grade {
    fn read(row: &Row, column: &str) -> Result<Self> {
        row.get(column).map(Self::from_thousandths)
    }
}

impl FromColumn for SenseKey {
    fn read(row: &Row, column: &str) -> Result<Self> {
        Ok(row.get_ref(column)?.as_str()?.parse().map_err(FromSqlError::other)?)
    }
}

/// The column has the key, and `word` beside it has the spelling.
impl FromColumn for Headword {
    fn read(row: &Row, column: &str) -> Result<Self> {
        Ok(Self { sense: SenseKey::read(row, column)?, word: row.get("word")? })
    }
}

/// A value that is stored as JSON.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> FromColumn for Json<T> {
    fn read(row: &Row, column: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(FromSqlError::other)?))
    }
}

impl<T: Serialize> rusqlite::ToSql for Json<T> {
    fn to_sql(&self) -> Result<rusqlite::types::ToSqlOutput<'_>> {
        match serde_json::to_string(&self.0) {
            Ok(text) => Ok(text.into()),
            Err(cause) => Err(rusqlite::Error::ToSqlConversionFailure(cause.into())),
        }
    }
}
