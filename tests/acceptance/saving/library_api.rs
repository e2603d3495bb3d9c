//! Tests of the errors and notices that a caller of the library's `Workbook` relies on.

use std::error::Error as _;
use std::io;

use number_guess::{ErrorKind, Game, Notice, Rules, Saved, Workbook};

use crate::support::book::{Book, edit};
use crate::support::{Sandbox, WORKBOOK, played_game};

#[test]
fn errors_have_a_kind_a_path_and_a_source_and_mention_no_command_line_option() {
    let sandbox = Sandbox::with_history();
    sandbox.write("notes.xlsx", "a,b");
    sandbox.write("cut.xlsx", &sandbox.read(WORKBOOK)[..900]);
    edit(&sandbox.workbook(), |book| {
        book.set("History", "G2", "oops")
    });
    let cases = [
        ("notes.xlsx", ErrorKind::Foreign),
        ("cut.xlsx", ErrorKind::Damaged),
        (WORKBOOK, ErrorKind::Unclear),
        ("games.xlsm", ErrorKind::Playable),
        ("notes.xlsx/games.xlsx", ErrorKind::Io),
    ];
    for (name, kind) in cases {
        let error = Workbook::at(sandbox.path(name)).check().unwrap_err();
        assert_eq!((error.kind(), error.path()), (kind, &*sandbox.path(name)));
        assert!(
            !error.to_string().contains("--") && !error.to_string().contains('`'),
            "{error}"
        );
        assert_eq!(
            error
                .source()
                .is_some_and(|source| source.is::<io::Error>()),
            kind == ErrorKind::Io
        );
    }
}

#[test]
fn a_save_returns_typed_notices_and_the_path_of_the_file_with_the_game() {
    let sandbox = Sandbox::new();
    let mut workbook = Workbook::at(sandbox.workbook());
    let Saved { notices, .. } = workbook
        .save(&played_game(Rules::FIVE_ROUNDS, 7, [7]))
        .unwrap();
    assert_eq!(notices, [Notice::Started(sandbox.workbook())]);

    sandbox.mark_workbook_open();
    let saved = workbook
        .save(&played_game(Rules::FIVE_ROUNDS, 8, [8]))
        .unwrap();
    assert_eq!(saved.notices, [Notice::WaitsForClosing]);
    assert_eq!(Book::open(&saved.path).block("Game", "C9"), ["8"]);
    assert!(workbook.save(&Game::new(Rules::FIVE_ROUNDS)).is_err());
}
