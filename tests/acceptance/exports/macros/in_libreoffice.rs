//! Tests that run the exported macros in LibreOffice.

use number_guess::{Game, Rules};
use serde_json::{Value, json};

use super::comparison::{assert_sheet_shows, play_and_compare, play_and_compare_with_rnd};
use super::{XLSM, exported_xlsm};
use crate::game::rules::{MORE_ENTRIES, parse_entry, widest_rules};
use crate::support::book::{Book, xml};
use crate::support::{
    Sandbox, WORKBOOK, played_game, project_path, python, run_with_input, tsv_rows,
};

#[test]
#[ignore = "needs LibreOffice and Python with uno"]
fn the_macros_agree_with_the_library_on_every_secret() {
    let bad = ["", " ", "abc", "0", "101", "42.5", "1e1", "1.000"];
    let game = |secret: u32| {
        // Where the range allows, the second guess is as far from the secret as the first.
        let (first, last) = (
            secret * 37 % 100 + 1,
            if secret.is_multiple_of(3) { 1 } else { secret },
        );
        let mirror = (2 * secret).saturating_sub(first).clamp(1, 100);
        let mut entries = Vec::from(
            [first, mirror, mirror, secret * 11 % 100 + 1, last].map(|guess| guess.to_string()),
        );
        entries.insert(
            secret as usize % 5,
            bad[secret as usize % bad.len()].to_owned(),
        );
        (secret, entries)
    };
    let sandbox = exported_xlsm("");
    let results = play_and_compare(
        &sandbox,
        Rules::FIVE_ROUNDS,
        &Vec::from_iter((1..=100).map(game)),
    );
    for (sheet, game) in &results {
        assert_sheet_shows(sheet, game);
    }

    let saved = sandbox.json("show -w played.xlsm");
    assert_eq!(
        (&saved["secret"], saved["rounds"].as_array().unwrap().len()),
        (&json!(100), results[99].1.rounds().len())
    );
}

#[test]
#[ignore = "needs LibreOffice and Python with uno"]
fn the_macros_parse_entries_as_the_library_does_under_custom_rules() {
    let listed = tsv_rows(include_str!("../../../cases/guesses.tsv"))
        .into_iter()
        .map(|case| case[0].trim_matches('|'));
    let mut entries: Vec<String> = listed
        .chain(MORE_ENTRIES.map(|(entry, _)| entry))
        .map(String::from)
        .collect();
    entries.extend([
        "9".repeat(400),
        "😀".into(),
        "\"[*".into(),
        "-1.000".into(),
        "-1,000".into(),
        "1000000001".into(),
        "2147483648".into(),
    ]);
    // These entries cover the digits of every script, and the characters next to them in Unicode.
    let is_digit = |c: &char| c.is_numeric() && parse_entry(&c.to_string(), widest_rules()).is_ok();
    let digits = Vec::from_iter(('\u{80}'..=char::MAX).filter(is_digit));
    entries.extend(digits.chunks(9).map(String::from_iter));
    let beside = digits
        .chunks(10)
        .flat_map(|script| [script[0] as u32 - 1, script[9] as u32 + 1]);
    entries.extend(beside.filter_map(char::from_u32).map(String::from));
    // These entries cover every sequence of up to four of the following pieces.
    let pieces = ["", "1", "000", ".", ",", " ", "-"];
    entries.extend((0..7usize.pow(4)).map(|code| {
        (0..4)
            .map(|place| pieces[code / 7usize.pow(place) % 7])
            .collect()
    }));
    entries.sort();
    entries.dedup();

    // Each game ends at its first valid entry, so the list must end with one.
    entries.push("7".into());
    let games = entries.split_inclusive(|entry| parse_entry(entry, widest_rules()).is_ok());
    let games = Vec::from_iter(games.map(|entries| (1_000_000_000, entries.to_vec())));
    let sandbox = exported_xlsm("--min 0 --max 1000000000 --rounds 1");
    for (sheet, game) in play_and_compare(&sandbox, widest_rules().with_rounds(1).unwrap(), &games)
    {
        assert!(
            sheet[0]
                .as_str()
                .unwrap()
                .starts_with(&format!("1|{}|", game.rounds().next().unwrap().guess))
        );
    }
}

