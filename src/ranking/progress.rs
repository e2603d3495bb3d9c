//! Compares a ranking with that of an earlier lesson, for the pupils who are in both.

use std::path::Path;

use super::comparison::Comparison;
use super::matching::match_pupils;
use super::standings::{Progress, Ranking, Standing};
use crate::game::Rules;
use crate::text::{count, percent};
use crate::workbook::Record;

const NO_MATCH: &str = "no file in the other lesson is clearly this pupil's. If they were there, \
    type the same first and last name into both files";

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
    /// Players are matched by their learning platform's account, or else by name.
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

        let [earlier, later] = [before, self]
            .map(|lesson| Vec::from_iter(lesson.standings.iter().map(|one| &one.pupil.file)));
        let matches = match_pupils(&earlier, &later);
        self.progress = Some(Progress::of(before, self, &matches));
        for (standing, matched) in self.standings.iter_mut().zip(matches) {
            standing.skill_before = matched.and_then(|index| before.standings[index].skill);
        }
        Ok(())
    }

    /// Returns one sentence on what has changed since the lesson that was given to
    /// [`Self::compare_with`], or `None` without such a lesson. The wording may change.
    pub fn progress_headline(&self) -> Option<String> {
        let progress = self.progress.as_ref()?;
        let [before, after] =
            [&progress.before, &progress.after].map(|one| one.class.share_wasted());
        Some(match (percent(before), percent(after)) {
            _ if progress.compared == 0 => "There is nothing to compare.".to_owned(),
            (from, to) if from == to => format!("Wasted guesses stayed at {to}."),
            (from, to) if after < before => format!("Wasted guesses fell from {from} to {to}."),
            (from, to) => format!("Wasted guesses rose from {from} to {to}."),
        })
    }

    /// Returns text that says how many players [`Self::progress_headline`] is about, and warns if
    /// both lessons have the same secrets. The wording may change.
    pub fn progress_basis(&self) -> Option<String> {
        let progress = self.progress.as_ref()?;
        let (matched, pupils) = (
            progress.matched,
            count(self.standings.len(), "pupil", "pupils"),
        );
        let mut text = format!("{matched} of {pupils} could be matched with the earlier lesson");
        if progress.compared < matched {
            text += &format!(", and {} could be compared", progress.compared);
        }
        if progress.has_same_secrets {
            text += ". Both lessons have the same secrets, so this is no fair comparison";
        }
        Some(text + ".")
    }
}

impl Progress {
    /// Compares two lessons. `matches` has the position in `before` of each player in `after`.
    fn of(before: &Ranking, after: &Ranking, matches: &[Option<usize>]) -> Self {
        let mut unmatched: Vec<Option<&Standing>> = before.standings.iter().map(Some).collect();
        let mut left_out: Vec<(&Standing, &str)> = Vec::new();
        let mut pairs: Vec<[&Standing; 2]> = Vec::new();
        for (later, matched) in after.standings.iter().zip(matches) {
            let Some(earlier) = matched.and_then(|index| unmatched[index].take()) else {
                left_out.push((later, NO_MATCH));
                continue;
            };
            match (earlier.why_left_out(before), later.why_left_out(after)) {
                (_, Some(reason)) => left_out.push((later, reason)),
                (Some(reason), _) => left_out.push((earlier, reason)),
                (None, None) => pairs.push([earlier, later]),
            }
        }
        left_out.extend(unmatched.into_iter().flatten().map(|one| (one, NO_MATCH)));

        let games = |lesson: usize| {
            pairs
                .iter()
                .flat_map(move |pair| pair[lesson].pupil.file.counted_games(after.rules))
        };
        let skill = |lesson: usize| {
            let skills: Vec<f64> = pairs.iter().filter_map(|pair| pair[lesson].skill).collect();
            (!skills.is_empty()).then(|| skills.iter().sum::<f64>() / skills.len() as f64)
        };
        let has_same_worksheet = !after.secrets.is_empty() && after.secrets == before.secrets;
        let named = |(one, reason): (&Standing, _)| (one.player.clone(), one.file.clone(), reason);
        Self {
            before: Comparison::of(games(0), after.rules),
            after: Comparison::of(games(1), after.rules),
            skills: skill(0).zip(skill(1)),
            matched: matches.iter().flatten().count(),
            compared: pairs.len(),
            has_same_secrets: has_same_worksheet || all_records(before).eq(all_records(after)),
            left_out: left_out.into_iter().map(named).collect(),
            other_files: before.other_files.clone(),
            earlier_files: before.files().map(Path::to_owned).collect(),
        }
    }
}

fn all_records(lesson: &Ranking) -> impl Iterator<Item = &Vec<Record>> {
    lesson.standings.iter().map(|one| &one.pupil.file.records)
}
