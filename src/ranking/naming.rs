//! Says whose each hand-in is: by the name that they typed, or else their file's or their folder's.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use super::hand_in::{HandIn, Pile};
use super::paths::{folder_of, resolved, shared};
use super::triage::{self, Sort};

/// What our commands call their files and their folder, and what the ready-made files are called.
const OUR_NAMES: [&str; 5] = [
    "number_guess",
    "number_guess_worksheet",
    "output",
    "play_with_buttons",
    "play_without_macros",
];
/// More files of one name than this are a class's downloads, not one pupil's tries.
const MOST_TRIES: usize = 4;

pub(super) struct Name {
    pub text: String,
    /// How many of the hand-ins seem to be this player's.
    pub hand_ins: usize,
}

/// What is known of one hand-in.
struct Clues<'a> {
    file: &'a Path,
    typed: Option<&'a str>,
    folder: PathBuf,
    /// The file's name as it compares with others: the same for a first and a second try, and for
    /// all of our own names.
    title: String,
}

/// A name for each hand-in, in their order. `given` are the paths that were searched.
pub(super) fn names(pile: &Pile, given: &[&Path]) -> Vec<Name> {
    let given: Vec<PathBuf> = given.iter().map(|path| resolved(path)).collect();
    let top = shared(given.iter().map(PathBuf::as_path));
    let all = clues(&pile.hand_ins);
    let players = players(&all);
    let folders = Folders::of(&all, &players, pile);
    let files_by_title = tally(all.iter().map(|clues| &clues.title));

    let own_name = |clues: &Clues| match clues.typed {
        Some(typed) => Some(typed.to_owned()),
        None if is_ours(&clues.title) || files_by_title[&clues.title] > 1 => {
            folders.highest_own(clues, top)
        }
        None => Some(label(clues.file)),
    };
    let own_names: Vec<Option<String>> = all.iter().map(own_name).collect();

    let files_by_name = tally(own_names.iter().flatten().map(|name| plain(name)));
    let files_by_player = tally(players.iter().copied());
    let mut names: Vec<Name> = Vec::new();
    for ((clues, own_name), player) in all.iter().zip(own_names).zip(players) {
        let namesakes = own_name
            .as_ref()
            .map_or(1, |name| files_by_name[&plain(name)]);
        names.push(Name {
            text: own_name.unwrap_or_else(|| label(clues.file)),
            hand_ins: namesakes.max(files_by_player[&player]),
        });
    }
    add_files_to_namesakes(&mut names, &all);
    names
}

fn clues(hand_ins: &[HandIn]) -> Vec<Clues<'_>> {
    let mut all: Vec<Clues> = Vec::new();
    for hand_in in hand_ins {
        all.push(Clues {
            file: &hand_in.file,
            typed: hand_in.form.player.as_deref(),
            folder: folder_of(&hand_in.file),
            title: plain(&label(&hand_in.file)),
        });
    }
    // Canvas adds `-1` to a second try. But `pupil-1` is a name, unless `pupil` is there too.
    let titles: HashSet<String> = all.iter().map(|clues| clues.title.clone()).collect();
    for clues in &mut all {
        if let Some((first_try, number)) = clues.title.rsplit_once('-')
            && is_number(number)
            && (titles.contains(first_try) || is_ours(first_try))
        {
            clues.title = first_try.to_owned();
        }
        if is_ours(&clues.title) {
            clues.title = OUR_NAMES[0].to_owned();
        }
    }
    all
}

/// A number for each hand-in, the same for files of one title in one folder, which are one player's
/// tries. They are not if they bear different names, or are a whole class's downloads.
fn players(all: &[Clues]) -> Vec<usize> {
    let class_folder = shared(all.iter().map(|clues| clues.folder.as_path()));
    let mut players: Vec<usize> = (0..all.len()).collect();
    for ((folder, title), tries) in group(all.iter().map(|clues| (&clues.folder, &clues.title))) {
        let typed: HashSet<String> = tries
            .iter()
            .filter_map(|&index| all[index].typed.map(plain))
            .collect();
        let is_a_class = tries.len() > MOST_TRIES || (is_ours(title) && folder == class_folder);
        if typed.len() <= 1 && !is_a_class {
            for &index in &tries {
                players[index] = tries[0];
            }
        }
    }
    players
}

