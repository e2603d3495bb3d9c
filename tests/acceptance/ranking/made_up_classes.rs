//! Ranks made-up classes in which it is known whose each file is, and counts how often the ranking
//! is right about who is who.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{Cursor, Write};

use number_guess::{Game, Rules};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{guess_cells, play_by, seeded_worksheet};
use crate::support::Sandbox;
use crate::support::book::parts;

const PUPILS: usize = 26;
const FIRST_NAMES: &str = "Anna Ben Chloé Dee Emil Fatima Gus Hana Ivo José Kim Lena Mia Noah \
    Omar Pia Quinn Rosa Sam Tom Uma Viktor Wen Zoë";
const LAST_NAMES: &str = "Adler Brandt Cole Diaz Eze Fox Green Haas Ito Jones Khan Lang Müller \
    Novak O'Neil Park Qureshi Roth Schulz Tan Usman Vogel Weber Xu Young Zhou";
/// The number that stands for the first guess in a [`Template`]. The other guesses count up.
const PLACEHOLDER: usize = 9_000;

/// The parts of a worksheet that has placeholders for the name and for every guess. Filling these
/// in is much faster than exporting thousands of worksheets.
struct Template {
    seed: u64,
    parts: BTreeMap<String, Vec<u8>>,
}

impl Template {
    fn new(seed: u64) -> Self {
        let mut cells = guess_cells(&["0 0 0 0 0"; 10]);
        for (number, (_, entry)) in (PLACEHOLDER..).zip(&mut cells) {
            *entry = number.to_string();
        }
        let sandbox = Sandbox::new();
        sandbox.write("w.xlsx", seeded_worksheet(seed, "", "@name", &cells));
        let parts = parts(&sandbox.path("w.xlsx"));
        Self { seed, parts }
    }

