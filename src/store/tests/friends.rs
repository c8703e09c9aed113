//! What is kept between players, on every kind of store.

use super::*;
use crate::{
    friends::{Attempt, CircleChange, Mailbox, Rivalry, Subject},
    leaderboards::{Medal, Month},
    matches::{MatchEntrance, Opponent, PlayedBy, Proposal},
    players::{Name, PlayerId},
    store::operations::{RecordKey, Txn, medals},
    ui::settings::{Choice, INVITATIONS, PROFILE},
};

on_both! {
    a_friends_board_ranks_the_followed_among_themselves,
    a_newcomer_is_listed_on_a_daily_and_takes_no_rank,
    those_who_are_passed_hear_of_it_once,
    a_dare_has_one_answer_and_counts_between_the_two,
    a_rooms_matches_count_once_and_only_between_opponents,
    only_the_latest_rivals_are_kept_on_both_sides,
    a_block_ends_what_waits_and_refuses_what_comes,
    settings_keep_a_profile_and_invitations_from_strangers,
    invitations_dares_and_follows_have_limits,
    a_merge_brings_everything_along,
    a_deleted_account_leaves_nothing_with_anybody,
    what_an_earlier_release_merged_or_deleted_is_settled_at_a_start,
    badges_go_to_unaided_games_and_follow_the_results,
    a_months_first_three_get_medals_before_the_next_displaces_them,
}

async fn named<const N: usize>(store: &Store, names: [&str; N]) -> [Player; N] {
    let mut players = Vec::new();
    for name in names {
        players.push(store.rename(&keyed(name), name.parse().unwrap()).await.unwrap());
    }
    players.try_into().unwrap()
}

async fn change_circle(store: &Store, own: &Player, change: CircleChange, other: &Player) {
    store.change_circle(own, other.name.clone(), change).await.unwrap();
}

async fn finish(store: &Store, player: &Player, game: Finished) -> GameId {
    let id = game.id;
    store.finish(player, game, log(3)).await.unwrap();
    id
}

async fn mailbox(store: &Store, player: &Player) -> Mailbox {
    store.mailbox(player).await.unwrap()
}

async fn sentences(store: &Store, player: &Player) -> Vec<String> {
    mailbox(store, player).await.notes.iter().map(|note| note.sentence()).collect()
}

async fn rivalry(store: &Store, own: &Player, other: &Player) -> Rivalry {
    store.showcase(own, Some(other.name.clone())).await.unwrap().rivalry
}

async fn dare(store: &Store, from: &Player, to: &Player, millis: u64) -> Result<GameId> {
    let game = finish(store, from, win(millis)).await;
    Ok(store.send_dare(from, to.name.clone(), Some(game)).await?.id)
}

fn answer(dare: GameId, millis: u64) -> Finished {
    let marks = Marks { practice: true, ..Marks::default() };
    Finished { id: dare, level: expert().for_dares(), leaderboards: vec![], marks, ..win(millis) }
}

async fn challenge(store: &Store, from: &Player, to: &Player) -> Result<()> {
    let opponent = Opponent::Named(to.name.clone());
    let proposal = Proposal { level: LevelId("four".into()), opponent, clock: None, seat: None };
    let entrance = MatchEntrance::New(proposal);
    Matches::new(store.clone()).enter(from, entrance, PlayedBy::Person).await.map(drop)
}

async fn open_matches(store: &Store, player: &Player) -> usize {
    Matches::new(store.clone()).list(player, MatchExtent::Open).await.unwrap().len()
}

async fn set(store: &Store, player: &Player, choice: Choice, value: &str) {
    let mut settings = player.settings.clone();
    settings.set(choice, value);
    store.keep_settings(player, settings).await.unwrap();
}

/// The tag `F` has what is kept between players, and `l` the logs.
async fn keys_under(store: &Store, tag: u8) -> Vec<RecordKey> {
    let list = move |txn: &mut Txn| {
        txn.keys(RecordKey(vec![tag]).family(), operations::Order::Rising, usize::MAX)
    };
    store.read(Queue::Any, list).await.unwrap()
}

fn refusal<T: std::fmt::Debug>(result: Result<T>) -> String {
    result.unwrap_err().to_string()
}

fn ranks(page: &Page) -> Vec<String> {
    page.rows.iter().map(|row| format!("{} {}", row.rank_text(), row.shown_name())).collect()
}

