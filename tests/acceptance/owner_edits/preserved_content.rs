//! Tests that a save keeps what the owner has added to the workbook.

use calamine::Data;
use rust_xlsxwriter::{
    Chart, ChartType, Formula, Note, Table, TableColumn, TableFunction, Workbook,
};

use crate::support::book::{Book, coloured_cells, edit, edit_parts, edit_xml, parts, xml};
use crate::support::{Sandbox, WORKBOOK};

const GAME: &str = "xl/worksheets/sheet1.xml";
const HISTORY: &str = "xl/worksheets/sheet2.xml";
const BACKUP: &str = "output/number_guess.backup.xlsx";

/// Returns a sandbox whose workbook has three games in `History!A1:Q4`, and was then saved by its
/// owner with whatever `add` puts in.
pub fn with_owner_content(add: impl FnOnce(&mut Workbook)) -> Sandbox {
    let sandbox = Sandbox::with_history();
    Book::open(&sandbox.workbook()).save_with(&sandbox.workbook(), add);
    sandbox
}

/// Adds a Notes column, a comment and a total to `History`, and three sheets. `Mine` depends on
/// `History`, `Twice` depends on `Mine`, and `Apart` depends on no other sheet.
pub fn add_owner_content(workbook: &mut Workbook) {
    let history = workbook.worksheet_from_name("History").unwrap();
    history
        .write(0, 17, "Notes")
        .unwrap()
        .write(1, 17, "close one")
        .unwrap();
    history
        .insert_note(1, 17, &Note::new("my comment"))
        .unwrap()
        .set_column_width(17, 33)
        .unwrap();
    history
        .write(0, 20, Formula::new("SUM(G:G)").set_result("841"))
        .unwrap()
        .autofilter(0, 0, 3, 17)
        .unwrap();

    let mut chart = Chart::new(ChartType::Column);
    chart.add_series().set_values("History!$G$2:$G$9");
    let mine = workbook.add_worksheet().set_name("Mine").unwrap();
    mine.write(0, 0, Formula::new("SUM(History!G:G)").set_result("841"))
        .unwrap()
        .insert_chart(2, 2, &chart)
        .unwrap();
    let second_hand = workbook.add_worksheet().set_name("Twice").unwrap();
    second_hand
        .write(0, 0, Formula::new("2*Mine!A1").set_result("1682"))
        .unwrap();
    second_hand
        .write(
            1,
            0,
            Formula::new("_xlfn.XLOOKUP(1,C:C,D:D)").set_result("5"),
        )
        .unwrap();
    let apart = workbook.add_worksheet().set_name("Apart").unwrap();
    apart
        .write(0, 0, Formula::new("1+1").set_result("2"))
        .unwrap();
}

/// Returns the Excel table columns that match the history in [`with_owner_content`].
pub fn history_columns() -> Vec<TableColumn> {
    let fixed = "Game Played Rules Lowest Highest Rounds Secret Outcome Guesses Help"
        .split(' ')
        .map(String::from);
    let headings = fixed.chain((1..=7).map(|round| format!("Guess {round}")));
    headings
        .map(|heading| TableColumn::new().set_header(heading))
        .collect()
}

/// Formats the history as an Excel table, with or without a totals row.
pub fn add_table(workbook: &mut Workbook, has_totals: bool) {
    let mut columns = history_columns();
    columns[0] = columns[0].clone().set_total_label("Total");
    columns[6] = columns[6].clone().set_total_function(TableFunction::Sum);
    let table = Table::new().set_columns(&columns).set_total_row(has_totals);
    workbook
        .worksheet_from_name("History")
        .unwrap()
        .add_table(0, 0, 3 + u32::from(has_totals), 16, &table)
        .unwrap();
}

pub fn play_a_long_game(sandbox: &Sandbox) {
    sandbox
        .play("--game hot-cold --secret 9", "1 2 3 4 5 6 7 8 9")
        .succeeds()
        .stays_quiet();
}

