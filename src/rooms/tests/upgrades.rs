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
