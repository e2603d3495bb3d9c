//! Unit tests for the rules of the game.

use super::*;

/// Returns a game in which `guesses` have been played.
pub(crate) fn played(rules: Rules, secret: u32, guesses: &[u32]) -> Game {
    let mut game = Game::with_secret(rules, secret).unwrap();
    for &guess in guesses {
        game.guess(guess).unwrap();
    }
    game
}

fn clues(game: &Game) -> Vec<String> {
    game.rounds().map(Round::clues).collect()
}

fn colours(game: &Game) -> Vec<Option<Colour>> {
    game.rounds()
        .map(|round| round.colour(game.rules()))
        .collect()
}

#[test]
fn warmer_is_strictly_closer_so_a_tie_is_colder() {
    let game = played(Rules::FIVE_ROUNDS, 50, &[40, 60, 59, 50]);
    assert_eq!(
        clues(&game),
        [
            "Too Low",
            "Too High, Colder",
            "Too High, Warmer",
            "Correct!"
        ]
    );
    assert_eq!(
        colours(&game),
        [
            None,
            Some(Colour::Blue),
            Some(Colour::Red),
            Some(Colour::Green)
        ]
    );
}

#[test]
fn ten_tries_has_no_warmth_and_is_coloured_by_direction() {
    let game = played(Rules::TEN_TRIES, 50, &[40, 55, 50]);
    assert_eq!(clues(&game), ["Too Low", "Too High", "Correct!"]);
    assert_eq!(
        colours(&game),
        [Colour::Blue, Colour::Red, Colour::Yellow].map(Some)
    );
}

#[test]
fn a_correct_guess_in_the_last_round_wins() {
    let outcome = |guesses: &[u32]| played(Rules::FIVE_ROUNDS, 5, guesses).outcome();
    assert_eq!(outcome(&[1, 2, 3, 4]), Outcome::Unfinished);
    assert_eq!(outcome(&[1, 2, 3, 4, 5]), Outcome::Won);
    assert_eq!(outcome(&[1, 2, 3, 4, 6]), Outcome::Lost);
}

#[test]
fn a_rejected_entry_leaves_the_game_unchanged() {
    let mut game = played(Rules::HOT_COLD, 7, &[1]);
    let before = game.clone();
    assert_eq!(game.enter(" "), Err(Rejection::Empty));
    assert_eq!(game.enter("4.5"), Err(Rejection::NotWhole));
    assert_eq!(game.enter("1001"), Err(Rejection::OutOfRange));
    assert_eq!(game.enter("1.000"), Err(Rejection::Ambiguous(1000)));
    assert_eq!(game, before);
    assert_eq!(
        played(Rules::HOT_COLD, 7, &[7]).enter("7"),
        Err(Rejection::GameOver)
    );
}

#[test]
fn a_dot_before_three_zeros_is_ambiguous_only_where_it_could_group_thousands() {
    assert_eq!(parse_number("100.000"), Err(Rejection::Ambiguous(100_000)));
    assert_eq!(parse_number("1000.000"), Ok(1000));
}

#[test]
fn the_digits_of_every_script_are_read() {
    for zero in entry::DIGIT_ZEROS {
        let entry: String = [zero + 4, zero + 9]
            .into_iter()
            .filter_map(char::from_u32)
            .collect();
        assert!(entry.chars().all(char::is_numeric), "{zero:X}");
        assert_eq!(parse_number(&entry), Ok(49));
    }
}

#[test]
fn anything_but_a_win_ends_a_streak() {
    let [won, left] = [&[1, 7][..], &[1]].map(|guesses| played(Rules::HOT_COLD, 7, guesses));
    let stats = Stats::without_skill(Rules::HOT_COLD, &[&won, &won, &left, &won]);
    assert_eq!(
        (
            stats.current_streak,
            stats.best_streak,
            stats.average_guesses
        ),
        (1, 2, Some(2.0))
    );
}

#[test]
fn the_line_to_share_has_a_square_for_each_guess() {
    let game = played(Rules::FIVE_ROUNDS, 42, &[50, 25, 37, 42]);
    assert_eq!(
        game.share_line("2026-03-31"),
        "Number Guess 2026-03-31 4/5 ⬜🟦🟥🟩"
    );
}
