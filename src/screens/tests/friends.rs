//! Profiles, what waits, and the question of a name.

use super::*;
use crate::{
    cabinet::{LeaderboardId, Measure},
    friends::{Chase, Contact, Contest, Dare, Feats, Note, Rivalry, Showcase, Subject},
    leaderboards::{Medal, Month, RankedBest},
    players::{Award, PlayerId, Tally},
    presence::Crowd,
    referee::{GameId, Ghost},
};

fn contact(name: &str) -> Contact {
    Contact { id: PlayerId(name.bytes().map(u64::from).sum()), name: name.parse().unwrap() }
}

fn dare(level: &str, measure: Measure, result: u32) -> Dare {
    Dare {
        id: GameId(7),
        from: contact("otter"),
        to: contact("mika"),
        level: LevelId(level.into()),
        measure,
        result,
        sent_at: Timestamp::UNIX_EPOCH,
    }
}

fn showcase() -> Showcase {
    let best = |board: &str, result, rank| RankedBest {
        board: catalogue::leaderboard(board).unwrap(),
        result,
        rank,
        game: GameId(1),
    };
    let award =
        |badge: &str| Award { badge: badge.into(), game: GameId(1), at: Timestamp::UNIX_EPOCH };
    let player = contact("otter");
    let board = LeaderboardId("expert".into());
    let feats = Feats {
        overall: Tally { games: 120, wins: 48, ..Tally::default() },
        daily_streak: 4,
        standings: vec![best("expert", 88_100, 2), best("snake", 61, 14), best("four", 1210, 5)],
        awards: ["minesweeper.first", "of a later version", "minesweeper.sub100"].map(award).into(),
        medals: vec![Medal {
            month: Month(2020 * 12),
            board,
            place: 2,
            player: player.id,
            game: GameId(1),
        }],
    };
    Showcase {
        player,
        feats: Some(feats),
        rivalry: Rivalry { wins: 3, losses: 1, draws: 1 },
        is_followed: true,
        follows_viewer: true,
        is_blocked: false,
    }
}

/// A visitor with friends, here and away, who has arrived to a dare and two notes.
fn well_connected() -> Bench {
    let mut bench = Bench::new();
    let cx = &mut bench.cx;
    let contest = Contest {
        level: LevelId("snake".into()),
        measure: Measure::Score,
        yours: 40,
        theirs: Some(61),
    };
    let note =
        |id, subject| Note { id, from: contact("heron"), at: Timestamp::UNIX_EPOCH, subject };
    cx.mailbox.notes =
        vec![note(1, Subject::RecordLost(contest)), note(2, Subject::Invitation("ABCDE".into()))];
    cx.mailbox.dares = vec![dare("expert", Measure::Time, 88_100)];
    cx.mailbox.circle.following = ["heron", "otter"].map(contact).into();
    cx.mailbox.circle.blocked = vec![contact("pest")];
    cx.away.arrived_to = cx.waiting().iter().map(|waiting| waiting.id()).collect();
    let others = ["newt", "pest", "otter", "mika"].map(|name| (contact(name).name, None)).into();
    cx.crowd = Arc::new(Crowd { others, ..Crowd::default() });
    cx.online = 4;
    bench
}

/// The effects of one key, which are not carried out.
fn asked_by(bench: &mut Bench, key: char) -> Vec<Effect> {
    bench.screens.event(Event::Key(Key::Char(key)), &mut bench.cx);
    std::mem::take(&mut bench.cx.effects)
}

#[test]
fn the_pages_about_others() {
    let mut bench = well_connected();
    insta::assert_snapshot!("away", bench.picture());
    insta::assert_snapshot!("people", bench.keys("3").picture());
    insta::assert_snapshot!("find", bench.keys("nhe").picture());
    bench.screens.open(Box::new(ShowcaseScreen::new(showcase())));
    insta::assert_snapshot!("profile", bench.picture());
}