async fn a_friends_board_ranks_the_followed_among_themselves(store: Store) {
    let [ann, bob, cy, di] = named(&store, ["ann", "bob", "cy", "di"]).await;
    for (player, millis) in [(&ann, 400), (&bob, 300), (&cy, 200), (&di, 100)] {
        finish(&store, player, win(millis)).await;
    }
    change_circle(&store, &ann, CircleChange::Follow, &bob).await;
    change_circle(&store, &ann, CircleChange::Follow, &di).await;
    change_circle(&store, &cy, CircleChange::Follow, &ann).await;
    let all = Ladder::records(&catalogue::leaderboard("expert").unwrap());
    let friends = Ladder { scope: Scope::Friends, ..all };
    let top = |limit| store.scores(friends.clone(), limit, Some(ann.id));
    assert_eq!(ranks(&top(10).await.unwrap()), ["1 di", "2 bob", "3 ann"]);
    let short = top(1).await.unwrap();
    assert_eq!(ranks(&short), ["1 di"]);
    assert_eq!(short.own.unwrap().rank, Some(3));

    change_circle(&store, &ann, CircleChange::Unfollow, &di).await;
    assert_eq!(ranks(&top(10).await.unwrap()), ["1 bob", "2 ann"]);
    assert_eq!(
        refusal(store.change_circle(&ann, ann.name.clone(), CircleChange::Follow).await),
        "that is you"
    );
}

async fn a_newcomer_is_listed_on_a_daily_and_takes_no_rank(store: Store) {
    let [old, new, lost] = named(&store, ["old", "fresh", "lost"]).await;
    let today = catalogue::today();
    let level = catalogue::level(&Daily { series: "daily", day: today }.id()).unwrap();
    let board = &level.leaderboards[0];
    let daily = |millis| Finished {
        level: level.id.clone(),
        leaderboards: vec![board.id.clone()],
        ..win(millis)
    };
    let long_ago = Timestamp::now() - SignedDuration::from_hours(48);
    finish(&store, &old, Finished { ended_at: long_ago, ..win(900) }).await;
    finish(&store, &old, daily(500)).await;
    let first_try = finish(&store, &new, daily(100)).await;
    let summary = Summary::new(Status::Over(Outcome::Lost), Duration::ZERO, 1);
    finish(&store, &lost, Finished { summary, ..daily(1) }).await;

    let page = store.scores(Ladder::records(board), 10, Some(new.id)).await.unwrap();
    assert_eq!(ranks(&page), ["1 old", "new fresh"]);
    let full = store.scores(Ladder::records(board), 1, Some(new.id)).await.unwrap();
    assert_eq!(full.own, page.rows.get(1).cloned());

    for _ in 0..=RECENT_REPLAYS {
        finish(&store, &new, win(1000)).await;
    }
    assert!(store.recording(first_try).await.unwrap().unwrap().has_log);

    let [quick] = named(&store, ["quick"]).await;
    change_circle(&store, &new, CircleChange::Follow, &quick).await;
    finish(&store, &quick, daily(50)).await;
    assert!(sentences(&store, &new).await[0].starts_with("quick passed you at Daily"));

    change_circle(&store, &old, CircleChange::Follow, &new).await;
    change_circle(&store, &old, CircleChange::Follow, &lost).await;
    let day = store.friends_day(&old, today).await.unwrap();
    let attempts: Vec<Attempt> = day.iter().map(|results| results.attempts[0]).collect();
    assert_eq!(attempts, [Attempt::Won(Some(100)), Attempt::Lost]);
}