#[test]
fn the_owners_sheets_columns_and_comments_stay_and_unchanged_parts_keep_their_bytes() {
    let sandbox = with_owner_content(add_owner_content);
    edit_parts(&sandbox.workbook(), |parts| {
        drop(parts.insert("customXml/unheard-of.xml".into(), b"<a>?</a>".into()))
    });
    let (owners, before) = (sandbox.read(WORKBOOK), parts(&sandbox.workbook()));
    sandbox
        .play("--secret 42", "50 25 42")
        .succeeds()
        .stays_quiet();
    sandbox.run("reset_game").succeeds().stays_quiet();

    let after = parts(&sandbox.workbook());
    let changed = Vec::from_iter(
        before
            .iter()
            .filter(|(name, bytes)| after.get(*name) != Some(bytes))
            .map(|(name, _)| name),
    );
    let sheets = (1..=5).map(|number| format!("xl/worksheets/sheet{number}.xml"));
    let expected = ["[Content_Types].xml", "xl/styles.xml", "xl/workbook.xml"]
        .map(String::from)
        .into_iter()
        .chain(sheets);
    assert_eq!(changed, Vec::from_iter(&Vec::from_iter(expected)));

    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        Vec::from_iter(book.sheets.iter().map(|(name, _)| name)),
        ["Game", "History", "Stats", "Mine", "Twice", "Apart"]
    );
    assert_eq!(book.block("History", "R1:R2"), ["Notes", "close one"]);
    assert_eq!(book.block("History", "G5:M5"), ["42|Won|3||50|25|42"]);
    assert_eq!(
        coloured_cells(&sandbox.workbook(), "History"),
        ["L5 blue", "M5 green"]
    );
    let history = xml(&sandbox.workbook(), HISTORY);
    assert!(history.contains(r#"<autoFilter ref="A1:R5"/>"#) && history.contains(r#"width="33.7"#));
    assert!(xml(&sandbox.workbook(), "xl/workbook.xml").contains("History!$A$1:$R$5"));

    assert_eq!(
        sandbox.files(),
        ["number_guess.backup.xlsx", "number_guess.xlsx"]
    );
    assert!(sandbox.read(BACKUP) == owners);
}

#[test]
fn only_formulas_that_depend_on_changed_cells_lose_their_cached_results() {
    let sandbox = with_owner_content(add_owner_content);
    sandbox.win(1);
    for (sheet, formula) in [(2, "SUM(G:G)"), (4, "SUM(History!G:G)"), (5, "2*Mine!A1")] {
        let xml = xml(
            &sandbox.workbook(),
            &format!("xl/worksheets/sheet{sheet}.xml"),
        );
        assert!(xml.contains(&format!("<f>{formula}</f></c>")), "{xml}");
    }
    assert!(xml(&sandbox.workbook(), "xl/worksheets/sheet6.xml").contains("<f>1+1</f><v>2</v>"));
    assert!(xml(&sandbox.workbook(), "xl/worksheets/sheet5.xml").contains("D:D)</f><v>5</v>"));
}

#[test]
fn generated_charts_set_smoothing_axes_and_labels_explicitly() {
    let sandbox = with_owner_content(|_| {});
    sandbox.play("--secret 42", "50 25 42").succeeds();
    let chart = |number: u32| xml(&sandbox.workbook(), &format!("xl/charts/chart{number}.xml"));
    assert_eq!(
        chart(1).matches(r#"<c:smooth val="0"/></c:ser>"#).count(),
        2
    );
    assert_eq!(chart(1).matches(r#"<c:delete val="0"/>"#).count(), 2);
    assert!(
        chart(3)
            .contains(r#"<c:showVal val="1"/><c:showCatName val="0"/><c:showSerName val="0"/>"#)
    );
}

#[test]
fn the_rolling_backup_holds_the_version_that_the_owner_last_saved() {
    let sandbox = Sandbox::with_history();
    assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
    for note in ["first", "second"] {
        edit(&sandbox.workbook(), |book| book.set("Stats", "Z1", note));
        let version = sandbox.read(WORKBOOK);
        sandbox.run("reset_game").succeeds().stays_quiet();
        sandbox.win(1).stays_quiet();
        assert_eq!(
            sandbox.files(),
            ["number_guess.backup.xlsx", "number_guess.xlsx"]
        );
        assert!(sandbox.read(BACKUP) == version);
    }
}

#[test]
fn extra_guess_columns_are_added_after_the_owners_columns() {
    let sandbox = with_owner_content(add_owner_content);
    play_a_long_game(&sandbox);
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        book.block("History", "Q1:T1"),
        ["Guess 7|Notes|Guess 8|Guess 9"]
    );
    assert_eq!(book.block("History", "Q5:T5"), ["7||8|9"]);
    assert!(xml(&sandbox.workbook(), HISTORY).contains(r#"<autoFilter ref="A1:T5"/>"#));
}

#[test]
fn an_excel_table_grows_and_its_totals_move_down() {
    for (has_totals, area, numbers) in [
        (false, "A1:S5", "1 2 3 4"),
        (true, "A1:S6", "1 2 3 4 Total"),
    ] {
        let sandbox = with_owner_content(|workbook| add_table(workbook, has_totals));
        play_a_long_game(&sandbox);
        assert_eq!(
            Book::open(&sandbox.workbook()).column("Game").join(" "),
            numbers
        );
        let table = xml(&sandbox.workbook(), "xl/tables/table1.xml");
        for piece in [
            &format!(" ref=\"{area}\" totalsRow"),
            r#"<autoFilter ref="A1:S5""#,
            r#"count="19""#,
            r#"id="19" name="Guess 9""#,
        ] {
            assert!(table.contains(piece), "no {piece} in {table}");
        }
    }
}

#[test]
fn clearing_the_history_keeps_the_owners_cells() {
    let sandbox = with_owner_content(add_owner_content);
    sandbox
        .run("reset_game --all --yes")
        .succeeds()
        .stays_quiet();
    assert_eq!(sandbox.json("stats"), serde_json::json!([]));
    sandbox.win(7).stays_quiet();
    // The owner's text moves down, so that it does not seem to be about the new game.
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        (
            book.column("Game").join(" "),
            book.column("Notes").join(" ")
        ),
        ("1 ".into(), " close one".into())
    );
}

#[test]
fn a_redraw_keeps_nearby_owner_cells_and_leaves_no_outdated_cells() {
    let (edited, plain) = (Sandbox::with_history(), Sandbox::with_history());
    let notes: [(&str, &str, Data); 8] = [
        ("Game", "L9", "Won".into()),
        ("Game", "F10", 7.0.into()),
        ("Game", "B40", "far below".into()),
        ("Game", "C30", "Won".into()),
        ("Stats", "G9", 3.0.into()),
        ("Stats", "J6", 4.0.into()),
        ("Stats", "K5", 12.0.into()),
        ("Stats", "K4", "Skill".into()),
    ];
    edit(&edited.workbook(), |book| {
        for (sheet, cell, note) in &notes {
            book.set(sheet, cell, note.clone());
        }
    });
    let steps = [
        ("--secret 42", "50 25 42"),
        ("--game ten-tries --hints --secret 3", "1 2 3"),
        ("reset_game", ""),
        ("reset_game --all --yes", ""),
    ];
    for (command, guesses) in steps {
        edited.play(command, guesses).succeeds().stays_quiet();
        plain.play(command, guesses).succeeds();
        let (mut found, mut expected) = (
            Book::open(&edited.workbook()),
            Book::open(&plain.workbook()),
        );
        for (sheet, cell, note) in &notes {
            expected.set(sheet, cell, note.clone());
        }
        for sheet in ["Game", "Stats"] {
            assert_eq!(
                found.block(sheet, "B2:L60"),
                expected.block(sheet, "B2:L60"),
                "{command}"
            );
        }
        assert_eq!(
            coloured_cells(&edited.workbook(), "Game"),
            coloured_cells(&plain.workbook(), "Game")
        );
    }
}

#[test]
fn owner_text_in_the_outcome_column_and_after_the_last_guess_is_kept() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        book.set("History", "H2", "Won, with Dad");
        book.set("History", "O2", "lucky");
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(
        Book::open(&sandbox.workbook()).block("History", "H2:O2"),
        ["Won, with Dad|3||50|25|42||lucky"]
    );
}

#[test]
fn of_two_renamed_copies_of_a_sheet_neither_is_redrawn() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        book.sheets[0].0 = "Latest".into();
        book.sheets
            .insert(0, ("Best game".into(), book.sheets[0].1.clone()));
    });
    sandbox.win(1).warns("it now draws on a new one, Game.");
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        ["Best game", "Latest", "Game"].map(|sheet| book.block(sheet, "C9").concat()),
        ["500", "500", "1"]
    );
}