#[test]
fn one_key_goes_round_all_that_waits_the_most_pressing_first() {
    let mut bench = well_connected();
    assert!(matches!(&asked_by(&mut bench, 'm')[..], [_, Effect::Join(code)] if code == "ABCDE"));
    assert!(matches!(asked_by(&mut bench, 'm')[..], [Effect::Answer(GameId(7))]));
    assert!(bench.picture().contains("While you were away"));
    bench.keys("4");
    assert!(
        matches!(&asked_by(&mut bench, 'm')[..], [_, Effect::Start(level)] if level.id.0 == "snake")
    );
    bench.cx.mailbox.notes.clear();
    let lobby = bench.keys("1").picture();
    assert!(
        !lobby.contains("While you were away") && lobby.contains("m otter dares you"),
        "{lobby}"
    );
}

#[test]
fn the_selection_stays_with_its_player_when_another_arrives() {
    let mut bench = well_connected();
    bench.keys("3j").picture();
    let mut crowd = Crowd::clone(&bench.cx.crowd);
    crowd.others.insert(0, (contact("heron").name, None));
    bench.cx.crowd = Arc::new(crowd);
    assert!(
        matches!(&asked_by(&mut bench, 'i')[..], [Effect::InviteToParty(name)] if name.as_str() == "newt")
    );
}

#[test]
fn a_ghost_keeps_the_pace_of_the_run_and_the_result_names_the_winner() {
    let mut run = Bench::at_board();
    run.keys(WINNING_KEYS);
    let Some(Showing::Own(play, _)) = run.screens.showing() else { panic!() };
    let level = play.level.for_dares();
    let time = play.clock.read(run.cx.now).as_millis() as u32;
    for (target, verdict) in
        [(time + 1, "You beat otter's"), (time, "You matched"), (time - 1, "stands")]
    {
        let ghost = Ghost::of(&level, play.log()).unwrap();
        let opening = [play.log()[0].what.clone()];
        let answer =
            Play::answering(GameId(7), level.clone(), &opening, ghost.luck.clone()).unwrap();
        let chase = Chase { dare: dare("beginner", Measure::Time, target), ghost };
        let mut bench = Bench::new();
        bench
            .screens
            .open(Box::new(GameScreen::new(answer, Lease::Held(0)).answering(Some(chase.into()))));
        let figure = |text: &str, who: &str| {
            let line = text.lines().find(|line| line.contains(who) && line.ends_with('%')).unwrap();
            line.rsplit(' ').next().unwrap().to_owned()
        };
        let (first, last) = WINNING_KEYS.split_at(WINNING_KEYS.len() - 1);
        for key in first.chars() {
            let text = bench.keys(&key.to_string()).draw(Theme::ASCII, 80, 24);
            assert_eq!(figure(&text, "otter"), figure(&text, "you"), "{text}");
        }
        assert!(bench.keys(last).picture().contains(verdict));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]
    #[test]
    fn any_input_among_friends_draws_at_any_size(
        has_profile_open in any::<bool>(),
        steps in prop::collection::vec((
            prop::sample::select("\r\x1bjjkhll 1223mxnvfbste".chars().collect::<Vec<_>>()),
            prop_oneof![Just((80, 24)), Just((40, 20)), (0..200u16, 0..60u16), (20..30u16, 8..14u16)],
            0..Theme::ALL.len(),
        ), 0..40),
    ) {
        let mut bench = well_connected();
        if has_profile_open {
            bench.screens.open(Box::new(ShowcaseScreen::new(showcase())));
        }
        for (key, (width, height), theme) in steps {
            let text = bench.keys(&key.to_string()).draw(Theme::ALL[theme], width, height);
            prop_assert!(text.lines().count() <= height.into());
            prop_assert!(!text.contains("pest"));
        }
    }
}

#[test]
fn typing_exit_clears_nothing_and_invites_nobody() {
    let mut bench = well_connected();
    bench.keys("3").picture();
    for key in "exit".chars() {
        assert!(asked_by(&mut bench, key).is_empty());
    }
}