#[test]
#[ignore = "needs LibreOffice and Python with uno"]
fn the_reset_macro_changes_only_its_own_workbook_even_after_a_resave() {
    let sandbox = exported_xlsm("");
    sandbox.play("--secret 42", "42").succeeds();
    sandbox.convert_with_libreoffice(XLSM, "ods");
    sandbox.convert_with_libreoffice(XLSM, "xlsm:Calc MS Excel 2007 VBA XML");
    for file in [
        XLSM,
        "converted/number_guess.ods",
        "converted/number_guess.xlsm",
    ] {
        let mut office = sandbox.program(&python());
        let run = run_with_input(
            office
                .arg(project_path("tests/tools/office.py"))
                .args(["reset", file, WORKBOOK]),
            "",
        );
        assert_eq!(run.succeeds().stdout.trim(), r#"["", "42"]"#, "{file}");
    }
}

#[test]
#[ignore = "needs LibreOffice, Python with uno, Xvfb and xdotool"]
fn real_clicks_on_the_rectangles_play_a_game_and_clear_it() {
    let sandbox = Sandbox::new();
    let committed = project_path("output/play_with_buttons.xlsm");
    sandbox.write(XLSM, std::fs::read(committed).unwrap());
    let mut office = sandbox.command_under_xvfb(&python());
    let run = run_with_input(
        office
            .arg(project_path("tests/tools/office.py"))
            .args(["click", XLSM]),
        "",
    )
    .succeeds();
    let sheets: Value = serde_json::from_str(&run.stdout).unwrap();

    let secret = sandbox.json("show -w played.xlsm")["secret"]
        .as_u64()
        .unwrap() as u32;
    assert_sheet_shows(
        &sheets[0],
        &played_game(Rules::FIVE_ROUNDS, secret, [10, 30, 50, 70, 90]),
    );
    assert_eq!(
        sheets[1],
        json!(["||||", "||||", "||||", "||||", "||||", "||"])
    );
}

#[test]
#[ignore = "needs LibreOffice and Python with uno"]
fn a_seed_fixes_the_first_fifty_secrets_and_later_ones_are_random() {
    let (rules, seed) = (Rules::FIVE_ROUNDS, u64::MAX - 2);
    let seeded = (0..50).map(|step| Game::with_seed(rules, seed.wrapping_add(step)).secret());
    let games = seeded
        .chain([100])
        .map(|secret| (secret, vec![secret.to_string()]));
    let sandbox = exported_xlsm(&format!("--seed {seed}"));
    for (sheet, game) in
        play_and_compare_with_rnd(&sandbox, rules, &Vec::from_iter(games), |_| 0.999)
    {
        assert_sheet_shows(&sheet, &game);
    }
}

#[test]
#[ignore = "needs LibreOffice and Python with uno and openpyxl"]
fn the_macros_restore_a_rule_cell_that_was_changed_despite_the_protection() {
    let sandbox = exported_xlsm("");
    let script = format!(
        "import openpyxl\nbook = openpyxl.load_workbook('{XLSM}', keep_vba=True)\n\
         book['Game']['D6'] = 20\nbook.save('{XLSM}')"
    );
    run_with_input(sandbox.program(&python()).args(["-c", &script]), "").succeeds();
    play_and_compare(
        &sandbox,
        Rules::FIVE_ROUNDS,
        &[(77, vec!["90".into(), "77".into()])],
    );
    assert_eq!(sandbox.json("show -w played.xlsm")["secret"], 77);
    assert!(
        xml(&sandbox.path("played.xlsm"), "xl/worksheets/sheet1.xml").contains("<sheetProtection")
    );
}

#[test]
#[ignore = "needs LibreOffice, Python with uno, Xvfb and xdotool"]
fn the_help_sheets_menu_steps_run_the_macro_after_a_save_in_libreoffice() {
    let sandbox = exported_xlsm("--rounds 1");
    sandbox.convert_with_libreoffice(XLSM, "xlsm:Calc MS Excel 2007 VBA XML");
    let resaved = "converted/number_guess.xlsm";
    let help = Book::open(&sandbox.path(resaved)).block("Help", "B1:B30");
    assert!(help.concat().contains("Tools > Macros > Run Macro"));

    let mut office = sandbox.command_under_xvfb(&python());
    office
        .arg(project_path("tests/tools/office.py"))
        .args(["menu", resaved]);
    run_with_input(&mut office, "").succeeds().prints("\"7\"");
}

#[test]
#[ignore = "needs LibreOffice and Python with uno"]
fn the_macros_say_what_to_do_if_the_game_sheet_was_renamed() {
    let sandbox = exported_xlsm("");
    let mut office = sandbox.program(&python());
    office
        .arg(project_path("tests/tools/office.py"))
        .args(["renamed", XLSM]);
    let run = run_with_input(&mut office, "").succeeds();
    assert_eq!(
        serde_json::from_str::<Value>(&run.stdout).unwrap(),
        json!(["tell To play, rename the sheet with the buttons back to Game."])
    );
}
