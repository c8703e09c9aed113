//! Rooms that are shared with a node of an earlier release.

use super::*;

#[test]
fn a_member_on_an_earlier_release_is_given_nothing_that_it_cannot_show() {
    let old = Ticket { knows_parties: false, ..Ticket::random() };
    let mut party = Party::new("race beginner", Access::Private, 1);
    party.join_with(Player::draft(None, None), old.clone()).unwrap();
    party.obey(0, RoomCommand::Pick(level("four").id));
    party.start();
    assert!(party.room.level.is_race());
    assert_eq!(party.join_with(Player::draft(None, None), old), Err(JoinError::Begun));
}

#[test]
fn only_a_join_that_is_accepted_from_an_earlier_release_undoes_the_hosts_pick() {
    let old = Ticket { knows_parties: false, ..Ticket::random() };
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    assert!(!party.solve(0) && party.solve(1));
    party.obey(0, RoomCommand::Pick(level("four").id));

    let blocked = Ticket { barred: vec![party.players[0].0.id], ..Ticket::random() };
    for (ticket, refusal) in [(old.clone(), JoinError::Finished), (blocked, JoinError::Unknown)] {
        assert_eq!(party.join_with(Player::draft(None, None), ticket), Err(refusal));
        assert_eq!(party.room.next.id.0, "four");
    }
    party.join_with(party.players[1].0.clone(), old).unwrap();
    assert_eq!(party.room.next.id.0, "race beginner");
}

#[test]
fn a_rooms_state_keeps_the_names_that_released_nodes_use() {
    let released = serde_json::json!({
        "code": [80, 51, 75, 55, 84], "is_public": true, "phase": "Over", "host": 7, "bot": null,
        "trouble": null, "fault": null,
        "seats": [{
            "player": 7, "name": "mika", "is_present": true, "share": 1.0, "cursor": null,
            "frozen_until": null, "finished_in": null, "rating": null, "wants_rematch": true,
        }],
    });
    let state: RoomState = serde_json::from_value(released.clone()).unwrap();
    assert!(state.party.is_none() && state.is_rated() && state.seats[0].is_ready);
    let written = serde_json::to_value(&state).unwrap();
    for (old, new) in [(&released, &written), (&released["seats"][0], &written["seats"][0])] {
        for (name, value) in old.as_object().unwrap().iter().filter(|(name, _)| *name != "seats") {
            assert_eq!(new.get(name), Some(value), "{name}");
        }
    }
}
