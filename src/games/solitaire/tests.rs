use serde_json::json;

use super::{
    card::Card,
    solver::{Budget, Verdict},
    table::{Cascade, Pile, Table},
    *,
};
use crate::{
    cabinet::{
        Outcome, Reading, Status,
        puzzle::{Puzzle, PuzzleNotation, Query, testing::TestPlayer},
    },
    term::{Button, MouseAct},
};

const VARIANTS: [Variant; 3] =
    [Variant::FreeCell, Variant::Klondike(Draw::One), Variant::Klondike(Draw::Three)];

fn card(name: &str) -> Card {
    Card::called(name).unwrap()
}

fn sit_at(number: u32) -> TestPlayer {
    TestPlayer::new(&numbered_level(number), &opening((Deal::FreeCell(number), Vec::new())))
}

fn dealt(variant: Variant, seed: u64) -> (Deal, Vec<Shift>) {
    dealer::winnable(variant, &mut Dice::numbered(Some(seed))).unwrap()
}

/// With these columns, and so many cells taken.
fn freecell_with(columns: [&str; 8], full_cells: usize) -> Table {
    let column =
        |names: &str| Cascade { cards: names.split_whitespace().map(card).collect(), face_down: 0 };
    let cells = ["KC", "KD", "KH", "KS"]
        .iter()
        .enumerate()
        .map(|(index, name)| (index < full_cells).then(|| card(name)));
    Table { columns: columns.map(column).into(), cells: cells.collect(), ..Table::freecell(1) }
}

#[test]
fn the_first_deal_is_the_customary_one() {
    let first_row: Vec<String> =
        Table::freecell(1).columns.iter().map(|column| column.cards[0].to_string()).collect();
    assert_eq!(first_row.join(" "), "JD 2D 9H JC 5D 7H 7C 5H");
}

#[test]
fn a_run_moves_as_far_as_cells_and_other_empty_columns_allow() {
    let run = "9H 8S 7H 6S 5H 4S";
    for (full_cells, spare, to, expected) in [
        (2, "", 1, Ok("9H")),
        (3, "", 1, Err(4)),
        (2, "2C", 1, Err(3)),
        (2, "", 2, Ok("6S")),
        (4, "", 2, Ok("4S")),
    ] {
        let table = freecell_with([run, "TS", spare, "2D", "2H", "2S", "3C", "3D"], full_cells);
        let expected = expected
            .map(card)
            .map_err(|room| format!("Those are 6 cards, and there is room to move {room}."));
        assert_eq!(
            table.card_between(Pile::Column(0), Pile::Column(to)).map_err(|why| why.to_string()),
            expected
        );
    }
}

#[test]
fn in_text_the_longest_run_goes_to_an_empty_column_unless_fewer_cards_are_named() {
    let mut patience = Patience::dealt(&Deal::FreeCell(1)).unwrap();
    patience.table = freecell_with(["2C 9H 8S 7H", "TS", "", "2D", "2H", "2S", "3C", "3D"], 0);
    let read = |line: &str| match PatienceNotation::read(
        &patience,
        &line.split(' ').collect::<Vec<_>>(),
    ) {
        Ok(Reading::Move(act)) => PatienceNotation::write(&patience, &act).unwrap(),
        Ok(_) => panic!("{line}"),
        Err(why) => why.to_string(),
    };
    assert_eq!(
        ["move 7h 3", "move 9h 3", "13v2 auto", "12v3"].map(read),
        ["13v1", "13", "13v2 auto", "12"]
    );
    assert_eq!(read("13v4"), "The run there is not so long.");
    assert_eq!(read("13v0"), "After v comes how many cards, such as 18v3.");
}

