//! Why a book cannot be loaded.

use std::io;

/// Why a book cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The system could not read the file.
    #[error("the book cannot be read")]
    Io(#[from] io::Error),
    /// The bytes do not begin as a book does.
    #[error("this is not a Crownhead opening book")]
    Foreign,
    /// The book has this version of the format, which a later release wrote.
    #[error("the book has format {0}, which needs a later release")]
    Newer(u32),
    /// The bytes are cut short, fail their checksum, or break a rule of the format.
    #[error("the book is damaged: {0}")]
    Damaged(&'static str),
}