async fn those_who_are_passed_hear_of_it_once(store: Store) {
    let [ann, fan, stranger, top] = named(&store, ["ann", "fan", "stranger", "top"]).await;
    for (player, millis) in [(&fan, 50_000), (&stranger, 50_000), (&top, 10_000), (&ann, 60_000)] {
        finish(&store, player, win(millis)).await;
    }
    assert_eq!(
        sentences(&store, &fan).await,
        ["top took your record at Expert: 10.000 to your 50.000."]
    );
    let ids = mailbox(&store, &fan).await.notes.iter().map(|note| note.id).collect();
    store.dismiss_notes(&fan, ids).await.unwrap();
    let mut alerts = store.alerts();
    change_circle(&store, &fan, CircleChange::Follow, &ann).await;
    assert_eq!(alerts.try_recv(), Ok(fan.id));

    let paused = Marks { paused: true, ..Marks::default() };
    finish(&store, &ann, Finished { marks: paused, ..win(1000) }).await;
    let passing = win(40_000);
    finish(&store, &ann, passing.clone()).await;
    finish(&store, &ann, passing).await;
    finish(&store, &ann, win(30_000)).await;
    assert_eq!(sentences(&store, &fan).await, ["ann passed you at Expert: 40.000 to your 50.000."]);
    assert_eq!(alerts.try_recv(), Ok(fan.id));
    assert!(alerts.try_recv().is_err());
    assert_eq!(sentences(&store, &stranger).await, [""; 0]);

    finish(&store, &ann, win(9_000)).await;
    assert_eq!(
        sentences(&store, &top).await,
        ["ann took your record at Expert: 9.000 to your 10.000."]
    );
}

async fn a_dare_has_one_answer_and_counts_between_the_two(store: Store) {
    let [ann, bob] = named(&store, ["ann", "bob"]).await;
    assert!(refusal(store.send_dare(&ann, bob.name.clone(), None).await).contains("needs a win"));
    let first = dare(&store, &ann, &bob, 5000).await.unwrap();
    assert_eq!(store.send_dare(&ann, bob.name.clone(), None).await.unwrap().id, first);
    let second = dare(&store, &ann, &bob, 4000).await.unwrap();
    let third = dare(&store, &ann, &bob, 3000).await.unwrap();
    assert_eq!(mailbox(&store, &ann).await.sent_dares, mailbox(&store, &bob).await.dares);
    assert_eq!(store.dare(&bob, first).await.unwrap().unwrap().1, log(3));
    assert!(store.dare(&ann, first).await.unwrap().is_none());

    let better = answer(first, 4500);
    finish(&store, &bob, better.clone()).await;
    finish(&store, &bob, better).await;
    let marks = Marks { hinted: true, practice: true, ..Marks::default() };
    finish(&store, &bob, Finished { marks, ..answer(second, 1) }).await;
    store.decline_dare(&bob, third).await.unwrap();

    assert_eq!(
        sentences(&store, &ann).await,
        [
            "bob tried your run at Expert: your 4.000 stands.",
            "bob beat your run at Expert: 4.500 to your 5.000."
        ]
    );
    assert_eq!(rivalry(&store, &bob, &ann).await, Rivalry { wins: 1, losses: 1, draws: 0 });
    assert_eq!(mailbox(&store, &bob).await.dares, []);
    assert_eq!(times(&store, Period::All, Category::All).await, [3000]);
    // Those of the five games, and no copy.
    assert_eq!(keys_under(&store, b'l').await.len(), 5);
}

async fn a_rooms_matches_count_once_and_only_between_opponents(store: Store) {
    let players = named(&store, ["ann", "bob", "cy", "di"]).await;
    let sides = [(1, Outcome::Won), (2, Outcome::Drawn), (1, Outcome::Lost), (2, Outcome::Drawn)];
    let result = |(player, (board, outcome)): (&Player, (u64, Outcome))| {
        let summary = Summary::new(Status::Over(outcome), Duration::ZERO, 7);
        let id = result_id(GameId(board), player.id);
        (player.clone(), Finished { id, summary, leaderboards: vec![], ..win(1) }, log(3).into())
    };
    let games = players.iter().zip(sides).map(result).collect();
    let results = Arc::new(RoomResults { code: "ABCDE".into(), board: None, games, places: None });
    for _ in 0..2 {
        store.finish_room(results.clone()).await.unwrap();
    }
    let [ann, bob, cy, di] = &players;
    assert_eq!(rivalry(&store, ann, cy).await, Rivalry { wins: 1, losses: 0, draws: 0 });
    assert_eq!(rivalry(&store, di, bob).await, Rivalry { wins: 0, losses: 0, draws: 1 });
    assert!(rivalry(&store, ann, bob).await.is_empty());
}