#[test]
fn each_dealt_game_is_won_by_its_solution_in_text_with_and_without_sweeps() {
    for (variant, seed) in
        VARIANTS.into_iter().flat_map(|variant| (0..6).map(move |seed| (variant, seed)))
    {
        let (deal, plan) = dealt(variant, seed);
        let mut table = deal.table().unwrap();
        let mut player = TestPlayer::new(&level(variant), &opening((deal.clone(), Vec::new())));
        for shift in plan {
            player.say(&notation::write_shift(&table, shift).unwrap()).unwrap();
            table.shift(shift).unwrap();
        }
        assert_eq!(player.game.status(), Status::Over(Outcome::Won));

        let mut patience = Patience::dealt(&deal).unwrap();
        let mut plan = Vec::new();
        while patience.outcome().is_none() {
            let shorter = patience.advise(Query::Hint, &plan).plan;
            assert!(plan.is_empty() || shorter.len() < plan.len());
            plan = shorter;
            patience.act(&CardAct::ShiftAndSweep(plan[0].shift().unwrap())).unwrap();
        }
    }
}

/// Whether any sequence of legal moves wins, by the rules alone.
fn can_be_won(start: &Table) -> bool {
    let mut seen = std::collections::HashSet::new();
    let mut waiting = vec![start.clone()];
    while let Some(table) = waiting.pop() {
        if table.is_won() {
            return true;
        }
        let cards = table.piles().flat_map(|pile| table.movable(pile));
        let carries = cards.flat_map(|card| table.piles().map(move |to| Shift::Carry(card, to)));
        for shift in [Shift::Turn].into_iter().chain(carries) {
            let mut next = table.clone();
            if next.shift(shift).is_ok() {
                let mut alike = next.clone();
                alike.columns.sort_by_key(|column| column.cards.first().map(|card| card.index()));
                if seen.insert(format!("{alike:?}")) {
                    waiting.push(next);
                }
            }
        }
    }
    false
}

#[test]
fn what_the_klondike_solver_calls_lost_is_lost_when_every_move_is_tried() {
    let mut lost = 0;
    for seed in 0..60 {
        let mut table = Table::klondike(Draw::Three, &Card::deck().collect::<Vec<_>>()).unwrap();
        let (home, mut out): (Vec<Card>, Vec<Card>) =
            Card::deck().partition(|card| card.rank() <= 1);
        Dice::numbered(Some(seed)).shuffle(&mut out);
        for card in home {
            table.homes.add(card);
        }
        table.columns = out[..42]
            .chunks(6)
            .map(|cards| Cascade { cards: cards.into(), face_down: 5 })
            .collect();
        table.talon = out[42..].into();
        // Such deep columns soon leave no move.
        if solver::solve(&table, Budget(200)) == Verdict::Unwinnable {
            assert!(!can_be_won(&table), "{seed}");
            lost += 1;
        }
    }
    assert!(lost > 30);
}

#[test]
fn the_klondike_solver_fetches_a_card_from_home_to_carry_another_from_there() {
    let column = |names: &str, face_down| Cascade {
        cards: names.split_whitespace().map(card).collect(),
        face_down,
    };
    let mut table = Table::klondike(Draw::One, &Card::deck().collect::<Vec<_>>()).unwrap();
    for top in ["5C", "5S", "6H", "2D"] {
        table.homes.add(card(top));
    }
    // The four of diamonds needs a black five, which needs the six of hearts.
    let high: Vec<Card> = Card::deck().filter(|own| own.rank() > 6 && *own != card("7S")).collect();
    let buried = high.iter().rev().copied().chain("6C 6S 6D 5D 3D 4D".split(' ').map(card));
    table.columns = vec![column("", 0); 7];
    table.columns[0] = Cascade { cards: buried.collect(), face_down: high.len() + 5 };
    table.columns[1] = column("7S", 0);
    table.talon.clear();
    assert!(matches!(solver::solve(&table, Budget::DEALING), Verdict::Winnable(_)));
}

#[test]
fn a_hopeless_deal_says_so_and_a_budget_that_runs_out_is_no_verdict() {
    assert_eq!(solver::solve(&Table::freecell(781_948), Budget(100)), Verdict::Undecided);
    let mut player = TestPlayer::new(&numbered_level(781_948), &opening(dealer::numbered(781_948)));
    assert_eq!(player.note(), rules::HOPELESS);
    assert_eq!(player.say("winnable").unwrap(), "No line of play wins from here.");
    assert!(sit_at(1).say("winnable").unwrap().starts_with("Yes, this can be won."));
}

