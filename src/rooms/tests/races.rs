//! Races: their clocks, their places and the bot.

use super::*;

#[test]
fn a_race_counts_down_freezes_on_a_mine_and_places_by_time() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.obey(1, RoomCommand::Start);
    assert_eq!(party.room.phase, Phase::Waiting { starts_at: None });
    party.obey(0, RoomCommand::Start);
    assert!(!party.solve(0) && party.board(0).is_none());
    party.wait(3);
    assert_ne!(party.board(0).unwrap().id, party.board(1).unwrap().id);

    party.step_on_mine(0);
    party.wait(9);
    assert!(!party.solve(0) && !party.solve(1));
    party.wait(1);
    assert!(party.solve(0));
    let state = party.room.state();
    let result = |seat: &MemberView| (state.place(seat), seat.finished_in.unwrap().as_secs());
    assert_eq!(state.seats.iter().map(result).collect::<Vec<_>>(), [(2, 10), (1, 9)]);

    party.obey(0, RoomCommand::Start);
    assert!(matches!(party.room.phase, Phase::Countdown { .. }));
}

#[test]
fn a_public_race_starts_and_ends_by_itself_and_its_rematch_needs_everybody() {
    let mut party = Party::new("race beginner", Access::Quick, 2);
    for seconds in [0, 10, 3] {
        party.wait(seconds);
    }
    assert!(party.room.state().is_rated() && !party.solve(0));
    assert!(!party.wait(179) && party.wait(1));

    party.obey(0, RoomCommand::Start);
    assert_eq!(party.room.phase, Phase::Over);
    party.obey(1, RoomCommand::Start);
    assert!(matches!(party.room.phase, Phase::Countdown { .. }));
}

#[test]
fn the_bot_is_labelled_unrated_and_keeps_its_pace() {
    let mut party = Party::new("race beginner", Access::Quick, 1);
    party.obey(0, RoomCommand::Start);
    assert!(adverts::seeking(&party.room).is_some());
    party.obey(0, RoomCommand::Bot(Some(0)));
    party.obey(0, RoomCommand::Start);
    for _ in 0..party.solution.len() * 5 / 2 + 5 {
        assert!(!party.wait(1));
    }
    let bot = &party.room.state().seats[1];
    assert_eq!((&*bot.name, party.room.state().is_rated()), ("[bot] gentle", false));
    assert_eq!(bot.finished_in.unwrap().as_secs(), (party.solution.len() as u64 * 5).div_ceil(2));
}

#[test]
fn a_real_time_race_ticks_from_one_seed_and_a_loss_is_no_finish() {
    let level = level("snake-race");
    let start = (level.start)().input(Seat::First, &Input::Key(Key::Enter), &Settings::default());
    let Intent::Move(start) = start else { panic!() };
    let mut party = Party::new(&level.id.0, Access::Private, 2);
    party.obey(0, RoomCommand::Start);
    party.wait(3);
    let log = |party: &Party, who: usize| {
        party.room.play_of(&party.room.members.all[who]).unwrap().log().to_vec()
    };
    assert!(!log(&party, 0).is_empty() && log(&party, 0) == log(&party, 1));

    party.obey(0, RoomCommand::Move(start));
    assert!(party.room.next_tick(party.now) < party.now + Duration::from_millis(500));
    assert!((0..40).all(|_| !party.wait(1)));
    let state = party.room.state();
    let loser = &state.seats[0];
    assert!(loser.is_out && loser.finished_in.is_none());
    assert_eq!(state.outcome(loser), Outcome::Lost);
    // The other has never moved, and must not hold the room for half an hour.
    assert!(state.last_call().is_some() && party.wait(180));
}

#[test]
fn the_host_calls_time_only_once_their_own_race_is_over() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    party.obey(0, RoomCommand::CallTime);
    assert_eq!(party.room.state().last_call(), None);
    party.solve(0);
    party.obey(1, RoomCommand::CallTime);
    assert_eq!(party.room.state().last_call(), Some(party.now + Duration::from_secs(180)));
    party.obey(0, RoomCommand::CallTime);
    assert!(!party.wait(14) && party.wait(1));
    assert_eq!(party.points(), [5, 0]);
}

#[test]
fn giving_up_while_ahead_does_not_win_a_race() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    for (who, moves) in [(0, 4), (1, 1)] {
        let steps = party.solution[..moves].to_vec();
        for step in steps {
            party.obey(who, RoomCommand::Move(step));
        }
    }
    party.wait(1);
    assert!(party.seat(0).share > party.seat(1).share);
    party.obey(0, RoomCommand::GiveUp);
    party.obey(0, RoomCommand::CallTime);
    assert!(party.wait(15));
    assert_eq!(party.points(), [1, 5]);
}

#[test]
fn the_bot_finishes_most_races_that_it_has_no_solution_for() {
    for id in ["snake-race", "2048-race"] {
        let [gentle, expert] = [0, bot_paces(&level(id)).len() - 1].map(|pace| {
            let finish = |seed: u8| {
                let mut party = Party::new(id, Access::Private, 1);
                party.seed = [seed; 32];
                party.obey(0, RoomCommand::Bot(Some(pace)));
                party.start();
                party.run_bot().finished_in
            };
            let times: Vec<Duration> = (0..8).filter_map(finish).collect();
            assert!(times.len() > 4, "{id}");
            times.iter().sum::<Duration>() / times.len() as u32
        });
        assert!(
            expert.as_secs() > 25 && gentle > expert.mul_f64(1.3),
            "{id} {gentle:?} {expert:?}"
        );
    }
}
