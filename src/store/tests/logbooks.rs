//! A player's best and latest wins, their replays, and searches of their history.

use super::*;
use crate::{
    cabinet::Actor,
    leaderboards::PersonalRecords,
    players::{Among, HistoryFilter, Logbook},
    referee::Play,
    store::{
        job::Queue,
        operations::{Order, RecordKey, Txn},
    },
};

on_both! {
    restarts_only_count_and_neither_they_nor_losses_cost_a_win_its_replay,
    a_replay_goes_once_it_is_neither_recent_nor_ranked_nor_in_the_top_ten,
    records_have_the_ten_quickest_and_averages_without_their_ends,
    each_speciality_ranks_its_own_best,
    wins_that_were_stored_before_join_the_records_and_the_specialities,
    a_search_finds_old_games_behind_many_others,
}

fn ended(outcome: Outcome) -> Finished {
    let game = win(5);
    Finished { summary: Summary { outcome, ..game.summary.clone() }, ..game }
}

fn with_figures(mut game: Finished, figures: &[(&str, f64)]) -> Finished {
    game.summary.figures.extend(figures.iter().map(|&(name, value)| (name.into(), value)));
    game
}

async fn finish_all(store: &Store, player: &Player, games: impl IntoIterator<Item = Finished>) {
    let queued: Vec<_> = games.into_iter().map(|game| store.finish(player, game, log(2))).collect();
    for finished in queued {
        finished.await.unwrap();
    }
}

async fn has_replay(store: &Store, game: &Finished) -> bool {
    store.recording(game.id).await.unwrap().unwrap().has_log
}

async fn records(store: &Store, player: &Player, level: &LevelId) -> PersonalRecords {
    store.records(player, catalogue::level(level).unwrap()).await.unwrap()
}

async fn ranked(store: &Store, board: &str) -> Vec<GameId> {
    let ladder = Ladder::records(&catalogue::leaderboard(board).unwrap());
    store.scores(ladder, 10, None).await.unwrap().rows.iter().map(|row| row.game.id).collect()
}

async fn restarts_only_count_and_neither_they_nor_losses_cost_a_win_its_replay(store: Store) {
    let player = keyed("a");
    let hinted = Finished { marks: Marks { hinted: true, ..Marks::default() }, ..win(900) };
    let loss = ended(Outcome::Lost);
    let restart = || with_figures(ended(Outcome::Abandoned), &[(Finished::RESTART, 1.0)]);
    let repeated = restart();
    finish_all(&store, &player, [hinted.clone(), loss.clone(), repeated.clone(), repeated]).await;
    finish_all(&store, &player, (0..51).map(|_| restart())).await;
    assert_eq!(store.history(&player, None, 100).await.unwrap().len(), 2);
    assert_eq!(profile(&store, &player).await.overall.games, 54);
    assert!(has_replay(&store, &loss).await);

    finish_all(&store, &player, (0..RECENT_REPLAYS).map(|_| ended(Outcome::Lost))).await;
    assert_eq!([has_replay(&store, &hinted).await, has_replay(&store, &loss).await], [true, false]);

    let heir = store.merge(player.id, &keyed("b")).await.unwrap();
    assert_eq!(profile(&store, &heir).await.overall.games, 104);
    store.delete(&heir).await.unwrap();
    let games = |txn: &mut Txn| txn.keys(RecordKey(b"g".into()).family(), Order::Rising, 1);
    assert_eq!(store.read(Queue::Any, games).await, Ok(Vec::new()));
}

async fn a_replay_goes_once_it_is_neither_recent_nor_ranked_nor_in_the_top_ten(store: Store) {
    let player = keyed("a");
    let count = (Logbook::TOP + 1 + Logbook::LATEST_WINS) as u64;
    let wins: Vec<Finished> = (0..count).map(|index| win(100 + index)).collect();
    finish_all(&store, &player, wins.clone()).await;
    for (index, is_kept) in [(0, true), (9, true), (10, false), (11, true)] {
        assert_eq!(has_replay(&store, &wins[index]).await, is_kept, "{index}");
    }
    finish_all(&store, &player, [win(1)]).await;
    assert!(!has_replay(&store, &wins[9]).await);
}

