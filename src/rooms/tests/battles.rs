use super::*;
use crate::{cabinet::Actor, referee::Replica};

fn battle() -> &'static Level {
    catalogue::LEVELS.iter().find(|level| level.is_battle()).unwrap()
}

fn with_bot(people: usize, pace: usize) -> Party {
    let mut party = Party::new(&battle().id.0, Access::Private, people);
    party.obey(0, RoomCommand::Bot(Some(pace)));
    party.start();
    party
}

impl Party {
    fn replica(&self, who: usize) -> Replica {
        let mut replica = None;
        Replica::follow(&mut replica, self.board(who).as_ref(), self.now);
        replica.unwrap()
    }

    fn top_out(&mut self, who: usize) {
        let space = Input::Key(Key::Char(' '));
        while self.seat(who).is_playing() {
            let intent = self.replica(who).game.input(Seat::First, &space, &Settings::default());
            let Intent::Move(what) = intent else { panic!("no drop") };
            self.obey(who, RoomCommand::Move(what));
        }
    }
}

#[test]
fn places_go_by_who_lasts_longest_and_the_last_one_standing_wins() {
    let mut party = Party::new(&battle().id.0, Access::Quick, 8);
    party.obey(0, RoomCommand::Bot(Some(0)));
    party.start();
    let order = [3, 0, 7, 1, 2, 6, 5];
    for who in order {
        assert_eq!((party.room.phase, party.view(who).glimpses.len()), (Phase::Playing, 8));
        party.wait(1);
        party.top_out(who);
    }
    assert_eq!(party.room.phase, Phase::Over);
    assert_eq!(party.replica(4).game.status().outcome(), Outcome::Won);
    let results = results(&party.room, party.now);
    assert_eq!(results.places.unwrap(), [7, 5, 4, 8, 1, 2, 3, 6]);
    assert_eq!(party.seat(0).lasted, Some(Duration::from_secs(2)));
    assert_eq!(party.points(), [1, 1, 1, 1, 5, 3, 2, 1]);
}

#[test]
fn everybody_gets_the_same_pieces_whatever_garbage_comes_and_rivals_are_attacked_in_turn() {
    let mut party = with_bot(2, 5);
    assert!(party.run_bot().finished_in.is_some());
    let moves_by = |member: &member::Member, by| -> Vec<Move> {
        let log = party.room.play_of(member).unwrap().log().iter();
        log.filter(|entry| entry.by == by).map(|entry| entry.what.clone()).collect()
    };
    let [first, second, bot] = &party.room.members.all[..] else { panic!("three seats") };
    for person in [first, second] {
        assert!(moves_by(bot, Actor::Chance).starts_with(&moves_by(person, Actor::Chance)));
        assert!(moves_by(person, Actor::Rival).len() > 1);
    }
}

#[test]
fn whoever_leaves_is_out_and_those_who_go_out_together_share_a_place() {
    let mut party = Party::new(&battle().id.0, Access::Private, 3);
    party.start();
    party.obey(2, RoomCommand::Leave);
    party.obey(0, RoomCommand::CallTime);
    while party.room.phase == Phase::Playing {
        party.now = party.room.next_tick(party.now);
        party.wait(0);
    }
    let state = party.room.state();
    assert_eq!([0, 1, 2].map(|who| state.place(&party.seat(who))), [1, 1, 3]);
    let outcomes = [0, 1, 2].map(|who| state.outcome(&party.seat(who)));
    assert_eq!(outcomes, [Outcome::Drawn, Outcome::Drawn, Outcome::Lost]);
    assert!(party.seat(0).lasted > Some(Duration::from_secs(60)));
}

#[test]
fn a_bot_that_finds_no_time_on_the_pool_waits_for_the_next_beat() {
    let mut party = with_bot(1, 5);
    party.now += Duration::from_millis(500);
    let question = party.room.run_bot(party.now).unwrap();
    party.room.take_answer(question.pass(), party.now);
    assert!(party.room.run_bot(party.now).is_none());
    assert!(party.room.next_tick(party.now) > party.now);
    party.now = party.room.next_tick(party.now);
    party.room.tick(party.now);
    assert!(party.room.run_bot(party.now).is_some());
}

#[test]
fn a_racer_who_fills_their_log_is_out() {
    let mut party = Party::new(&battle().id.0, Access::Private, 2);
    party.start();
    let left = Input::Key(Key::Char('h'));
    let intent = party.replica(0).game.input(Seat::First, &left, &Settings::default());
    let Intent::Move(what) = intent else { panic!("no move") };
    for _ in 0..200_000 {
        party.room.obey(party.players[0].0.id, RoomCommand::Move(what.clone()), party.now);
    }
    assert!(party.wait(0) && party.seat(0).is_out && party.seat(1).finished_in.is_some());
}

#[test]
fn the_bot_keeps_its_seat_when_a_friend_comes_but_not_in_a_quick_match() {
    for (access, seats) in [(Access::Private, 3), (Access::Quick, 2)] {
        let mut party = Party::new(&battle().id.0, access, 1);
        party.obey(0, RoomCommand::Bot(Some(0)));
        party.join(Player::draft(None, None)).unwrap();
        assert_eq!(party.room.state().seats.len(), seats);
    }
}
