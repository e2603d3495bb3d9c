//! Compares a ranking with that of an earlier lesson, for the pupils who are in both.

use std::collections::HashMap;
use std::path::Path;

use super::lesson::LessonFigures;
use super::name_text::normalized;
use super::platforms::NameKind;
use super::standings::{Group, Progress, Ranking, Standing};
use crate::game::Rules;
use crate::text::percent;

/// The reason why a ranking cannot serve as the earlier lesson in [`Ranking::compare_with`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// Nobody played a game in the earlier lesson.
    #[error("the earlier lesson has no games")]
    NoGames,
    /// The two lessons were played by different rules.
    #[error("the earlier lesson played {}, and the later one {}", .before.full_title(), .after.full_title())]
    OtherRules {
        /// The rules of the earlier lesson.
        before: Rules,
        /// The rules of the later lesson.
        after: Rules,
    },
}

impl Ranking {
    /// Compares this lesson with an earlier one. That fills in [`Standing::skill_before`], and
    /// makes [`Self::write`] add the sheet `Progress`.
    ///
    /// Players are matched by name, and by the learning platform's number where names repeat.
    ///
    /// # Errors
    ///
    /// Fails, and changes nothing, if the earlier lesson has no games or has other rules.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// use number_guess::Ranking;
    ///
    /// let mut second = Ranking::by_usual_rules(&["second.zip"], |_, _| {});
    /// second.compare_with(&Ranking::of(&["first.zip"], second.rules, |_, _| {}))?;
    /// # Ok::<(), number_guess::CompareError>(())
    /// ```
    pub fn compare_with(&mut self, before: &Self) -> Result<(), CompareError> {
        let other_rules = |before: Rules| CompareError::OtherRules {
            before,
            after: self.rules,
        };
        if before.standings.iter().all(|standing| standing.played == 0) {
            let most_played = before.left_out.iter().max_by_key(|&(_, games)| games);
            return Err(most_played.map_or(CompareError::NoGames, |(&rules, _)| other_rules(rules)));
        } else if before.rules != self.rules {
            return Err(other_rules(before.rules));
        }

        let matches = match_players(&before.standings, &self.standings);
        let (mut earlier, mut later, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        let mut leave_out = |standing: &Standing, reason: &'static str| {
            left_out.push((standing.player.clone(), standing.file.clone(), reason));
        };
        let fault = |standing: &Standing| match standing.details.group {
            Group::TooLucky => Some("this file is too lucky to believe"),
            _ if standing.details.counted.is_empty() => Some("no game in this file counts"),
            _ => None,
        };
        let mut unmatched = Vec::from_iter(before.standings.iter().map(Some));
        for (standing, matched) in self.standings.iter_mut().zip(matches) {
            let matched = matched.and_then(|index| unmatched[index].take());
            standing.skill_before = matched.and_then(|matched| matched.skill);
            let Some(matched) = matched else {
                leave_out(standing, "no match was found in the earlier lesson");
                continue;
            };
            if let Some(reason) = fault(matched) {
                leave_out(matched, reason);
            } else if let Some(reason) = fault(standing) {
                leave_out(standing, reason);
            } else if standing.details.has_other_secrets
                && standing.details.records == matched.details.records
            {
                leave_out(standing, "this is the earlier lesson's file again");
            } else {
                earlier.push((&matched.details.counted[..], matched.skill));
                later.push((&standing.details.counted[..], standing.skill));
            }
        }
        for standing in unmatched.into_iter().flatten() {
            leave_out(standing, "no match was found in this lesson");
        }
        self.progress = Some(Progress {
            before: LessonFigures::of(&earlier, self.rules),
            after: LessonFigures::of(&later, self.rules),
            pupils: later.len(),
            left_out,
            earlier_files: before.files().map(Path::to_owned).collect(),
        });
        Ok(())
    }

    /// Returns one sentence on what has changed since the lesson that was given to
    /// [`Self::compare_with`], or `None` without such a lesson. The wording may change.
    pub fn progress_headline(&self) -> Option<String> {
        self.progress.as_ref().map(Progress::headline)
    }
}

impl Progress {
    pub fn headline(&self) -> String {
        if self.pupils == 0 {
            return "No pupil could be matched between the lessons, so there is nothing to compare."
                .to_owned();
        }
        let (before, after) = (self.before.share_ruled_out(), self.after.share_ruled_out());
        let change = match (percent(before), percent(after)) {
            (from, to) if from == to => format!("stayed at {to}"),
            (from, to) if after < before => format!("fell from {from} to {to}"),
            (from, to) => format!("rose from {from} to {to}"),
        };
        format!("Guesses that a clue had ruled out {change}.")
    }
}

/// Returns, for each player in `after`, the index of the same player in `before`, or `None` if
/// there is no match.
///
/// Names from paths are tried first, because a pupil may type a name in one lesson only, and two
/// pupils may type the same.
fn match_players(before: &[Standing], after: &[Standing]) -> Vec<Option<usize>> {
    let number = |standing: &Standing| {
        Some(standing.details.account.as_ref()?.id.clone()).filter(|id| !id.is_empty())
    };
    let on_platform = |standing: &Standing| {
        let account = standing.details.account.as_ref()?;
        Some(match account.name_kind {
            NameKind::Full => normalized(&account.name),
            // The number that goes with a login is the same in every assignment.
            NameKind::Login | NameKind::Anonymous => format!("{} {}", account.name, account.id),
        })
    };
    let in_file_name = |standing: &Standing| {
        standing
            .details
            .name
            .in_file_name
            .clone()
            .filter(|_| standing.details.account.is_none())
    };
    let as_shown = |standing: &Standing| standing.details.name.plain.clone();
    let has_login = |standing: &Standing| {
        standing
            .details
            .account
            .as_ref()
            .is_some_and(|account| account.name_kind == NameKind::Login)
    };

    let are_different_logins = |one: &Standing, other: &Standing| {
        has_login(one) && has_login(other) && on_platform(one) != on_platform(other)
    };

    let mut matches: Vec<Option<usize>> = vec![None; after.len()];
    let mut is_taken = vec![false; before.len()];
    for name_of in [on_platform, in_file_name, as_shown] {
        let mut namesakes: HashMap<String, [Vec<usize>; 2]> = HashMap::new();
        for (lesson, standings) in [before, after].into_iter().enumerate() {
            for (index, standing) in standings.iter().enumerate() {
                if let Some(name) = name_of(standing) {
                    namesakes.entry(name).or_default()[lesson].push(index);
                }
            }
        }
        for [earlier, later] in namesakes.into_values() {
            let is_unique = earlier.len() == 1 && later.len() == 1;
            for index in later {
                let own = number(&after[index]);
                let is_same = |&&other: &&usize| {
                    is_unique || (own.is_some() && own == number(&before[other]))
                };
                if let Some(&other) = earlier.iter().find(is_same)
                    && matches[index].is_none()
                    && !is_taken[other]
                    && !are_different_logins(&before[other], &after[index])
                {
                    matches[index] = Some(other);
                    is_taken[other] = true;
                }
            }
        }
    }
    matches
}
