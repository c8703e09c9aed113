//! Who is shown another member's board.

use super::*;

#[test]
fn a_latecomer_sees_no_board_of_this_race_and_plays_the_next_round() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    party.join(Player::draft(None, None)).unwrap();
    party.obey(2, RoomCommand::Watch(Some(party.seat(0).number)));
    assert!(party.board(2).is_none() && party.view(2).watched.is_none());
    assert!(!party.solve(2) && !party.solve(1) && party.solve(0));
    assert_eq!(results(&party.room, party.now).games.len(), 2);
    assert_eq!(party.seat(2).points.gain(0), None);

    party.obey(0, RoomCommand::Pick(level("coop beginner").id));
    party.start();
    assert!(party.solve(2) && party.room.level.is_coop());
    assert_eq!(party.points(), [5, 5, 3]);
}

#[test]
fn only_a_racer_who_has_finished_is_shown_a_rivals_board() {
    let mut party = Party::new("race beginner", Access::Private, 3);
    let shy = party.room.members.all[2].player.as_mut().unwrap();
    shy.settings.set(WATCHABLE, "off");
    party.start();
    let watch = |party: &mut Party, whom: usize| {
        party.obey(0, RoomCommand::Watch(Some(party.seat(whom).number)));
        party.view(0).watched.map(|live| live.id)
    };
    assert_eq!(watch(&mut party, 1), None);
    party.solve(0);
    assert_eq!(watch(&mut party, 1), party.board(1).map(|live| live.id));
    assert!(party.view(0).watched.unwrap().revealed_at.is_none());
    assert_eq!(watch(&mut party, 2), None);
}

#[test]
fn giving_up_shows_no_board_of_a_rated_race() {
    for (access, is_shown) in [(Access::Private, true), (Access::Quick, false)] {
        let mut party = Party::new("race beginner", access, 3);
        party.start();
        party.obey(2, RoomCommand::GiveUp);
        party.obey(2, RoomCommand::Watch(Some(party.seat(0).number)));
        assert!(party.seat(2).is_out);
        assert_eq!(party.view(2).watched.is_some(), is_shown);
    }
}

#[test]
fn a_match_is_not_shown_through_the_opponent_of_somebody_who_is_hidden() {
    for (visible, is_shown) in [("on", true), ("off", false)] {
        let mut party = Party::new("four", Access::Private, 2);
        party.room.members.all[1].player.as_mut().unwrap().settings.set(VISIBLE, visible);
        party.start();
        party.join(Player::draft(None, None)).unwrap();
        party.obey(2, RoomCommand::Watch(Some(party.seat(0).number)));
        assert_eq!(party.view(2).watched.is_some(), is_shown);
    }
}

#[test]
fn a_hidden_players_match_stays_hidden_under_a_new_name() {
    let mut party = Party::new("four", Access::Private, 2);
    party.room.members.all[1].player.as_mut().unwrap().settings.set(VISIBLE, "off");
    party.start();
    party.join(Player::draft(None, None)).unwrap();
    let is_shown = |party: &mut Party| {
        party.obey(2, RoomCommand::Watch(Some(party.seat(0).number)));
        party.view(2).watched.is_some()
    };
    party.obey(1, RoomCommand::Rename("mika".parse().unwrap()));
    assert!(!is_shown(&mut party));
    let returning = Player { name: "noor".parse().unwrap(), ..party.players[1].0.clone() };
    party.join(returning).unwrap();
    assert!(!is_shown(&mut party));
    assert_eq!(party.seat(0).pairing.unwrap().rival, "noor");
}
