//! The rules of the game, and the coach that reviews it.

mod figures;
mod review;
pub mod rules;
mod verdicts_and_skill;
