//! Names each hand-in: by what was typed on it, or else by its platform, its file or its folder.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::hand_in::Pile;
use super::paths::{folder_of, resolved, shared};
use super::pupils::{self, Clues, contains_ours, folded, group, is_ours, plain};
use super::triage::label;

pub(super) struct Name {
    pub text: String,
    /// How many of the hand-ins seem to be this player's.
    pub hand_ins: usize,
    /// Whether it comes from a zip that does not say how its names are spelt.
    pub may_be_misspelt: bool,
}

/// A name for each hand-in, in their order. An unplayed one gets none if another file stands for
/// its pupil. `given` are the paths that were searched.
pub(super) fn names(pile: &Pile, given: &[&Path]) -> Vec<Option<Name>> {
    let all = pupils::identify(&pile.hand_ins);
    let guesswork = Guesswork::of(&all, pile, given);
    let ranked = worth_ranking(&all);
    let files: Vec<&Clues> = ranked.iter().map(|&index| &all[index]).collect();

    let own_names: Vec<Option<String>> = files.iter().map(|file| guesswork.name(file)).collect();
    let mut names: Vec<Name> = Vec::new();
    for (file, own_name) in files.iter().zip(&own_names) {
        let path = &file.hand_in.file;
        let text = own_name.clone().unwrap_or_else(|| label(path));
        let is_doubtful = path.ancestors().any(|part| pile.misspelt.contains(part));
        names.push(Name {
            may_be_misspelt: is_doubtful && file.typed().is_none() && !text.is_ascii(),
            text,
            hand_ins: 1,
        });
    }
    count_hand_ins(&mut names, &files, &own_names);
    tell_apart(&mut names, &files, by_account);
    tell_apart(&mut names, &files, by_file);

    let mut names: HashMap<usize, Name> = ranked.into_iter().zip(names).collect();
    (0..all.len()).map(|index| names.remove(&index)).collect()
}

/// The positions of each pupil's played files, or of one file if they have played none.
fn worth_ranking(all: &[Clues]) -> Vec<usize> {
    let mut ranked: Vec<usize> = Vec::new();
    for mut files in group(all.iter().map(|clues| clues.pupil)).into_values() {
        if files.iter().any(|&index| all[index].hand_in.is_played()) {
            files.retain(|&index| all[index].hand_in.is_played());
        } else {
            files.sort_by_key(|&index| all[index].typed().is_none());
            files.truncate(1);
        }
        ranked.extend(files);
    }
    ranked.sort_unstable();
    ranked
}

/// What the other files say about the name of one.
struct Guesswork<'a> {
    /// The folder or zip that was searched, which is the class's.
    top: PathBuf,
    files_by_title: HashMap<&'a String, Vec<usize>>,
    /// Whose work each folder holds, at any depth.
    pupils_by_folder: HashMap<&'a Path, HashSet<usize>>,
    /// The folders that the unreadable files are in.
    unread: Vec<PathBuf>,
}

impl<'a> Guesswork<'a> {
    fn of(all: &'a [Clues], pile: &Pile, given: &[&Path]) -> Self {
        let given: Vec<PathBuf> = given.iter().map(|path| resolved(path)).collect();
        let mut pupils_by_folder: HashMap<&Path, HashSet<usize>> = HashMap::new();
        for clues in all {
            for folder in clues.folder.ancestors() {
                pupils_by_folder
                    .entry(folder)
                    .or_default()
                    .insert(clues.pupil);
            }
        }
        let unread = pile.failures.iter().map(|error| folder_of(error.path()));
        Self {
            top: shared(given.iter().map(PathBuf::as_path)).to_owned(),
            files_by_title: group(all.iter().map(|clues| &clues.title)),
            pupils_by_folder,
            unread: unread.collect(),
        }
    }

    /// `None` if nothing names the pupil.
    fn name(&self, clues: &Clues) -> Option<String> {
        if let Some(typed) = clues.typed() {
            Some(typed.to_owned())
        } else if let Some(account) = &clues.account {
            Some(account.name.clone())
        } else if contains_ours(&clues.title) || self.files_by_title[&clues.title].len() > 1 {
            self.highest_own_folder(clues)
        } else {
            Some(label(&clues.hand_in.file))
        }
    }

    /// The name of the highest folder that holds only this pupil's work. An unreadable file is
    /// taken for someone else's, unless it lies beside theirs.
    fn highest_own_folder(&self, clues: &Clues) -> Option<String> {
        let beside = folder_of(&clues.hand_in.file);
        let is_own = |folder: &&Path| {
            let is_anothers = |unread: &PathBuf| unread.starts_with(folder) && *unread != beside;
            !self.top.starts_with(folder)
                && self.pupils_by_folder[folder].len() == 1
                && !self.unread.iter().any(is_anothers)
        };
        let own = clues.folder.ancestors().take_while(is_own).map(label);
        own.filter(|name| !is_ours(&plain(name))).last()
    }
}

/// Files of one name count as one pupil's too, unless a platform says whose they are.
fn count_hand_ins(names: &mut [Name], files: &[&Clues], own_names: &[Option<String>]) {
    let by_pupil = group(files.iter().map(|file| file.pupil));
    let mut by_name = group(files.iter().zip(own_names).map(|(file, name)| {
        name.as_deref()
            .filter(|_| file.account.is_none())
            .map(plain)
    }));
    by_name.remove(&None);
    for together in by_pupil.into_values().chain(by_name.into_values()) {
        for &index in &together {
            names[index].hand_ins = names[index].hand_ins.max(together.len());
        }
    }
}

/// Lets `rename` give new names to the files of each name that several bear.
fn tell_apart(names: &mut [Name], files: &[&Clues], rename: fn(&mut [(String, &Clues)])) {
    for indexes in group(names.iter().map(|name| folded(&name.text))).into_values() {
        if indexes.len() == 1 {
            continue;
        }
        let named = |&index: &usize| (names[index].text.clone(), files[index]);
        let mut namesakes: Vec<(String, &Clues)> = indexes.iter().map(named).collect();
        rename(&mut namesakes);
        for (index, (text, _)) in indexes.into_iter().zip(namesakes) {
            names[index].text = text;
        }
    }
}

/// `Ben` becomes `Ben Adler`, or `Ben (Benjamin Adler)`.
fn by_account(namesakes: &mut [(String, &Clues)]) {
    for (name, file) in namesakes {
        let Some(account) = &file.account else {
            continue;
        };
        let words = format!(" {} ", folded(&account.name));
        if words.contains(&format!(" {} ", folded(name))) {
            name.clone_from(&account.name);
        } else {
            *name += &format!(" ({})", account.name);
        }
    }
}

/// Each gets as much of its path as tells it apart. A platform's path is too long for that, so its
/// file gets a number.
fn by_file(namesakes: &mut [(String, &Clues)]) {
    let files = namesakes.iter().map(|(_, file)| &file.hand_in.file);
    let start = shared(files.filter_map(|file| file.parent()));
    for (number, (name, file)) in (1..).zip(namesakes) {
        let path = &file.hand_in.file;
        if file.account.is_some() {
            *name += &format!(" ({number})");
        } else {
            *name += &format!(" ({})", path.strip_prefix(start).unwrap_or(path).display());
        }
    }
}
