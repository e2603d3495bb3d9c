//! Every text that any release has written on the `Game` and `Stats` sheets. It is used to
//! recognise our cells on a sheet that has no [manifest].
//!
//! [manifest]: crate::workbook::sheets::manifest

pub(super) const GAME_OVER: &str = "Game over:";
pub(super) const STATS_TITLE: &str = "Statistics";
pub(super) const GUESS_TABLE_HEADINGS: [&str; 3] = ["Round", "Guess", "Status"];
pub(super) const RULES_HEADINGS: [&str; 4] = ["Rules", "Lowest", "Highest", "Rounds"];
pub(super) const TOTALS_HEADINGS: [&str; 8] = [
    "Game",
    "Played",
    "Won",
    "Lost",
    "Unfinished",
    "Win rate",
    "Current streak",
    "Best streak",
];
/// The heading on `Stats` above the column of round numbers.
pub(super) const WON_IN_ROUND: &str = "Won in round";
/// The first heading of each table on the `Stats` sheet.
pub(super) const FIRST_HEADINGS: [&str; 3] = ["Game", WON_IN_ROUND, "Recent game"];
/// The first heading of the review on `Game`. The verdict on the game is further down the same
/// column.
pub(super) const FIRST_REVIEW_HEADING: &str = "Still possible";
pub(super) const END_OF_LEGEND: &str = "the secret number";
pub(super) const CHART_TITLES: [&str; 3] = [
    "Chance of winning",
    "Wins by round: ",
    "Skill in recent games: ",
];

const GAME_NAMES: [&str; 6] = [
    "five-rounds",
    "ten-tries",
    "hot-cold",
    "five rounds",
    "ten tries",
    "hot and cold",
];
const SENTENCE_PREFIXES: [&str; 4] = [
    "I have a number between ",
    GAME_OVER,
    "Number Guess stamp ",
    "The game redraws ",
];
const OTHER_TEXTS: &str = "Number Guess|Secret|Outcome|no limit|Hint|Too High|Too Low|Correct!|Warmer|Colder|\
    closer than the guess before|no closer than the guess before|above the secret number|\
    below the secret number|Your chance|Best chance|Best guess|Ruled out|Left after|no odds|\
    A chance is that of winning after the guess, with perfect play from there.|\
    Your chance is how likely you were to win, before you saw the answer.|\
    A good guess rules out half or more of the numbers still possible.|\
    Either you know the secret or you got lucky!|You're pretty good at this!|\
    You'll do better next time.|Sorry - You have taken too many guesses.|\
    Games with a range or rounds of your own are further down.|\
    Games with your own range or rounds are further down.|\
    Skill is how close your guesses were to the best ones. Giving up scores 0.|\
    Charts appear here once you have won a game.|\
    Skill|Average guesses|Average guesses to win|With help|custom game|Latest of these|No games yet.|Wins|\
    21 or later|–";

/// Returns whether any release has written this text, ignoring letter case and extra spaces.
pub(super) fn is_ours(text: &str) -> bool {
    let text = Vec::from_iter(text.split_whitespace())
        .join(" ")
        .to_lowercase();
    let lists: [&[&str]; 6] = [
        &GUESS_TABLE_HEADINGS,
        &RULES_HEADINGS,
        &TOTALS_HEADINGS,
        &FIRST_HEADINGS,
        &GAME_NAMES,
        &[STATS_TITLE, FIRST_REVIEW_HEADING, END_OF_LEGEND],
    ];
    let mut words = lists.concat().into_iter().chain(OTHER_TEXTS.split('|'));
    words.any(|word| word.eq_ignore_ascii_case(&text))
        || GAME_NAMES
            .iter()
            .any(|game| text.starts_with(&format!("{game} (")))
        || SENTENCE_PREFIXES
            .iter()
            .any(|start| text.starts_with(&start.to_lowercase()))
        || is_number_range(&text)
}

/// Returns whether the text is a range as the review writes it, such as `24 to 36` or `only 42`.
fn is_number_range(text: &str) -> bool {
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    match text.split_once(" to ") {
        Some((first, last)) => is_number(first) && is_number(last),
        None => text.strip_prefix("only ").is_some_and(is_number),
    }
}
