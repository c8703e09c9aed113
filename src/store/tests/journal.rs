//! sled's journal of saves, which no caller may be able to tell from whole saves.

use futures_util::{FutureExt, future::BoxFuture};
use tempfile::TempDir;

use super::{
    operations::{Order, RecordKey, Txn, saves::write_save},
    *,
};
use crate::{
    players::PlayerId,
    testing::{files, folder_with},
};

const LEVELS: [&str; 2] = ["expert", "beginner"];

async fn pages(store: &Store) -> usize {
    let list = |txn: &mut Txn| txn.keys(RecordKey::journal().family(), Order::Rising, usize::MAX);
    store.read(Queue::Any, list).await.unwrap().len()
}

/// The player, and their saves with their moves.
type Kept = (Option<Player>, Vec<Option<(Save, Vec<Entry>)>>);

async fn kept_of(store: &Store, player: &Player) -> Kept {
    let mut saves = Vec::new();
    for level in LEVELS {
        saves.push(store.take(player, LevelId(level.into())).await.unwrap().saved);
    }
    (store.profile(player).await.unwrap().map(|(player, _)| player), saves)
}

/// A game as its visit has it.
struct Playing {
    player: Player,
    level: LevelId,
    id: GameId,
    moves: u8,
}

#[derive(Clone)]
enum Call {
    Save(Player, Progress),
    Finish(Player, Box<Finished>, Vec<Entry>),
    Discard(Player, Save),
    Merge(PlayerId, Player),
    Delete(Player),
}

impl Playing {
    /// Each player has two games. Their names differ, so that the store makes none up.
    fn crowd(players: usize) -> Vec<Self> {
        let games = |number| {
            let name = format!("player{number}");
            let player = Player { name: name.parse().unwrap(), ..keyed(&name) };
            LEVELS.map(|level| Self {
                player: player.clone(),
                level: LevelId(level.into()),
                id: GameId::random(),
                moves: 0,
            })
        };
        (0..players).flat_map(games).collect()
    }

    fn save(&mut self, from: u8, new_moves: u8) -> Progress {
        self.moves = self.moves.saturating_add(new_moves);
        let mut progress = progress(self.id, from, self.moves);
        progress.save.level = self.level.clone();
        progress.save.clock = Duration::from_secs(self.moves.into());
        progress
    }

    fn begin_again(&mut self) {
        self.id = GameId::random();
        self.moves = 0;
    }

    /// Mostly a few more moves.
    fn next_call(&mut self, other: &Player, rng: &mut ChaCha8Rng) -> Call {
        let player = self.player.clone();
        let mut progress = self.save(self.moves, rng.random_range(1..4));
        match rng.random_range(0..400) {
            0 => return Call::Delete(player),
            1 if other.id != player.id => return Call::Merge(player.id, other.clone()),
            2..5 => {
                self.begin_again();
                return Call::Discard(player, progress.save);
            }
            5..10 => {
                let game = Finished { id: self.id, level: self.level.clone(), ..win(9000) };
                let log = log(self.moves);
                self.begin_again();
                return Call::Finish(player, game.into(), log);
            }
            // Moves that never arrive leave a gap, until the whole log is sent.
            10..13 => progress = self.save(self.moves, 1),
            13..25 => progress = self.save(0, 0),
            25..30 => progress.is_open = false,
            30..35 => progress.save.marks.hinted = true,
            35..40 => progress.lease = Lease::Held(1),
            _ => {}
        }
        Call::Save(player, progress)
    }
}

impl Call {
    fn make(self, store: &Store) -> BoxFuture<'static, Result<()>> {
        match self {
            Self::Save(player, progress) => store.save(&player, progress).boxed(),
            Self::Finish(player, game, log) => {
                store.finish(&player, *game, log).map(|placed| placed.map(drop)).boxed()
            }
            Self::Discard(player, save) => store.discard(&player, save).boxed(),
            Self::Merge(from, into) => store.merge(from, &into).map(|kept| kept.map(drop)).boxed(),
            Self::Delete(player) => store.delete(&player).boxed(),
        }
    }

    fn make_without_journal(self, store: &Store) -> BoxFuture<'static, Result<()>> {
        let Self::Save(player, progress) = self else { return self.make(store) };
        let save = move |txn: &mut Txn| write_save(txn, NodeId::ALONE, &player, &progress);
        store.write(Queue::Any, save).boxed()
    }
}