#[test]
fn an_owner_cell_that_the_guess_table_overwrites_is_reported_and_backed_up() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    edit(&sandbox.workbook(), |book| {
        book.set("Game", "C16", "so close");
        book.set("History", "T2", "stays");
    });
    let owners = sandbox.read(WORKBOOK);
    let run = sandbox
        .play("--game ten-tries --secret 9", "1 2 3 4 5 6 7 8 9")
        .succeeds();
    run.warns("The game cleared Game!C16 to draw its tables, so what you had there is now in")
        .warns("backup-1.xlsx");
    assert!(sandbox.read("output/number_guess.backup-1.xlsx") == owners);
    assert_eq!(
        Book::open(&sandbox.workbook()).block("History", "T2"),
        ["stays"]
    );
}

#[test]
fn tracked_changes_force_a_rebuild_with_a_backup() {
    let sandbox = with_owner_content(add_owner_content);
    edit_xml(&sandbox.workbook(), "xl/_rels/workbook.xml.rels", |xml| {
        xml.replace("relationships/theme", "relationships/revisionHeaders")
    });
    let owners = sandbox.read(WORKBOOK);
    sandbox
        .win(1)
        .warns("your own sheets, notes and formats are now in")
        .warns("because it has tracked changes")
        .warns("backup-1.xlsx");
    assert!(sandbox.read("output/number_guess.backup-1.xlsx") == owners);
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 1");
}

