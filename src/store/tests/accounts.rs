//! Names, keys and sign-in codes.

use super::*;

on_both! {
    a_name_is_unique_whatever_its_case_and_free_again_once_changed,
    a_code_links_a_fresh_key_but_asks_about_one_with_games,
    the_last_way_in_cannot_be_unlinked,
}

async fn a_name_is_unique_whatever_its_case_and_free_again_once_changed(store: Store) {
    let a = keyed("a");
    let b = keyed("b");
    let rename = |player, name: &str| store.rename(player, name.parse().unwrap());
    rename(&a, "Mika").await.unwrap();
    assert!(matches!(rename(&b, "mIKA").await, Err(Error::Refused(_))));
    rename(&a, "MIKA").await.unwrap();
    rename(&a, "noor").await.unwrap();
    assert_eq!(rename(&b, "mika").await.unwrap().name.as_str(), "mika");
}

async fn a_code_links_a_fresh_key_but_asks_about_one_with_games(store: Store) {
    let code = Code::random().hash();
    let guest = Player::draft(None, Some(code));
    let fresh = keyed("fresh");
    let veteran = keyed("veteran");
    assert!(store.sign_in(code, None).await.unwrap().is_none());
    store.finish(&guest, win(90), log(1)).await.unwrap();
    store.arrive(&fresh).await.unwrap();
    store.finish(&veteran, win(80), log(1)).await.unwrap();
    store.save(&veteran, progress(GameId(1), 0, 3)).await.unwrap();

    let sign_in =
        async |key: &Player| store.sign_in(code, key.keys.first().cloned()).await.unwrap().unwrap();
    assert!(sign_in(&fresh).await.key_owner.is_none());
    assert_eq!(store.arrive(&keyed("fresh")).await.unwrap().id, guest.id);
    assert_eq!(sign_in(&veteran).await.key_owner.unwrap().id, veteran.id);
    assert_eq!(store.arrive(&keyed("veteran")).await.unwrap().id, veteran.id);

    assert_eq!(store.merge(veteran.id, &guest).await.unwrap().keys.len(), 2);
    assert_eq!(profile(&store, &guest).await.overall.streak, 2);
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [80]);
    assert_eq!(saved(&store, &guest).await, log(3));

    store.replace_code(&guest, Code::random().hash()).await.unwrap();
    assert!(store.sign_in(code, None).await.unwrap().is_none());
}

async fn the_last_way_in_cannot_be_unlinked(store: Store) {
    let player = keyed("a");
    assert!(matches!(store.unlink(&player, player.keys[0].clone()).await, Err(Error::Refused(_))));
    store.replace_code(&player, Code::random().hash()).await.unwrap();
    assert_eq!(store.unlink(&player, player.keys[0].clone()).await.unwrap().keys, []);
}
