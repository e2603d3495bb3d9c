//! Tests of the session's decisions, without a screen.

use std::fs;

use super::*;

/// Returns a session on the workbook `path`. Its range holds only 7, so that guess always wins.
fn session_on(path: &std::path::Path) -> Session {
    let game = Game::new(Rules::FIVE_ROUNDS.with_range(7, 7).unwrap());
    Session::new(Workbook::at(path), game, Help::default())
}

/// Wins and saves the current game, and returns whether the workbook took it.
fn win(session: &mut Session) -> bool {
    session.enter("7").unwrap();
    let attempt: Attempt = session.end(session.game().clone()).unwrap();
    attempt.save(&mut session.workbook).unwrap().is_some()
}

#[test]
fn todays_number_stays_until_it_is_played_and_counts_once_even_after_a_loss_of_the_workbook() {
    for is_renamed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let (path, renamed) = (folder.path().join("a.xlsx"), folder.path().join("b.xlsx"));
        let mut session = session_on(&path);
        session.choose_todays_number();
        session.play_again();
        assert!(session.is_todays_number() && !session.is_replay() && win(&mut session));
        session.play_again();
        assert!(!session.is_todays_number() && session.question().is_none());

        let question: Question = if is_renamed {
            fs::rename(&path, &renamed).unwrap();
            Question::Continue(renamed)
        } else {
            fs::remove_file(&path).unwrap();
            Question::Restore
        };
        session.choose_todays_number();
        assert_eq!(session.question().as_ref(), Some(&question));
        session.answer(&question, true).unwrap();
        assert!(session.question().is_none() && path.exists() != is_renamed);
        assert!(!win(&mut session) && session.just_played().unwrap().is_replay());
    }
}

#[test]
fn a_game_has_help_if_explanations_were_on_at_any_time_after_its_first_guess() {
    for (steps, is_helped) in [
        ("x x 1 2", false),
        ("1 x x 2", true),
        ("x 1 x 2", true),
        ("x 2", true),
    ] {
        let game = Game::with_secret(Rules::FIVE_ROUNDS, 2).unwrap();
        let mut session = Session::new(Workbook::at("unused.xlsx"), game, Help::default());
        for step in steps.split(' ') {
            match step {
                "x" => session.toggle_explain(),
                guess => assert!(session.enter(guess).is_ok()),
            }
        }
        session.end(session.game().clone());
        session.toggle_explain();
        assert_eq!(session.game().is_helped(), is_helped, "{steps}");
    }
}
