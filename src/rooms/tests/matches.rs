//! Rounds of matches.

use super::*;

#[test]
fn matches_pair_everybody_with_the_bot_for_the_one_left_over() {
    let mut party = Party::new("four", Access::Private, 3);
    party.start();
    let rivals = [0, 1, 2].map(|who| party.seat(who).pairing.unwrap().rival);
    assert_eq!(rivals, ["[bot] steady".into(), party.seat(2).name, party.seat(1).name]);
    party.play(2, "1");
    assert_eq!(party.board(2).unwrap().length(), 0);
    for (who, column) in [1, 2].into_iter().cycle().zip("1212121".chars()) {
        assert!(!party.play(who, &column.to_string()));
    }
    party.play(0, "4");
    party.wait(1);
    assert_eq!(party.board(0).unwrap().length(), 2);

    // The host's clock runs out.
    assert!(!party.wait(170) && party.wait(20));
    assert_eq!(party.points(), [1, 5, 1, 5]);
    let stored = results(&party.room, party.now);
    let outcomes: Vec<_> = stored.games.iter().map(|(_, game, _)| game.summary.outcome).collect();
    assert_eq!(outcomes, [Outcome::Lost, Outcome::Won, Outcome::Lost]);
    assert!(stored.places.is_none() && stored.games[1].1.leaderboards.is_empty());
}

#[test]
fn each_pair_of_a_round_has_a_deal_of_its_own() {
    let mut party = Party::new("flags", Access::Private, 4);
    party.start();
    let [first, other_pair, _, rival] = [0, 1, 2, 3].map(|who| {
        let sent = crate::referee::Dispatch::of(&party.board(who).unwrap(), None);
        serde_json::to_value(sent).unwrap()["entries"].take()
    });
    assert_eq!(first, rival);
    assert_ne!(first, other_pair);
}