async fn records_have_the_ten_quickest_and_averages_without_their_ends(store: Store) {
    let player = keyed("a");
    let paused = Finished { marks: Marks { paused: true, ..Marks::default() }, ..win(1) };
    let times = [10, 20, 30, 40, 900, 60, 70, 80, 90, 100, 110, 120, 500];
    finish_all(&store, &player, [paused].into_iter().chain(times.map(win))).await;
    let records = records(&store, &player, &expert()).await;
    let top: Vec<_> = records.top.iter().filter_map(Finished::result).collect();
    assert_eq!(top, [10, 20, 30, 40, 60, 70, 80, 90, 100, 110]);
    let averages = records.averages.map(|own| (own.of, own.latest, own.best));
    assert_eq!(averages, [(5, Some(110), Some(30)), (12, Some(120), Some(72))]);
}

async fn each_speciality_ranks_its_own_best(store: Store) {
    let player = keyed("a");
    let styled = |time, flags, pace, efficiency| {
        with_figures(
            win(time),
            &[("flags", flags), ("bbbv_per_second", pace), ("efficiency", efficiency)],
        )
    };
    let wins = [
        styled(50, 9.0, 2.0, 0.7),
        styled(60, 0.0, 1.0, 0.8),
        styled(70, 9.0, 3.0, 0.9),
        styled(80, 9.0, 1.0, 1.2),
    ];
    finish_all(&store, &player, wins.clone()).await;
    for (board, win) in ["expert", "Expert NF", "expert 3BV/s", "expert-eff"].into_iter().zip(&wins)
    {
        assert_eq!(ranked(&store, board).await, [win.id], "{board}");
    }
    let bests = records(&store, &player, &expert()).await.specialities;
    let shown: Vec<String> = bests.iter().map(|best| best.board.show(best.result)).collect();
    assert_eq!(shown, ["0.060", "3.00", "120%"]);
}

/// The win's logbook and specialities are removed, to leave it as the first release stored it.
async fn wins_that_were_stored_before_join_the_records_and_the_specialities(store: Store) {
    let player = keyed("a");
    let race = catalogue::level(&LevelId("race beginner".into())).unwrap();
    let opening = (race.deal)([3; 32]).unwrap();
    let level = catalogue::level(&LevelId("beginner".into())).unwrap();
    let mut play = Play::given(level.clone(), &opening.moves, None, Marks::default()).unwrap();
    let mut now = std::time::Instant::now();
    for what in opening.solution {
        now += Duration::from_secs(1);
        play.play(Actor::PLAYER, what, now).unwrap();
    }
    let mut game = play.finish(now, 0);
    game.summary.figures.remove("flags");
    store.finish(&player, game.clone(), play.log().to_vec()).await.unwrap();
    let id = player.id;
    store.write(Queue::Any, move |txn| operations::tests::forget_social(txn, id)).await.unwrap();
    assert_eq!(ranked(&store, "beginner-nf").await, []);

    for _ in 0..2 {
        store.catch_up().await.unwrap();
        assert_eq!(ranked(&store, "beginner-nf").await, [game.id]);
        assert_eq!(records(&store, &player, &level.id).await.top.len(), 1);
    }
}

async fn a_search_finds_old_games_behind_many_others(store: Store) {
    let player = keyed("a");
    let old = win(7);
    let later = win(8);
    let loss = |index: u64| Finished {
        id: GameId(index),
        summary: Summary { outcome: Outcome::Lost, ..later.summary.clone() },
        ..later.clone()
    };
    finish_all(&store, &player, [old.clone()]).await;
    for first in (0..510).step_by(30) {
        finish_all(&store, &player, (first..first + 30).map(loss)).await;
    }
    let wins = HistoryFilter { outcome: Some(Outcome::Won), ..HistoryFilter::default() };
    let page = store.search_history(&player, &wins, None, 5).await.unwrap();
    assert_eq!((page.games[0].id, page.games.len(), page.next), (old.id, 1, None));
    let elsewhere = HistoryFilter { among: Among::named("snake").unwrap(), ..wins };
    assert_eq!(store.search_history(&player, &elsewhere, None, 5).await.unwrap().games, []);
}
