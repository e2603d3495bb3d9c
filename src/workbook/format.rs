//! The document properties that mark a file as ours.

pub(crate) const FORMAT_PROPERTY: &str = "NumberGuessFormat";
pub(crate) const FORMAT_VERSION: u32 = 3;
pub(crate) const RANKING_PROPERTY: &str = "NumberGuessRanking";