async fn only_the_latest_rivals_are_kept_on_both_sides(store: Store) {
    let [ann, first] = named(&store, ["ann", "first"]).await;
    let [own, oldest] = [ann.id, first.id];
    let meet = move |txn: &mut Txn, other, second| {
        let at = Timestamp::from_second(second).unwrap();
        operations::friends::rivalries::count_games(
            txn,
            &[(own, other, std::cmp::Ordering::Less)],
            at,
        )
    };
    let many = move |txn: &mut Txn| {
        meet(txn, oldest, 0)?;
        (1..200).try_for_each(|number| meet(txn, PlayerId(number as u64), number))
    };
    store.write(Queue::Any, many).await.unwrap();
    assert_eq!(rivalry(&store, &first, &ann).await.wins, 1);
    store.write(Queue::Any, move |txn| meet(txn, PlayerId(200), 200)).await.unwrap();
    assert!(rivalry(&store, &first, &ann).await.is_empty());
    assert_eq!(keys_under(&store, b'F').await.len(), 400);
}

async fn a_block_ends_what_waits_and_refuses_what_comes(store: Store) {
    let [ann, pest] = named(&store, ["ann", "pest"]).await;
    finish(&store, &ann, win(9000)).await;
    change_circle(&store, &pest, CircleChange::Follow, &ann).await;
    change_circle(&store, &ann, CircleChange::Follow, &pest).await;
    dare(&store, &pest, &ann, 5000).await.unwrap();
    store.invite(&pest, ann.name.clone(), "ABCDE".into()).await.unwrap();
    challenge(&store, &pest, &ann).await.unwrap();
    assert_eq!(sentences(&store, &ann).await.len(), 2);

    change_circle(&store, &ann, CircleChange::Block, &pest).await;
    finish(&store, &ann, win(4000)).await;
    let unwelcome = "ann is not taking invitations or challenges";
    assert_eq!(refusal(dare(&store, &pest, &ann, 3000).await), unwelcome);
    assert_eq!(refusal(store.invite(&pest, ann.name.clone(), "ABCDE".into()).await), unwelcome);
    assert_eq!(refusal(challenge(&store, &pest, &ann).await), unwelcome);
    assert!(store.change_circle(&pest, ann.name.clone(), CircleChange::Follow).await.is_err());
    assert!(store.showcase(&pest, Some(ann.name.clone())).await.unwrap().feats.is_none());
    assert_eq!(open_matches(&store, &ann).await, 0);
    for player in [&ann, &pest] {
        let Mailbox { circle, notes, dares, sent_dares } = mailbox(&store, player).await;
        assert!(circle.following.is_empty() && notes.is_empty());
        assert!(dares.is_empty() && sent_dares.is_empty());
    }

    change_circle(&store, &ann, CircleChange::Unblock, &pest).await;
    challenge(&store, &pest, &ann).await.unwrap();
}

async fn settings_keep_a_profile_and_invitations_from_strangers(store: Store) {
    let [ann, friend, stranger] = named(&store, ["ann", "friend", "stranger"]).await;
    change_circle(&store, &ann, CircleChange::Follow, &friend).await;
    change_circle(&store, &friend, CircleChange::Follow, &ann).await;
    change_circle(&store, &stranger, CircleChange::Follow, &ann).await;
    for (value, admitted) in
        [("anybody", [true; 2]), ("friends", [true, false]), ("nobody", [false; 2])]
    {
        for (viewer, is_admitted) in [&friend, &stranger].into_iter().zip(admitted) {
            set(&store, &ann, PROFILE, value).await;
            let shown = store.showcase(viewer, Some(ann.name.clone())).await.unwrap();
            assert_eq!(shown.feats.is_some(), is_admitted);
            let day = store.friends_day(viewer, catalogue::today()).await.unwrap();
            assert_eq!(day.len(), usize::from(is_admitted));
            assert!(store.showcase(&ann, None).await.unwrap().feats.is_some());

            set(&store, &ann, INVITATIONS, value).await;
            assert_eq!(challenge(&store, viewer, &ann).await.is_ok(), is_admitted);
        }
    }
}

