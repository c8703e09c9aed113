//! Where a result is listed, and at what rank.

use super::*;

on_both! {
    marks_and_dates_decide_where_a_win_is_listed,
    a_daily_ranks_only_a_first_try_by_a_player_with_an_earlier_win,
    ranks_equal_a_sort_with_ties_to_the_earlier,
    a_clock_that_ran_ahead_keeps_nobody_off_a_board,
    a_paused_snake_is_listed_among_all_games_only,
    writes_at_the_same_moment_lose_no_rank_and_share_no_name,
}

async fn marks_and_dates_decide_where_a_win_is_listed(store: Store) {
    let player = keyed("a");
    let none = Marks::default();
    let games = [
        Finished { ended_at: Timestamp::now() - SignedDuration::from_hours(24 * 8), ..win(50) },
        win(60),
        win(70),
        Finished { marks: Marks { paused: true, ..none }, ..win(40) },
        Finished { marks: Marks { machine: true, ..none }, ..win(30) },
        Finished { marks: Marks { hinted: true, ..none }, ..win(20) },
        Finished { marks: Marks { practice: true, ..none }, ..win(10) },
    ];
    let mut placed = Vec::new();
    for game in games {
        let placing = store.finish(&player, game, log(1)).await.unwrap();
        placed.push(placing.map(|placing| (placing.view, placing.is_best)));
    }
    let first = Some((Category::Unbroken, true));
    let slower = Some((Category::Unbroken, false));
    let paused = Some((Category::All, true));
    let machine = Some((Category::Machine, true));
    assert_eq!(placed, [first, slower, slower, paused, machine, None, None]);
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [50]);
    assert_eq!(times(&store, Period::Week, Category::Unbroken).await, [60]);
    assert_eq!(times(&store, Period::Today, Category::All).await, [40]);
    assert_eq!(times(&store, Period::All, Category::Machine).await, [30]);
    assert_eq!(profile(&store, &player).await.levels[&expert()].best, Some(50));
}

async fn a_daily_ranks_only_a_first_try_by_a_player_with_an_earlier_win(store: Store) {
    let newcomer = keyed("a");
    let regular = keyed("b");
    let today = catalogue::today();
    let level = Daily { series: "daily", day: today }.id();
    let daily = |millis| Finished {
        level: level.clone(),
        leaderboards: vec![LeaderboardId(level.0.clone())],
        ..win(millis)
    };
    let yesterday =
        Finished { ended_at: Timestamp::now() - SignedDuration::from_hours(24), ..win(9) };
    store.finish(&regular, yesterday, log(1)).await.unwrap();
    store.finish(&newcomer, win(9), log(1)).await.unwrap();
    assert!(!profile(&store, &regular).await.may_see(&level, today));

    assert_eq!(store.finish(&newcomer, daily(10), log(1)).await.unwrap(), None);
    assert!(store.finish(&regular, daily(30), log(1)).await.unwrap().unwrap().is_best);
    assert!(!store.finish(&regular, daily(20), log(1)).await.unwrap().unwrap().is_best);
    let profile = profile(&store, &regular).await;
    let tomorrow = today.tomorrow().unwrap();
    let streaks =
        [today, tomorrow, tomorrow.tomorrow().unwrap()].map(|day| profile.daily_streak(day));
    assert_eq!((profile.may_see(&level, today), streaks), (true, [1, 1, 0]));
}

async fn ranks_equal_a_sort_with_ties_to_the_earlier(store: Store) {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let players: Vec<Player> = (0..40).map(|i| keyed(&i.to_string())).collect();
    let mut bests = vec![(u64::MAX, 0); players.len()];
    for turn in 0..160 {
        let millis = [1, 200, 70_000][rng.random_range(..3usize)] * rng.random_range(1..5);
        let who = turn % players.len();
        store.finish(&players[who], win(millis), log(1)).await.unwrap();
        bests[who] = bests[who].min((millis, turn));
    }
    for (player, best) in players.iter().zip(&bests) {
        let rank = 1 + bests.iter().filter(|other| *other < best).count() as u32;
        assert_eq!(
            page(&store, Period::All, Category::Unbroken, player).await.own.unwrap().rank.unwrap(),
            rank
        );
    }
}

async fn a_clock_that_ran_ahead_keeps_nobody_off_a_board(store: Store) {
    let player = keyed("a");
    let next_year = Timestamp::now() + SignedDuration::from_hours(365 * 24);
    store.finish(&player, Finished { ended_at: next_year, ..win(50) }, log(1)).await.unwrap();
    let mut save = progress(GameId(1), 0, 1);
    save.save.saved_at = next_year;
    store.save(&player, save).await.unwrap();
    let today = catalogue::today();
    assert!(profile(&store, &player).await.overall.has_won_before(today));

    store.finish(&player, win(70), log(1)).await.unwrap();
    store.finish(&player, win(80), log(1)).await.unwrap();
    assert_eq!(times(&store, Period::Today, Category::Unbroken).await, [70]);
    assert_eq!(times(&store, Period::Week, Category::All).await, [70]);
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [50]);
    let level = Daily { series: "daily", day: today }.id();
    let daily = Finished { leaderboards: vec![LeaderboardId(level.0.clone())], level, ..win(5) };
    assert!(store.finish(&player, daily, log(1)).await.unwrap().is_some());
    store.save(&player, progress(GameId(2), 0, 2)).await.unwrap();
    assert_eq!(saved(&store, &player).await, log(2));
}

async fn a_paused_snake_is_listed_among_all_games_only(store: Store) {
    let player = keyed("a");
    let board = catalogue::leaderboard("snake").unwrap();
    for (score, paused) in [(5, false), (9, true)] {
        let mut game =
            Finished { measure: Measure::Score, leaderboards: vec![board.id.clone()], ..win(1) };
        game.summary.score = Some(score);
        game.marks.paused = paused;
        store.finish(&player, game, log(1)).await.unwrap();
    }
    store.catch_up().await.unwrap();
    for (view, score) in [(Category::Unbroken, 5), (Category::All, 9)] {
        let page = store.scores(Ladder::new(&board, Period::Today, view), 9, None).await.unwrap();
        assert_eq!((page.rows.len(), page.rows[0].game.summary.score), (1, Some(score)));
    }
}

async fn writes_at_the_same_moment_lose_no_rank_and_share_no_name(store: Store) {
    let players: Vec<Player> = (0..60).map(|i| keyed(&i.to_string())).collect();
    let wins: Vec<Finished> = (0..60).map(|i| win(100 + i)).collect();
    let finishes = players
        .iter()
        .zip(wins)
        .map(|(player, game)| other_node(&store).finish(player, game, log(1)));
    assert!(join_all(finishes).await.iter().all(Result::is_ok));
    for (rank, player) in (1..).zip(&players) {
        assert_eq!(
            page(&store, Period::Week, Category::All, player).await.own.unwrap().rank.unwrap(),
            rank
        );
    }
    let renamed =
        join_all(players.iter().map(|player| store.rename(player, "mika".parse().unwrap()))).await;
    let refused = renamed.iter().filter(|result| matches!(result, Err(Error::Refused(_)))).count();
    assert_eq!((renamed.iter().flatten().count(), refused), (1, 59));
}

#[test]
fn a_week_starts_on_monday() {
    let week = |date: &str| Period::Week.number(date.parse().unwrap());
    assert_eq!(week("2026-12-21T00:00:00Z"), week("2026-12-27T23:59:59Z"));
    assert_ne!(week("2026-12-21T00:00:00Z"), week("2026-12-20T23:59:59Z"));
}