    fn fill(&self, name: &str, games: &[Vec<u32>]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (part, bytes) in &self.parts {
            let mut xml = String::from_utf8_lossy(bytes).replace("@name", name);
            for index in (0..50).filter(|_| part.ends_with("sheet1.xml")) {
                let guess = games.get(index / 5).and_then(|game| game.get(index % 5));
                let value = guess.map_or(String::new(), |guess| format!("<v>{guess}</v>"));
                xml = xml.replace(&format!("<v>{}</v>", PLACEHOLDER + index), &value);
            }
            zip.start_file(part, stored).unwrap();
            zip.write_all(xml.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}

/// How the pupils of a made-up class hand in their files.
#[derive(Clone, Copy)]
struct Habits {
    /// The share of the pupils who type their first and last name.
    full_names: f64,
    has_pupil_folders: bool,
}

/// A row of a ranking: its pupil, and the skill that it shows for the first lesson.
type Row = (usize, Option<f64>);

#[derive(Debug, Default)]
struct Tally {
    in_both_lessons: usize,
    matched: usize,
    wrongly_matched: usize,
    dropped: usize,
    extra_rows: usize,
}

/// Returns 26 first and last names. Two of the first names occur twice.
fn make_up_names(random: &mut StdRng) -> Vec<(&'static str, &'static str)> {
    let [mut first, mut last] = [FIRST_NAMES, LAST_NAMES].map(|all| Vec::from_iter(all.split(' ')));
    first.shuffle(random);
    last.shuffle(random);
    first.into_iter().cycle().zip(last).take(PUPILS).collect()
}

fn typed_name(first: &str, last: &str, habits: Habits, random: &mut StdRng) -> String {
    let forms = if random.random_bool(habits.full_names) {
        let plain = format!("{first} {last}")
            .to_lowercase()
            .replace(['é', 'ë'], "e");
        [
            format!("{first} {last}"),
            format!("{first}  {last} "),
            format!("{last}, {first}"),
            plain,
        ]
    } else {
        [
            first.to_owned(),
            first.to_uppercase(),
            first.to_owned(),
            String::new(),
        ]
    };
    forms.choose(random).unwrap().clone()
}

fn file_stem(first: &str, last: &str, lesson: usize, random: &mut StdRng) -> String {
    let forms = [
        "number_guess_worksheet".to_owned(),
        "number_guess_worksheet".to_owned(),
        "maths".to_owned(),
        first.to_lowercase(),
        first.to_owned(),
        format!("{first}_{last}").to_lowercase(),
        format!("{first} {last}"),
        format!("{first} {last} - Lesson {lesson}"),
        format!("number_guess_worksheet (1) - {first} {last}"),
        format!("{first} number_guess_worksheet"),
    ];
    forms.choose(random).unwrap().clone()
}

/// Plays ten games, or fewer if time runs out. In lesson 2, half of the pupils follow the rule and
/// so make the same guesses. The others stray from it at random, which gives each their own skill.
fn play_lesson(seed: u64, lesson: usize, random: &mut StdRng) -> Vec<Vec<u32>> {
    let stray = if lesson == 2 && random.random_bool(0.5) {
        0
    } else {
        6
    };
    let games = *[10, 10, 10, 10, 9, 8].choose(random).unwrap();
    let play = |seed: u64| {
        let secret = Game::with_seed(Rules::FIVE_ROUNDS, seed).secret();
        play_by(secret, true, || random.random_range(0..=stray))
    };
    (seed..seed + games).map(play).collect()
}

/// Writes the files of one lesson into a folder, and returns the pupil of each path.
fn hand_in(
    sandbox: &Sandbox,
    (lesson, template): (usize, &Template),
    names: &[(&str, &str)],
    habits: Habits,
    random: &mut StdRng,
) -> HashMap<String, usize> {
    let mut pupil_of: HashMap<String, usize> = HashMap::new();
    for (pupil, (first, last)) in names.iter().enumerate() {
        if random.random_bool(0.06) {
            continue;
        }
        let typed = typed_name(first, last, habits, random);
        let mut stem = file_stem(first, last, lesson, random);
        if habits.has_pupil_folders {
            stem = format!("{first} {last}/{stem}");
        }
        let games = play_lesson(template.seed, lesson, random);
        let mut files = vec![(stem.clone(), &games[..])];
        if random.random_bool(0.08) {
            let suffix = ["", " final"].choose(random).unwrap();
            files = vec![(stem.clone(), &games[..5]), (stem + suffix, &games[..])];
        }
        for (stem, games) in files {
            let mut path = format!("{lesson}/{stem}.xlsx");
            for copy in 1.. {
                if !pupil_of.contains_key(&path.to_lowercase()) {
                    break;
                }
                path = format!("{lesson}/{stem} ({copy}).xlsx");
            }
            sandbox.write(&path, template.fill(&typed, games));
            pupil_of.insert(path.to_lowercase(), pupil);
        }
    }
    pupil_of
}

/// Ranks both lessons of `classes` made-up classes. The variable `CLASSES` replaces that number.
fn tally(classes: u64, habits: Habits) -> Tally {
    let classes = std::env::var("CLASSES").map_or(classes, |text| text.parse().unwrap());
    let templates = [Template::new(100), Template::new(200)];
    let mut tally = Tally::default();
    for class in 0..classes {
        let (sandbox, random) = (Sandbox::new(), &mut StdRng::seed_from_u64(class));
        let names = make_up_names(random);
        let mut lessons: Vec<Vec<Row>> = Vec::new();
        let mut present: Vec<HashSet<usize>> = Vec::new();
        for (lesson, command, key) in [
            (1, "rank 1", "skill"),
            (2, "rank 2 --before 1", "skill_before"),
        ] {
            let pupil_of = hand_in(
                &sandbox,
                (lesson, &templates[lesson - 1]),
                &names,
                habits,
                random,
            );
            let mut rows: Vec<Row> = Vec::new();
            for row in sandbox.json(command).as_array().unwrap() {
                let path = row["file"].as_str().unwrap().replace('\\', "/");
                rows.push((pupil_of[&path.to_lowercase()], row[key].as_f64()));
            }
            let with_row: HashSet<usize> = rows.iter().map(|&(pupil, _)| pupil).collect();
            present.push(pupil_of.into_values().collect());
            tally.dropped += present[lesson - 1].len() - with_row.len();
            tally.extra_rows += rows.len() - with_row.len();
            lessons.push(rows);
        }
        // A row's earlier skill shows whom it was matched with.
        let matches = lessons[1]
            .iter()
            .copied()
            .filter(|(_, skill)| skill.is_some());
        let (right, wrong): (Vec<Row>, Vec<Row>) =
            matches.partition(|row| lessons[0].contains(row));
        tally.matched += HashSet::<usize>::from_iter(right.iter().map(|row| row.0)).len();
        tally.wrongly_matched += wrong.len();
        tally.in_both_lessons += present[0].intersection(&present[1]).count();
    }
    tally
}

#[track_caller]
#[expect(clippy::print_stderr, reason = "`--show-output` shows the figures")]
fn assert_matched(percent: usize, classes: u64, full_names: f64, has_pupil_folders: bool) {
    let tally = tally(
        classes,
        Habits {
            full_names,
            has_pupil_folders,
        },
    );
    eprintln!("{tally:?}");
    assert!(100 * tally.matched >= percent * tally.in_both_lessons);
    assert!(200 * tally.wrongly_matched <= tally.matched);
    assert!(50 * tally.extra_rows <= tally.in_both_lessons);
    assert_eq!(tally.dropped, 0);
}

#[test]
fn with_six_full_names_in_ten_85_percent_are_matched_and_nobody_is_dropped() {
    assert_matched(85, 20, 0.6, false);
}

#[test]
fn with_nine_full_names_in_ten_95_percent_are_matched_and_nobody_is_dropped() {
    assert_matched(95, 10, 0.9, false);
}

#[test]
fn with_a_folder_for_each_pupil_everyone_is_matched_whatever_they_type() {
    assert_matched(100, 4, 0.3, true);
}
