//! The names of the document properties that mark a file as written by this program.

pub(crate) const FORMAT_PROPERTY: &str = "NumberGuessFormat";
/// The version of the workbook format that this release writes.
pub(crate) const FORMAT_VERSION: u32 = 4;
pub(crate) const RANKING_PROPERTY: &str = "NumberGuessRanking";
