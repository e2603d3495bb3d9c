//! Tests the merging of copies against a simple model, in which every game has a unique name.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::game::{Game, Rules};
use crate::workbook::copies::CopyKind;
use crate::workbook::games::Games;
use crate::workbook::stamp::Stamp;
use crate::workbook::{LocalTime, Record};

/// A workbook's real data, together with what the model expects it to hold.
#[derive(Clone)]
struct File {
    games: Games,
    /// The expected secret of each game in the history, keyed by the game's name in the model.
    rows: BTreeMap<usize, u32>,
    ever_had: BTreeSet<usize>,
    /// The model's name for the game with each tag. It is used only to delete or correct a row.
    names: BTreeMap<u32, usize>,
}

impl File {
    fn merge_from(&mut self, copy: &Self) {
        let new = copy
            .rows
            .iter()
            .filter(|(name, _)| !self.ever_had.contains(name));
        let new = Vec::from_iter(new);
        assert_eq!(
            self.games.merge_from(&copy.games, CopyKind::SameHistory),
            new.len()
        );
        self.rows.extend(new);
        self.ever_had.extend(&copy.ever_had);
        self.names.extend(&copy.names);
    }

    /// Adds a game. All games have the same time and most have the same guesses, so that only their
    /// tags tell them apart.
    fn play(&mut self, name: usize, now: LocalTime) {
        let secret = 1 + name as u32 % 3;
        self.games.add(&won(secret), now);
        self.rows.insert(name, secret);
        self.ever_had.insert(name);
        self.names
            .insert(self.tag_at(self.games.records.len() - 1), name);
    }

    fn tag_at(&self, place: usize) -> u32 {
        self.games
            .stamp
            .ledger
            .tag_of(self.games.records[place].key())
    }

    /// Picks a row, and returns its index in the history and its game's name in the model.
    fn row(&self, index: Index) -> Option<(usize, usize)> {
        let place = (!self.rows.is_empty()).then(|| index.index(self.rows.len()))?;
        Some((place, self.names[&self.tag_at(place)]))
    }

    /// Simulates a save and a reload, by writing the stamp as text and parsing it again.
    fn saved(mut self) -> Self {
        let stamp = Stamp::parse(&self.games.stamp.to_string());
        assert_eq!(stamp.as_ref(), Some(&self.games.stamp));
        self.games = Games::from_file(self.games.records, self.games.guess_table, stamp);
        self
    }

    fn check(&self) {
        let records = &self.games.records;
        let mut found = Vec::from_iter(records.iter().map(|record| record.game.secret()));
        let mut expected = Vec::from_iter(self.rows.values().copied());
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
        assert!(records.is_sorted_by(|a, b| a.number < b.number));
    }
}

fn won(secret: u32) -> Game {
    let mut game = Game::with_secret(Rules::HOT_COLD, secret).unwrap();
    game.guess(secret).unwrap();
    game
}

#[derive(Clone)]
struct Folder {
    workbook: File,
    /// The spare, the waiting files and the conflicted copies, which a merge treats alike.
    copies: Vec<File>,
    is_open: bool,
    /// The outdated version that a spreadsheet program has in memory, and may later save over ours.
    stale: File,
}

impl Folder {
    fn save(&mut self, change: impl FnOnce(&mut File)) {
        let mut file = self.workbook.clone();
        for copy in &self.copies {
            file.merge_from(copy);
        }
        change(&mut file);
        let file = file.saved();
        file.check();
        // The two oldest copies are never removed, like waiting files that are open themselves.
        self.copies.truncate(2);
        self.copies.push(file.clone());
        if !self.is_open {
            self.workbook = file;
        }
    }
}

#[derive(Clone, Debug)]
enum Action {
    Play(usize),
    Reset,
    ClearAll,
    OpenOrClose,
    ReadStale,
    SaveStale,
    Delete(Index),
    Correct(Index),
    /// The other folder's workbook replaces this one, which may be kept as a conflicted copy.
    Sync {
        keeps_ours: bool,
    },
    DropOldestCopy,
}

