//! Summarises how a class played, for the `Class` sheet. It uses only games that were finished
//! without help, and includes no pupil's name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::coach::{Coach, GuessKind, Method, MissedClue, classify_guesses};
use crate::game::{Game, Outcome, Rules};
use crate::text::{count, one_decimal};
use crate::workbook::Record;

/// The figures and the example game that the `Class` sheet shows.
#[derive(Debug)]
pub(super) struct Lesson {
    pub class: Score,
    /// The result that each guessing strategy gets on the same secrets as the class had.
    pub methods: Vec<(Method, Score)>,
    /// How many of the class's guesses were still possible, and how many each kind of clue had
    /// ruled out.
    pub guesses: Vec<(GuessKind, usize)>,
    pub example: Option<Example>,
}

/// The total number of games, wins and guesses over a set of games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub games: usize,
    pub wins: usize,
    pub guesses: usize,
}

/// A game for the class to discuss, in which a pupil guessed a number that a clue had ruled out.
#[derive(Debug)]
pub(super) struct Example {
    pub secret: u32,
    /// The class's results in all the games that had this secret.
    pub score: Score,
    pub missed: MissedClue,
}

impl Lesson {
    /// Builds the lesson from the class's games. Returns `None` if no game was finished without
    /// help.
    pub fn of<'a>(
        records: impl Iterator<Item = &'a Record>,
        rules: Rules,
        coach: &mut Coach,
    ) -> Option<Self> {
        let games: Vec<&Game> = records
            .map(|record| &record.game)
            .filter(|game| game.is_over() && !game.is_helped())
            .collect();
        if games.is_empty() {
            return None;
        }
        let mut class = Score::default();
        let mut by_secret: BTreeMap<u32, Score> = BTreeMap::new();
        for game in &games {
            class.add(game, 1);
            by_secret.entry(game.secret()).or_default().add(game, 1);
        }
        Some(Self {
            class,
            methods: score_methods(&by_secret, rules, coach),
            guesses: count_guesses(&games, rules),
            example: choose_example(&games, &by_secret, coach),
        })
    }

    /// Returns whether the class and every strategy won all their games. The lesson then compares
    /// the number of guesses, since the wins are all equal.
    pub fn is_always_won(&self) -> bool {
        let mut methods = self.methods.iter();
        self.class.losses() == 0 && methods.all(|(_, score)| score.losses() == 0)
    }

    /// Returns whether the class or a simpler strategy won more of these games than perfect play.
    /// That can happen by luck on a small set of secrets.
    pub fn is_perfect_play_beaten(&self) -> bool {
        let others = self.methods.iter().map(|(_, score)| score.wins);
        let most_wins = others.fold(self.class.wins, usize::max);
        self.score(Method::Perfect)
            .is_some_and(|perfect| perfect.wins < most_wins)
    }

    fn score(&self, wanted: Method) -> Option<Score> {
        let found = self.methods.iter().find(|(method, _)| *method == wanted);
        found.map(|&(_, score)| score)
    }

    /// Returns one sentence that compares the class with the best strategy that a person can
    /// follow.
    pub fn headline(&self) -> String {
        let Score { games, wins, .. } = self.class;
        let (method, score) = match self.score(Method::EveryClue) {
            Some(score) => ("halving with Warmer and Colder", score),
            None => (
                "plain halving",
                self.score(Method::Halving).unwrap_or_default(),
            ),
        };
        let secrets = if games == 1 { "secret" } else { "secrets" };
        let games = count(games, "game", "games");
        if self.is_always_won() {
            let (ours, theirs) = (self.class.average_guesses(), score.average_guesses());
            format!(
                "The class won {wins} of {games} in {} guesses on average, and on the same \
                 {secrets} {method} takes {}.",
                one_decimal(ours),
                one_decimal(theirs)
            )
        } else {
            format!(
                "The class won {wins} of {games}, and on the same {secrets} {method} wins {}.",
                score.wins
            )
        }
    }
}

impl Score {
    fn add(&mut self, game: &Game, times: usize) {
        self.games += times;
        self.guesses += times * game.rounds().len();
        if game.outcome() == Outcome::Won {
            self.wins += times;
        }
    }