#[test]
fn a_hint_that_is_asked_for_again_is_only_said_again() {
    let mut player = sit_at(1);
    let hint = player.say("hint").unwrap();
    let again = player.game.notation().unwrap().read(Default::default(), "hint");
    assert!(matches!(again, Ok(Reading::Answer(words)) if words == hint));
}

#[test]
fn in_text_no_card_goes_home_unless_asked() {
    let mut player = sit_at(1);
    assert_eq!(
        player.say("6a").unwrap(),
        "Cells: a 3D, b empty, c empty, d empty\nColumn 6: 7H QC AS AC 2C"
    );
    player.say("6 b").unwrap();
    assert_eq!(player.state()["cells"], json!(["3D", "2C", null, null]));
    assert!(player.say("auto").unwrap().starts_with("Home: 2C AS\n"));
    for (line, why) in [
        ("1a", "The 6 of spades needs a free cell."),
        ("12", "The 6 of spades does not fit on the 9 of clubs."),
        ("1h", "The 6 of spades cannot go home yet."),
        ("c1", "There is no card to take there."),
        ("h1", "There is no card to take there."),
        ("move jd a", "The jack of diamonds cannot be moved now."),
        ("s", "There is no stock to turn."),
        ("w9", "Type from and to, such as 5a: 1 to 8 is a column, a to d a cell, h home."),
    ] {
        assert_eq!(player.say(line).unwrap_err(), why);
    }
}

#[test]
fn the_stock_turns_in_threes_and_comes_round() {
    let variant = Variant::Klondike(Draw::Three);
    let mut player = TestPlayer::new(&level(variant), &opening(dealt(variant, 1)));
    let fresh = player.state();
    assert_eq!(fresh["columns"][2].as_array().unwrap()[..2], ["??", "??"]);
    assert!(player.say("s").unwrap().starts_with("Stock: 21 cards\nWaste: "));
    insta::assert_snapshot!(player.screen());
    for _ in 0..8 {
        player.say("s").unwrap();
    }
    assert_eq!(player.state(), fresh);
}

#[test]
fn a_phone_moves_cards_by_taps_and_drags() {
    let mut player = sit_at(1);
    player.tap_on("3♦");
    assert_eq!(player.note(), "Holding 3♦. Choose where it goes.");
    player.tap((7, 0).into());
    assert_eq!(player.state()["cells"], json!([null, "3D", null, null]));
    for _ in 0..2 {
        player.tap_on("2♣");
    }
    let from = player.find("8♣");
    player.mouse(MouseAct::Press(Button::Left), from);
    player.mouse(MouseAct::Drag, (17, 0).into());
    player.mouse(MouseAct::Release(Button::Left), (17, 0).into());
    player.keys("76");
    insta::assert_snapshot!(player.screen());
}

#[test]
fn a_long_column_folds_to_fit_a_phone() {
    let mut patience = Patience::dealt(&Deal::FreeCell(1)).unwrap();
    patience.table = freecell_with(
        ["2C 2D 3C 3D 4C 4D KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H", "", "", "", "", "", "", ""],
        0,
    );
    let mut picture = crate::term::Picture::new(puzzle::testing::PHONE);
    let settings = Default::default();
    let mut canvas = crate::ui::Canvas::new(&mut picture, crate::term::Theme::ASCII, &settings);
    let area = canvas.area();
    puzzle::PuzzleView::draw(
        &mut PatienceView::default(),
        &patience,
        &mut canvas,
        area,
        &Default::default(),
        None,
    );
    let shown: Vec<String> = picture
        .text()
        .lines()
        .skip(3)
        .map(|line| line.chars().take(5).filter(|sign| !"[]() ".contains(*sign)).collect())
        .collect();
    assert_eq!(shown.join(" "), "2♣ 2♦ 3♣ 3♦ 4♣ 4♦ K♠ +8 4♥ 3♠ 2♥");
}

#[test]
fn hints_say_what_a_move_is_for() {
    let variant = Variant::Klondike(Draw::One);
    let klondike = TestPlayer::new(&level(variant), &opening(dealt(variant, 1))).follow_hints();
    insta::assert_snapshot!([&sit_at(1).follow_hints()[..10], &klondike[..10]].concat().join("\n"));
}