async fn invitations_dares_and_follows_have_limits(store: Store) {
    let [ann, bob] = named(&store, ["ann", "bob"]).await;
    let invite = |to: &Name, number: usize| store.invite(&ann, to.clone(), format!("C{number}"));
    let mut last_dare = GameId(0);
    for millis in 1..=5 {
        last_dare = dare(&store, &ann, &bob, millis).await.unwrap();
    }
    assert!(refusal(dare(&store, &ann, &bob, 6).await).contains("yet to answer 5 dares"));
    for number in 0..15 {
        invite(&bob.name, number).await.unwrap();
    }
    assert!(refusal(invite(&bob.name, 99).await).contains("has had 20"));
    assert!(refusal(challenge(&store, &ann, &bob).await).contains("has had 20"));
    let notes = mailbox(&store, &bob).await.notes;
    let subjects: Vec<Subject> = notes.into_iter().map(|note| note.subject).collect();
    assert_eq!(subjects, [Subject::Invitation("C14".into())]);
    finish(&store, &bob, answer(last_dare, 9)).await;

    for number in 0..100 {
        let other = store.arrive(&keyed(&format!("key{number}"))).await.unwrap();
        invite(&other.name, 0).await.unwrap();
        change_circle(&store, &ann, CircleChange::Follow, &other).await;
        store.invite(&other, bob.name.clone(), "ABCDE".into()).await.unwrap();
    }
    assert!(refusal(invite(&bob.name, 0).await).contains("sent 100"));
    let one_more = store.change_circle(&ann, bob.name.clone(), CircleChange::Follow).await;
    assert!(refusal(one_more).contains("follow 100"));
    assert_eq!(mailbox(&store, &bob).await.notes.len(), 30);
}

/// Gives `old` one of everything, with `friend`, `fan` and `pest`.
async fn well_connected(store: &Store) -> [Player; 5] {
    let [old, new, friend, fan, pest] =
        named(store, ["old", "heir", "friend", "fan", "pest"]).await;
    change_circle(store, &old, CircleChange::Follow, &friend).await;
    change_circle(store, &old, CircleChange::Follow, &new).await;
    change_circle(store, &fan, CircleChange::Follow, &old).await;
    change_circle(store, &pest, CircleChange::Follow, &new).await;
    change_circle(store, &old, CircleChange::Block, &pest).await;
    let answered = dare(store, &old, &friend, 5000).await.unwrap();
    finish(store, &friend, answer(answered, 6000)).await;
    dare(store, &friend, &old, 7000).await.unwrap();
    dare(store, &old, &fan, 8000).await.unwrap();
    [old, new, friend, fan, pest]
}

async fn assert_inherited(store: &Store, [_, new, friend, fan, pest]: &[Player; 5]) {
    let ids = |contacts: &[crate::friends::Contact]| -> Vec<PlayerId> {
        contacts.iter().map(|contact| contact.id).collect()
    };
    let own = mailbox(store, new).await;
    assert_eq!(ids(&own.circle.following), [friend.id]);
    assert_eq!(ids(&own.circle.blocked), [pest.id]);
    assert_eq!(own.notes.len(), 1);
    assert_eq!(store.dare(new, own.dares[0].id).await.unwrap().unwrap().1, log(3));
    let fans = mailbox(store, fan).await;
    assert_eq!(ids(&fans.circle.following), [new.id]);
    assert_eq!(fans.dares[0].from.id, new.id);
    assert_eq!(mailbox(store, pest).await.circle.following, []);
    assert_eq!(rivalry(store, friend, new).await, Rivalry { wins: 0, losses: 1, draws: 0 });
    assert!(!store.showcase(new, None).await.unwrap().feats.unwrap().awards.is_empty());
}

async fn assert_no_trace(store: &Store, gone: PlayerId) {
    let id = gone.0.to_be_bytes();
    let keys = keys_under(store, b'F').await;
    assert!(keys.iter().all(|key| !key.0.windows(8).any(|bytes| bytes == id)), "{keys:?}");
}

async fn a_merge_brings_everything_along(store: Store) {
    let players = well_connected(&store).await;
    store.merge(players[0].id, &players[1]).await.unwrap();
    assert_inherited(&store, &players).await;
    assert_no_trace(&store, players[0].id).await;
}

async fn a_deleted_account_leaves_nothing_with_anybody(store: Store) {
    let [old, _, friend, fan, _] = well_connected(&store).await;
    store.invite(&old, fan.name.clone(), "ABCDE".into()).await.unwrap();
    store.delete(&old).await.unwrap();
    assert_no_trace(&store, old.id).await;
    assert_eq!(mailbox(&store, &fan).await, Mailbox::default());
    assert_eq!(mailbox(&store, &friend).await, Mailbox::default());
    // The friend's own two games.
    assert_eq!(keys_under(&store, b'l').await.len(), 2);
}