/// Whose work each folder holds, at any depth.
struct Folders<'a> {
    players: HashMap<&'a Path, HashSet<usize>>,
    /// The folders that the unreadable files are in.
    unread: Vec<PathBuf>,
}

impl<'a> Folders<'a> {
    fn of(all: &'a [Clues], numbers: &[usize], pile: &Pile) -> Self {
        let mut players: HashMap<&Path, HashSet<usize>> = HashMap::new();
        for (clues, &player) in all.iter().zip(numbers) {
            for folder in clues.folder.ancestors() {
                players.entry(folder).or_default().insert(player);
            }
        }
        let unread = pile.failures.iter().map(|error| folder_of(error.path()));
        Self {
            players,
            unread: unread.collect(),
        }
    }

    /// The name of the highest folder below `top` that holds only this player's work. An unreadable
    /// file is taken for someone else's, unless it lies beside theirs.
    fn highest_own(&self, clues: &Clues, top: &Path) -> Option<String> {
        let is_own = |folder: &&Path| {
            let is_anothers =
                |unread: &PathBuf| unread.starts_with(folder) && *unread != clues.folder;
            !top.starts_with(folder)
                && self.players[folder].len() == 1
                && !self.unread.iter().any(is_anothers)
        };
        let own = clues.folder.ancestors().take_while(is_own).map(label);
        own.filter(|name| !is_ours(&plain(name))).last()
    }
}

/// Each gets as much of their file's path as tells them apart.
fn add_files_to_namesakes(names: &mut [Name], all: &[Clues]) {
    for namesakes in group(names.iter().map(|name| name.text.to_lowercase())).into_values() {
        if namesakes.len() == 1 {
            continue;
        }
        let start = shared(
            namesakes
                .iter()
                .filter_map(|&index| all[index].file.parent()),
        );
        for index in namesakes {
            let file = all[index]
                .file
                .strip_prefix(start)
                .unwrap_or(all[index].file);
            names[index].text += &format!(" ({})", file.display());
        }
    }
}

/// The name of a file or folder, less an extension that we know.
fn label(path: &Path) -> String {
    let name = match triage::by_extension(path) {
        Sort::Workbook | Sort::Zip => path.file_stem(),
        _ => path.file_name(),
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// A name as it compares with others: without letter case, extra spaces or a browser's ` (1)`.
fn plain(name: &str) -> String {
    let mut name = name;
    while let Some((rest, number)) = name
        .trim_end()
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once('('))
        && is_number(number)
    {
        name = rest;
    }
    Vec::from_iter(name.split_whitespace())
        .join(" ")
        .to_lowercase()
}

/// A small one, such as counts copies. A longer one may be a pupil's.
fn is_number(text: &str) -> bool {
    text.parse::<u8>().is_ok()
}

fn is_ours(plain_name: &str) -> bool {
    OUR_NAMES.contains(&plain_name)
}

/// The positions at which each key occurs.
fn group<Key: Eq + Hash>(keys: impl IntoIterator<Item = Key>) -> HashMap<Key, Vec<usize>> {
    let mut groups: HashMap<Key, Vec<usize>> = HashMap::new();
    for (index, key) in keys.into_iter().enumerate() {
        groups.entry(key).or_default().push(index);
    }
    groups
}

fn tally<Key: Eq + Hash>(keys: impl IntoIterator<Item = Key>) -> HashMap<Key, usize> {
    group(keys)
        .into_iter()
        .map(|(key, positions)| (key, positions.len()))
        .collect()
}
