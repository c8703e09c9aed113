//! The command `scores`.

use crate::{
    cabinet::{Leaderboard, tool::Printed},
    games::catalogue,
    leaderboards::{Category, Ladder, Page, Row, Scope},
    server::json,
    session::{Failure, table},
    term::printable,
};

pub fn board(name: &str) -> Result<Leaderboard, Failure> {
    let found = catalogue::leaderboard(name);
    found.ok_or_else(|| {
        let listed: Vec<String> =
            catalogue::listed_leaderboards().map(|board| board.id.0).collect();
        let name = printable(name);
        Failure::WrongCall(format!(
            "there is no leaderboard '{name}'; there are {}",
            listed.join(", ")
        ))
    })
}

/// `name` is the board's as it was asked for, such as `daily`.
pub fn print(name: &str, board: &Leaderboard, page: &Page) -> Printed {
    let line = |row: &Row| {
        let id = row.game.replay_id();
        [row.cells(row.name.to_string(), board), vec![id.map_or("-".into(), |id| id.to_string())]]
            .concat()
    };
    let heading = ["rank", "name"]
        .into_iter()
        .chain(board.columns.iter().map(|column| column.title))
        .chain(["id"]);
    let own_below = page.own.iter().filter(|own| !page.rows.contains(own));
    let rows: Vec<Vec<String>> = [heading.map(String::from).collect()]
        .into_iter()
        .chain(page.rows.iter().chain(own_below).map(line))
        .collect();
    let Ladder { period, view, scope, .. } = page.ladder;
    let scope = if scope == Scope::Friends { ", among friends" } else { "" };
    let view = if view != Category::Unbroken || Category::of(board).contains(&Category::All) {
        format!(", {}", view.title())
    } else {
        String::new()
    };
    let list = if page.rows.is_empty() { "Nobody yet.".into() } else { table(&rows) };
    Printed {
        text: format!("{}, {}{view}{scope}\n\n{list}", board.id, period.title()),
        json: json::scores(name, page),
    }
}
