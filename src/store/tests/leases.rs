//! Which node may write a save.

use super::*;

on_both! {
    a_node_that_lost_a_save_cannot_change_it_even_once_it_has_it_back,
    a_game_begun_in_an_outage_claims_its_level_unless_that_was_opened_since,
    a_guest_who_only_looks_leaves_no_claim,
    a_late_result_counts_once_unless_its_game_has_gone_on_elsewhere,
    a_game_follows_its_key_into_another_account_without_displacing_a_save,
}

/// Enrols the player, and takes their save of Expert for this node.
async fn lease_of(node: &Store, player: &Player) -> Lease {
    node.arrive(player).await.unwrap();
    node.take(player, expert()).await.unwrap().lease
}

async fn a_node_that_lost_a_save_cannot_change_it_even_once_it_has_it_back(store: Store) {
    let [cut_off, other] = [(); 2].map(|()| other_node(&store));
    let player = keyed("a");
    let game = GameId(1);
    let with = |lease, to| Progress { lease, ..progress(game, 0, to) };
    let old = lease_of(&cut_off, &player).await;
    cut_off.save(&player, with(old, 3)).await.unwrap();
    let new = lease_of(&other, &player).await;
    other.save(&player, with(new, 4)).await.unwrap();
    assert_eq!(cut_off.holder(&player, expert()).await, Ok(other.node));

    let another_game = Progress { lease: old, ..progress(GameId(2), 0, 9) };
    for stale in [with(old, 9), with(Lease::Unclaimed(Timestamp::now()), 9), another_game] {
        assert_eq!(cut_off.save(&player, stale).await, Err(Error::Superseded));
    }
    assert_eq!(cut_off.discard(&player, with(old, 0).save).await, Err(Error::Superseded));
    assert_eq!(saved(&cut_off, &player).await, log(4));
    assert_eq!(cut_off.save(&player, with(old, 9)).await, Err(Error::Superseded));
}

async fn a_game_begun_in_an_outage_claims_its_level_unless_that_was_opened_since(store: Store) {
    let [cut_off, other] = [(); 2].map(|()| other_node(&store));
    let player = keyed("a");
    let begun = |seconds| {
        let lease = Lease::Unclaimed(Timestamp::now() + SignedDuration::from_secs(seconds));
        Progress { lease, ..progress(GameId(1), 0, 3) }
    };
    let lease = lease_of(&other, &player).await;
    assert_eq!(cut_off.save(&player, begun(-1)).await, Err(Error::Superseded));
    cut_off.save(&player, begun(1)).await.unwrap();
    assert_eq!(
        other.save(&player, Progress { lease, ..progress(GameId(2), 0, 1) }).await,
        Err(Error::Superseded)
    );
}

async fn a_guest_who_only_looks_leaves_no_claim(store: Store) {
    let node = other_node(&store);
    let guest = Player::draft(None, None);
    let lease = node.take(&guest, expert()).await.unwrap().lease;
    assert_eq!(node.holder(&guest, expert()).await, Ok(NodeId::ALONE));
    for game in [1, 2] {
        node.save(&guest, Progress { lease, ..progress(GameId(game), 0, 1) }).await.unwrap();
    }
    assert_eq!(node.holder(&guest, expert()).await, Ok(node.node));
}

async fn a_late_result_counts_once_unless_its_game_has_gone_on_elsewhere(store: Store) {
    let [cut_off, other] = [(); 2].map(|()| other_node(&store));
    let player = keyed("a");
    let overtaken = win(10);
    let merely_opened = win(20);
    let with = |game: &Finished, lease, to| Progress { lease, ..progress(game.id, 0, to) };
    other.save(&player, with(&overtaken, lease_of(&other, &player).await, 5)).await.unwrap();
    let diverged = [log(4), log(3)].concat();
    assert_eq!(cut_off.finish(&player, overtaken, diverged).await, Err(Error::Superseded));

    let lease = lease_of(&other, &player).await;
    other.save(&player, with(&merely_opened, lease, 2)).await.unwrap();
    assert!(cut_off.finish(&player, merely_opened.clone(), log(6)).await.unwrap().is_some());
    assert_eq!(other.save(&player, with(&merely_opened, lease, 3)).await, Err(Error::Superseded));
    let again = Finished { id: merely_opened.id, ..win(5) };
    assert_eq!(other.finish(&player, again, log(6)).await, Err(Error::Superseded));
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [20]);
    assert_eq!(profile(&store, &player).await.overall.games, 1);
}

async fn a_game_follows_its_key_into_another_account_without_displacing_a_save(store: Store) {
    let node = other_node(&store);
    let code = Code::random().hash();
    let account = Player::draft(None, Some(code));
    let [linked, late, merged] = ["linked", "late", "merged"].map(keyed);
    store.arrive(&account).await.unwrap();
    let with = |lease, game, to| Progress { lease, ..progress(GameId(game), 0, to) };
    let leases = [lease_of(&node, &linked).await, lease_of(&node, &late).await];
    for player in [&linked, &late] {
        store.sign_in(code, player.keys.first().cloned()).await.unwrap();
    }
    let first = with(leases[0], 1, 2);
    let mut at_the_same_moment = with(leases[1], 2, 1);
    at_the_same_moment.save.saved_at = first.save.saved_at;
    node.save(&linked, first).await.unwrap();
    assert_eq!(node.save(&late, at_the_same_moment).await, Err(Error::Occupied));
    store.unlink(&account, linked.keys[0].clone()).await.unwrap();
    node.save(&linked, with(leases[0], 1, 3)).await.unwrap();
    assert_eq!(saved(&node, &account).await, log(3));
    assert_eq!(
        store.save(&keyed("stranger"), progress(GameId(1), 0, 3)).await,
        Err(Error::Superseded)
    );
    assert_eq!(node.save(&late, with(leases[1], 2, 1)).await, Err(Error::Occupied));

    let far = other_node(&store);
    let lease = lease_of(&far, &merged).await;
    far.save(&merged, with(lease, 3, 4)).await.unwrap();
    store.merge(merged.id, &account).await.unwrap();
    assert_eq!(store.holder(&account, expert()).await, Ok(far.node));
    far.save(&merged, with(lease, 3, 5)).await.unwrap();
    assert_eq!(saved(&node, &account).await, log(5));
    assert_eq!(far.save(&merged, with(lease, 3, 6)).await, Err(Error::Superseded));
}
