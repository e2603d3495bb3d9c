//! [`Account`]: what a learning platform's download says about a pupil.

/// A pupil, as a learning platform knows them.
#[derive(Clone, Debug, Default)]
pub(super) struct Account {
    pub name: String,
    pub name_kind: NameKind,
    /// Text that distinguishes pupils who have the same name. It is usually the platform's number
    /// for the pupil, and may be empty.
    pub id: String,
    /// A number that is higher for a later hand-in by the same pupil, or 0 if the path does not
    /// say.
    pub attempt: i64,
    /// Whether the platform made the file by itself, as a receipt or as a copy of the pupil's
    /// draft.
    pub is_extra: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum NameKind {
    /// The pupil's name in the register.
    #[default]
    Full,
    Login,
    /// A word or a code that hides who the pupil is.
    Anonymous,
}