#[test]
fn renamed_sheets_keep_their_names_and_deleted_sheets_are_recreated() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        for ((tab, _), name) in
            book.sheets
                .iter_mut()
                .zip(["Spiel", "Anna's <games>", "Zahlen & mehr"])
        {
            *tab = name.into();
        }
    });
    let tabs = || {
        Vec::from_iter(
            Book::open(&sandbox.workbook())
                .sheets
                .into_iter()
                .map(|(name, _)| name),
        )
    };
    sandbox
        .play("--secret 42", "50 42")
        .succeeds()
        .stays_quiet();
    assert_eq!(tabs(), ["Spiel", "Anna's <games>", "Zahlen & mehr"]);

    edit(&sandbox.workbook(), |book| {
        book.sheets = vec![
            ("Game".into(), vec![vec!["mine".into()]]),
            ("Sheet1".into(), book.sheets.remove(1).1),
        ];
        book.version = None;
    });
    assert_eq!(sandbox.guesses_shown(), [50, 42]);
    // The spare still has the deleted sheets, so it is kept as a backup.
    sandbox.win(1).warns("backup-1.xlsx");
    assert_eq!(tabs(), ["Game", "Sheet1", "Game 2", "Stats"]);
    assert_eq!(sandbox.json("stats")[0]["played"], 4);
}

#[test]
fn saving_again_and_again_adds_no_styles_or_parts() {
    let sandbox = with_owner_content(add_owner_content);
    let mut workbook = number_guess::Workbook::at(sandbox.workbook());
    let mut state_after = |secret: u32| {
        workbook
            .save(&crate::support::played_game(
                number_guess::Rules::FIVE_ROUNDS,
                secret,
                [1, 99, 50, 20, 21],
            ))
            .unwrap();
        let parts = parts(&sandbox.workbook());
        let lists = ["xl/styles.xml", "[Content_Types].xml"].map(|name| parts[name].len());
        (
            Vec::from_iter(parts.into_keys()),
            lists,
            xml(&sandbox.workbook(), GAME)
                .matches("<mergeCell ")
                .count(),
        )
    };
    let first = state_after(20);
    for secret in 21..33 {
        assert_eq!(state_after(secret), first);
    }
}

#[test]
fn removing_a_formula_also_removes_the_calculation_chain() {
    let sandbox = with_owner_content(|workbook| {
        workbook
            .worksheet_from_name("History")
            .unwrap()
            .write(1, 0, Formula::new("ROW()-1").set_result("1"))
            .unwrap();
    });
    edit_xml(&sandbox.workbook(), "xl/_rels/workbook.xml.rels", |xml| {
        let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/calcChain";
        xml.replace(
            "</Rel",
            &format!(r#"<Relationship Id="rId99" Type="{kind}" Target="calcChain.xml"/></Rel"#),
        )
    });
    edit_parts(&sandbox.workbook(), |parts| {
        drop(parts.insert(
            "xl/calcChain.xml".into(),
            br#"<calcChain><c r="A2" i="2"/></calcChain>"#.into(),
        ))
    });
    let has_chain = || parts(&sandbox.workbook()).contains_key("xl/calcChain.xml");
    sandbox.win(1).stays_quiet();
    assert!(has_chain());
    sandbox
        .run("reset_game --all --yes")
        .succeeds()
        .stays_quiet();
    assert!(
        !has_chain()
            && !xml(&sandbox.workbook(), "xl/_rels/workbook.xml.rels").contains("calcChain")
    );
}

#[test]
fn a_property_that_is_added_to_an_untouched_workbook_stays() {
    let sandbox = Sandbox::with_history();
    let property = r#"<property fmtid="{D5CDD505-2E9C-101B-9397-08002B2CF9AE}" pid="9" name="Class"><vt:lpwstr>7b</vt:lpwstr></property>"#;
    edit_xml(&sandbox.workbook(), "docProps/custom.xml", |xml| {
        xml.replace("</Properties>", &format!("{property}</Properties>"))
    });
    sandbox.win(1).stays_quiet();
    assert!(xml(&sandbox.workbook(), "docProps/custom.xml").contains(property));
}

#[test]
fn a_new_part_gets_a_content_type_where_there_is_no_default() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| drop(book.sheets.pop()));
    edit_xml(&sandbox.workbook(), "[Content_Types].xml", |xml| {
        let kind = r#"ContentType="application/vnd.openxmlformats-package.relationships+xml""#;
        let listed = ["/_rels/.rels", "/xl/_rels/workbook.xml.rels"]
            .map(|part| format!(r#"<Override PartName="{part}" {kind}/>"#));
        xml.replace(
            &format!(r#"<Default Extension="rels" {kind}/>"#),
            &listed.concat(),
        )
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(
        crate::support::repairs::needed_repairs(&sandbox.read(WORKBOOK)),
        Some([].into())
    );
}
