//! Coming and going, and what members do together.

use super::*;

#[test]
fn a_room_outlives_its_maker_holds_a_dropped_seat_and_expires() {
    let mut party = Party::new("coop beginner", Access::Private, MOST_MEMBERS);
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Full));
    let (maker, _) = party.players.remove(0);
    party.wait(0);
    assert_eq!(
        (party.room.seated(party.now)[0], party.room.state().host),
        (maker.id, Some(party.players[0].0.id))
    );
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Full));
    party.join(maker).unwrap();
    party.obey(MOST_MEMBERS - 1, RoomCommand::Start);

    party.players.clear();
    party.wait(299);
    assert!(!party.room.is_abandoned(party.now));
    party.wait(2);
    assert!(party.room.is_abandoned(party.now));
}

#[test]
fn a_coop_has_three_lives_and_two_flags_on_a_cell_leave_it_flagged() {
    let mut party = Party::new("coop beginner", Access::Private, 1);
    party.obey(0, RoomCommand::Start);
    party.join(Player::draft(None, None)).unwrap();
    let flagged = party.mines[0];
    for who in 0..2 {
        party.obey(who, RoomCommand::Move(Move::of(&Turn::Flag(flagged))));
    }
    party.obey(0, RoomCommand::Move(Move::of(&Turn::Open(flagged))));
    assert_eq!(
        [party.step_on_mine(0), party.step_on_mine(1), party.step_on_mine(0)],
        [false, false, true]
    );
    let state = party.room.state();
    let losses = state.remarks().iter().filter(|remark| remark.kind == RemarkKind::LostLife);
    let losers: Vec<_> = losses.map(|remark| remark.from).collect();
    assert_eq!(losers, [party.players[1].0.id, party.players[0].0.id]);
    assert_eq!((party.seat(0).mishaps, party.seat(1).mishaps), (2, 1));
}

#[test]
fn codes_ignore_case_and_avoid_look_alikes() {
    for code in (0..200).map(|_| RoomCode::random()) {
        assert_eq!(code.to_string().to_lowercase().parse(), Ok(code));
        assert!(!code.to_string().contains(['0', 'O', '1', 'I', 'L']));
    }
}

#[test]
fn a_racer_who_leaves_a_full_room_keeps_their_seat_until_they_have_their_result() {
    let mut party = Party::new("race beginner", Access::Private, 16);
    party.start();
    party.obey(15, RoomCommand::Leave);
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Full));
    party.solve(0);
    assert!(party.wait(200));
    assert_eq!(results(&party.room, party.now).games.len(), 16);
    party.join(Player::draft(None, None)).unwrap();
}

#[test]
fn a_round_starts_when_all_are_ready_or_the_host_says_so() {
    let mut party = Party::new("race beginner", Access::Private, 3);
    party.obey(0, RoomCommand::Ready(true));
    party.obey(1, RoomCommand::Start);
    party.obey(1, RoomCommand::Pick(level("four").id));
    assert!(party.room.level.is_race() && party.seat(1).is_ready);
    party.obey(0, RoomCommand::Pick(level("snake").id));
    party.obey(0, RoomCommand::Pick(level("2048-race").id));
    assert_eq!(party.room.level.id.0, "2048-race");
    assert!(!party.seat(1).is_ready);
    for who in 0..3 {
        assert!(party.room.phase.is_between_rounds());
        party.obey(who, RoomCommand::Ready(true));
    }
    assert!(matches!(party.room.phase, Phase::Countdown { .. }));
}

#[test]
fn somebody_who_leaves_and_comes_back_finds_their_points() {
    let mut party = Party::new("coop beginner", Access::Private, 2);
    party.start();
    party.solve(1);
    party.obey(1, RoomCommand::Leave);
    party.start();
    assert_eq!(party.points(), [0]);
    party.join(party.players[1].0.clone()).unwrap();
    assert_eq!(party.points(), [0, 3]);
}

#[test]
fn cheers_are_rationed_and_pings_need_a_shared_board() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    party.obey(0, RoomCommand::Ping(3));
    for cheer in Cheer::ALL {
        party.obey(1, RoomCommand::Cheer(cheer));
    }
    let kinds = |party: &Party| -> Vec<_> {
        party.view(0).state.remarks().iter().map(|remark| (remark.from, remark.kind)).collect()
    };
    assert_eq!(kinds(&party), [(party.players[1].0.id, RemarkKind::Cheer(Cheer::ALL[0]))]);
    party.wait(5);
    assert_eq!(kinds(&party), []);
}

#[test]
fn a_block_keeps_a_newcomer_from_the_host_and_from_anybody_in_a_quick_race() {
    let refused = Err(JoinError::Unknown);
    for (access, with_a_guest) in
        [(Access::Private, Ok(())), (Access::Listed, Ok(())), (Access::Quick, refused)]
    {
        let mut party = Party::new("race beginner", access, 2);
        let [host, guest] = [0, 1].map(|who| party.players[who].0.clone());
        let apart_from = |other: &Player| Ticket { barred: vec![other.id], ..Ticket::random() };
        assert_eq!(party.join_with(Player::draft(None, None), apart_from(&host)), refused);
        assert_eq!(party.join_with(Player::draft(None, None), apart_from(&guest)), with_a_guest);
        // A seat that is held already stays theirs.
        assert_eq!(party.join_with(guest, apart_from(&host)), Ok(()));
    }
}