    pub fn losses(self) -> usize {
        self.games - self.wins
    }

    pub fn share_won(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    pub fn average_guesses(self) -> f64 {
        self.guesses as f64 / self.games as f64
    }
}

/// Plays each strategy against the class's secrets, and returns its results. Each secret counts as
/// often as the class played it.
fn score_methods(
    by_secret: &BTreeMap<u32, Score>,
    rules: Rules,
    coach: &mut Coach,
) -> Vec<(Method, Score)> {
    // Without warmer and colder, the other strategies make the same guesses as plain halving.
    let mut methods = vec![Method::Halving];
    if rules.tells_warmth() {
        methods.extend([Method::EveryClue, Method::Perfect]);
    }
    let secrets: Vec<u32> = by_secret.keys().copied().collect();
    let mut scores: Vec<(Method, Score)> = Vec::new();
    for method in methods {
        let Some(games) = coach.replay(method, rules, &secrets) else {
            continue;
        };
        let mut score = Score::default();
        for game in &games {
            score.add(game, by_secret[&game.secret()].games);
        }
        scores.push((method, score));
    }
    scores
}

fn count_guesses(games: &[&Game], rules: Rules) -> Vec<(GuessKind, usize)> {
    let mut kinds = vec![
        GuessKind::RuledOutByStatus,
        GuessKind::RuledOutByHint,
        GuessKind::Possible,
    ];
    if !rules.tells_warmth() {
        kinds.retain(|&kind| kind != GuessKind::RuledOutByHint);
    }
    let all: Vec<GuessKind> = games
        .iter()
        .flat_map(|game| classify_guesses(game))
        .collect();
    let tally = |kind: GuessKind| (kind, all.iter().filter(|&&other| other == kind).count());
    kinds.into_iter().map(tally).collect()
}

/// The first guess in a game that an earlier clue had already ruled out.
struct FirstMiss<'a> {
    game: &'a Game,
    index: usize,
    kind: GuessKind,
}

impl FirstMiss<'_> {
    /// Returns the secret and the guesses before this one. Games that agree in these made their
    /// mistake in the same situation.
    fn position(&self) -> (u32, Vec<u32>) {
        let earlier = self.game.rounds().take(self.index);
        (
            self.game.secret(),
            earlier.map(|round| round.guess).collect(),
        )
    }
}

/// Chooses a game for the class to discuss. Returns `None` if no pupil made a clear mistake.
///
/// In order of importance, it prefers a secret on which many pupils lost, a lost game, a guess that
/// ignored `Warmer` or `Colder`, and a situation in which many pupils went wrong.
fn choose_example(
    games: &[&Game],
    by_secret: &BTreeMap<u32, Score>,
    coach: &mut Coach,
) -> Option<Example> {
    let mut misses: Vec<FirstMiss> = Vec::new();
    let mut misses_at: HashMap<(u32, Vec<u32>), usize> = HashMap::new();
    for &game in games {
        let mut kinds = classify_guesses(game).into_iter().enumerate();
        if let Some((index, kind)) = kinds.find(|&(_, kind)| kind != GuessKind::Possible) {
            let miss = FirstMiss { game, index, kind };
            *misses_at.entry(miss.position()).or_default() += 1;
            misses.push(miss);
        }
    }
    let losses = by_secret.values().map(|score| score.losses());
    let most_losses = losses.fold(0, usize::max);
    misses.sort_by_cached_key(|miss| {
        let losses = by_secret[&miss.game.secret()].losses();
        let is_lost_by_many = 2 * losses > most_losses;
        let is_lost = miss.game.outcome() == Outcome::Lost;
        let is_of_warmth = miss.kind == GuessKind::RuledOutByHint;
        let same_mistakes = misses_at[&miss.position()];
        let priority = (
            is_lost_by_many,
            is_lost,
            is_of_warmth,
            same_mistakes,
            losses,
        );
        (Reverse(priority), miss.index)
    });
    misses.iter().find_map(|miss| {
        Some(Example {
            secret: miss.game.secret(),
            score: by_secret[&miss.game.secret()],
            missed: coach.missed_clue(miss.game, miss.index)?,
        })
    })
}