#[tokio::test]
async fn calls_at_random_have_the_answers_of_whole_saves_and_a_kill_loses_none() {
    let folders = [(); 2].map(|()| TempDir::new().unwrap());
    let [store, plain] = folders.each_ref().map(|folder| Store::in_folder(folder.path()).unwrap());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut games = Playing::crowd(60);
    let mut kills_with_pages = 0;
    for round in 1..=80 {
        let mut calls = Vec::new();
        for _ in 0..50 {
            let other = games[rng.random_range(..games.len())].player.clone();
            // Few play both their games at once.
            let place =
                2 * rng.random_range(..games.len() / 2) + usize::from(rng.random_bool(0.03));
            calls.push(games[place].next_call(&other, &mut rng));
        }
        let answers = join_all(calls.iter().map(|call| call.clone().make(&store)));
        let expected = join_all(calls.into_iter().map(|call| call.make_without_journal(&plain)));
        store.probe().await.unwrap();
        assert_eq!(answers.await, expected.await, "round {round}");
        let read = &games[rng.random_range(..games.len())].player;
        assert_eq!(kept_of(&store, read).await, kept_of(&plain, read).await, "round {round}");

        if round % 16 == 0 {
            store.probe().await.unwrap();
            kills_with_pages += usize::from(pages(&store).await > 0);
            let copy = folder_with(&files(folders[0].path()));
            let restarted = Store::in_folder(copy.path()).unwrap();
            assert_eq!(pages(&restarted).await, 0);
            for Playing { player, .. } in games.iter().step_by(2) {
                assert_eq!(kept_of(&restarted, player).await, kept_of(&plain, player).await);
            }
        }
    }
    assert!(kills_with_pages > 0);
}

/// One more move in each game, in one flush.
async fn move_in_all(store: &Store, games: &mut [Playing]) {
    let save = |game: &mut Playing| {
        let progress = game.save(game.moves, 1);
        store.save(&game.player, progress)
    };
    let saved = try_join_all(games.iter_mut().map(save).collect::<Vec<_>>());
    store.probe().await.and(saved.await).unwrap();
}

#[tokio::test]
async fn the_journal_stays_short_and_a_backup_or_a_stop_empties_it() {
    let folder = TempDir::new().unwrap();
    let store = Store::in_folder(folder.path()).unwrap();
    let mut games: Vec<Playing> = Playing::crowd(48).into_iter().step_by(2).collect();
    let mut most_pages = 0;
    for _ in 0..100 {
        move_in_all(&store, &mut games).await;
        most_pages = most_pages.max(pages(&store).await);
    }
    // Two rounds of 16 flushes with three pages each, or four where a flush comes between the saves.
    assert!((1..=2 * 16 * 4).contains(&most_pages), "{most_pages}");

    let backup = backup_of(&store).await;
    assert_eq!(pages(&store).await, 0);
    assert!(verify_backup(&backup[..]).unwrap().problems().is_empty());
    let config = Config { data_dir: folder.path().join("restored"), ..Config::default() };
    restore(&config, &backup[..], |_| Ok(())).await.unwrap();
    assert_eq!(saved(&Store::open(&config).await.unwrap(), &games[0].player).await, log(100));

    for _ in 0..3 {
        move_in_all(&store, &mut games).await;
    }
    assert!(pages(&store).await > 0);
    drop(store);
    let stopped = sled::Folder::lock(folder.path());
    let mut has_page = false;
    let mut look = |key: &RecordKey, _: &[u8]| {
        has_page |= RecordKey::journal().family().contains(key);
    };
    sled::read_stopped(&stopped.unwrap(), &mut look).unwrap();
    assert!(!has_page);
}

#[tokio::test]
async fn moves_in_the_journal_leave_a_game_alone_that_has_ended_under_another_account() {
    let folder = TempDir::new().unwrap();
    let store = Store::in_folder(folder.path()).unwrap();
    let [first, second] = ["a", "b"].map(keyed);
    let game = win(10);
    let saves = [(0, 3), (3, 4)].map(|(from, to)| store.save(&first, progress(game.id, from, to)));
    store.finish(&second, game.clone(), log(7)).await.unwrap();
    try_join_all(saves).await.unwrap();
    assert_eq!(store.finished_log(game.id).await, Ok(log(7)));
    assert_eq!(store.save(&first, progress(game.id, 4, 5)).await, Err(Error::Superseded));
}

#[tokio::test]
async fn a_page_of_version_1_is_read_at_the_start() {
    // Player 7, game 1 at Expert, after a second and with a hint, from move 3: two moves.
    const PAGE: &[u8] =
        b"\x01\x01\x07\x01\x06expert\xfb\xe8\x03\x02\x00\x03\x02\x03\x01\x03\x04\x01\x04";
    let folder = TempDir::new().unwrap();
    let player = Player { id: PlayerId(7), ..keyed("a") };
    let store = Store::in_folder(folder.path()).unwrap();
    store.save(&player, progress(GameId(1), 0, 3)).await.unwrap();
    let page = [(RecordKey(b"j\0\0\0\0\0\0\0\x09".into()), PAGE.to_vec())];
    store.write(Queue::Any, move |txn| txn.import(&page)).await.unwrap();
    drop(store);

    let store = Store::in_folder(folder.path()).unwrap();
    let (save, moves) = store.take(&player, expert()).await.unwrap().saved.unwrap();
    assert_eq!((save.marks.names(), moves), (vec!["hinted"], log(5)));
}