async fn what_an_earlier_release_merged_or_deleted_is_settled_at_a_start(store: Store) {
    let players = well_connected(&store).await;
    let [gone] = named(&store, ["gone"]).await;
    change_circle(&store, &players[1], CircleChange::Follow, &gone).await;
    let [old, new, gone] = [players[0].id, players[1].id, gone.id];
    let depart = move |txn: &mut Txn| {
        operations::tests::depart_unaware(txn, old, Some(new));
        operations::tests::depart_unaware(txn, gone, None);
        Ok(())
    };
    store.write(Queue::Any, depart).await.unwrap();
    store.catch_up().await.unwrap();
    assert_inherited(&store, &players).await;
    assert_no_trace(&store, old).await;
    assert_no_trace(&store, gone).await;
}

async fn badges_go_to_unaided_games_and_follow_the_results(store: Store) {
    let [ann] = named(&store, ["ann"]).await;
    let held = async || -> Vec<String> {
        let feats = store.showcase(&ann, None).await.unwrap().feats.unwrap();
        feats.awards.into_iter().map(|award| award.badge.replace("minesweeper.", "")).collect()
    };
    let none = Marks::default();
    for marks in [
        Marks { hinted: true, ..none },
        Marks { practice: true, ..none },
        Marks { machine: true, ..none },
    ] {
        finish(&store, &ann, Finished { marks, level: LevelId("expert-ng".into()), ..win(1) })
            .await;
    }
    assert_eq!(held().await, [""; 0]);
    let first = finish(&store, &ann, win(100_000)).await;
    let quick = finish(&store, &ann, win(99_999)).await;
    assert_eq!(held().await, ["first", "expert", "sub100"]);
    let games: Vec<GameId> =
        profile(&store, &ann).await.awards.iter().map(|award| award.game).collect();
    assert_eq!(games, [first, first, quick]);

    // As for somebody who played before there were badges.
    let own = ann.id;
    let forget = move |txn: &mut Txn| operations::tests::forget_social(txn, own);
    store.write(Queue::Any, forget).await.unwrap();
    assert_eq!(held().await, ["first", "expert", "sub100"]);

    store.remove_game(quick).await.unwrap();
    assert_eq!(held().await, ["first", "expert"]);
}

async fn a_months_first_three_get_medals_before_the_next_displaces_them(store: Store) {
    let players = named(&store, ["ann", "bob", "cy", "di", "ed"]).await;
    let [ann, bob, cy, _, ed] = &players;
    let now = Timestamp::now();
    let day = jiff::tz::Offset::UTC.to_datetime(now).day();
    let last_month = now - SignedDuration::from_hours(24 * i64::from(day));
    let mut games = Vec::new();
    for (player, millis) in players.iter().zip([100, 200, 300, 400]) {
        games.push(finish(&store, player, Finished { ended_at: last_month, ..win(millis) }).await);
    }
    store.write(Queue::Any, move |txn| medals::begin_medals(txn, last_month)).await.unwrap();

    finish(&store, ann, win(900)).await;
    let shown = async || ranks(&page(&store, Period::All, Category::Unbroken, ann).await);
    assert_eq!(shown().await, ["1 ann ★1", "2 bob ★2", "3 cy ★3", "4 di"]);
    assert_eq!(times(&store, Period::Month, Category::Unbroken).await, [900]);
    let medals = store.showcase(ann, None).await.unwrap().feats.unwrap().medals;
    let month = Month::of(now).previous();
    let board = LeaderboardId("expert".into());
    assert_eq!(medals, [Medal { month, board, place: 1, player: ann.id, game: games[0] }]);

    // A clock that is a month behind opens that month again.
    let long_ago = last_month - SignedDuration::from_hours(24);
    store.write(Queue::Any, move |txn| medals::award_medals(txn, long_ago)).await.unwrap();
    store.award_medals().await.unwrap();
    assert_eq!(shown().await, ["1 ann ★1", "2 bob ★2", "3 cy ★3", "4 di"]);

    store.merge(bob.id, ed).await.unwrap();
    store.delete(cy).await.unwrap();
    store.remove_game(games[0]).await.unwrap();
    assert_eq!(shown().await, ["1 ed ★2", "2 di", "3 ann"]);
}