fn action() -> impl Strategy<Value = Action> {
    let plain = [
        Action::Reset,
        Action::OpenOrClose,
        Action::OpenOrClose,
        Action::ReadStale,
        Action::SaveStale,
        Action::DropOldestCopy,
    ];
    prop_oneof![
        8 => (1..4usize).prop_map(Action::Play),
        1 => (40..70usize).prop_map(Action::Play),
        12 => prop::sample::select(plain.to_vec()),
        1 => Just(Action::ClearAll),
        4 => any::<Index>().prop_map(Action::Delete),
        4 => any::<Index>().prop_map(Action::Correct),
        5 => any::<bool>().prop_map(|keeps_ours| Action::Sync { keeps_ours }),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn two_folders_that_sync_hold_the_games_that_a_plain_model_has(actions in prop::collection::vec((0..2usize, action()), 80..160)) {
        let file = File { games: Games::empty(), rows: BTreeMap::new(), ever_had: BTreeSet::new(), names: BTreeMap::new() };
        let folder = Folder { workbook: file.clone(), copies: Vec::new(), is_open: false, stale: file };
        let (mut folders, mut names, now) = ([folder.clone(), folder], 0.., LocalTime::now());

        for (secret, (side, action)) in (4..).zip(actions) {
            let theirs = folders[1 - side].workbook.clone();
            let folder = &mut folders[side];
            match action {
                Action::Play(count) => folder.save(|file| {
                    for name in names.by_ref().take(count) {
                        file.play(name, now);
                    }
                }),
                Action::Reset => folder.save(|file| file.games.clear_guess_table()),
                Action::ClearAll if folder.is_open => {}
                Action::ClearAll => folder.save(|file| {
                    file.games.clear_all();
                    file.rows.clear();
                }),
                Action::OpenOrClose => folder.is_open = !folder.is_open,
                Action::ReadStale => folder.stale = folder.workbook.clone(),
                Action::SaveStale => folder.workbook = folder.stale.clone(),
                Action::Delete(index) => if let Some((place, name)) = folder.workbook.row(index) {
                    folder.workbook.games.records.remove(place);
                    folder.workbook.rows.remove(&name);
                },
                Action::Correct(index) => if let Some((place, name)) = folder.workbook.row(index) {
                    folder.workbook.games.records[place].game = won(secret);
                    folder.workbook.rows.insert(name, secret);
                    folder.workbook = folder.workbook.clone().saved();
                },
                Action::Sync { keeps_ours } => {
                    let ours = std::mem::replace(&mut folder.workbook, theirs);
                    if keeps_ours {
                        folder.copies.push(ours);
                    }
                }
                Action::DropOldestCopy => if let [oldest, .., newest] = &folder.copies[..] && oldest.ever_had.is_subset(&newest.ever_had) {
                    folder.copies.remove(0);
                },
            }
        }

        let [here, there] = &mut folders;
        here.copies.extend([there.workbook.clone()].into_iter().chain(there.copies.clone()));
        here.is_open = false;
        here.save(|_| {});
        prop_assert_eq!(Some(here.workbook.ever_had.len()), names.next());
    }
}

#[test]
fn identical_untagged_games_are_each_merged_exactly_once() {
    let now = LocalTime::now();
    let forgotten = |highest: u32| {
        let record = |number| Record {
            number,
            played: Some(now),
            game: won(7),
        };
        let stamp = Stamp {
            identity: Some(1),
            highest_number: highest,
            untagged_up_to: highest,
            ..Stamp::default()
        };
        Games::from_file((1..=highest).map(record).collect(), Ok(None), Some(stamp))
    };
    let mut games = forgotten(60);
    games.records.remove(30);
    assert_eq!(
        [70, 70, 65].map(|highest| games.merge_from(&forgotten(highest), CopyKind::SameHistory)),
        [10, 0, 0]
    );
    assert_eq!(games.records.len(), 69);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Each game is identified by its secret. All have the same time, so times cannot tell them
    /// apart.
    #[test]
    fn a_lost_stamp_costs_no_game_and_brings_back_only_the_newest(
        is_kept in prop::collection::vec(any::<bool>(), 1..30),
        is_renumbered: bool,
        waiting_games in 0..3u32,
    ) {
        let (mut spare, now) = (Games::empty(), LocalTime::now());
        for secret in 1..=is_kept.len() as u32 {
            spare.add(&won(secret), now);
        }
        let mut waiting = spare.clone();
        for secret in 100..100 + waiting_games {
            waiting.add(&won(secret), now);
        }

        let mut rows = spare.records.clone();
        rows.retain(|row| is_kept[row.number as usize - 1]);
        let mut expected = Vec::from_iter(rows.iter().map(|row| row.game.secret()));
        let newest = expected.last().copied().unwrap_or(0);
        let has_deleted = newest as usize > expected.len();
        expected.extend((newest + 1..=is_kept.len() as u32).chain(100..100 + waiting_games));
        if is_renumbered {
            for (number, row) in (1..).zip(&mut rows) {
                row.number = number;
            }
        }

        let mut games = Games::from_file(rows, Ok(None), None);
        prop_assert_eq!(games.repair_stamp(&spare, true, false), has_deleted);
        for copy in [&spare, &waiting, &spare] {
            games.merge_from(copy, CopyKind::SameHistory);
        }
        prop_assert_eq!(Vec::from_iter(games.records.iter().map(|row| row.game.secret())), expected);
        prop_assert!(games.records.is_sorted_by(|a, b| a.number < b.number));
        prop_assert_eq!(games.stamp.identity, spare.stamp.identity);
    }
}
