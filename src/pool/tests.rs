use std::{
    collections::HashSet,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
    time::Duration,
};

use tokio::{task::JoinHandle, time::sleep};

use super::{
    job::SLICE,
    places::{PER_ADDRESS, Place, Places},
    *,
};
use crate::support::{interrupt, limits::Address, priority};

fn guest(address: u8) -> Requester {
    Requester { player: PlayerId(rand::random()), address: Address([192, 0, 2, address].into()) }
}

/// Work without an end. It counts its steps, and holds a clone of the count until it is stopped.
fn search(pool: &Pool, requester: Requester, steps: &Arc<AtomicUsize>) -> JoinHandle<()> {
    let pool = pool.clone();
    let steps = steps.clone();
    let work = move || {
        while !interrupt::should_stop() {
            steps.fetch_add(1, SeqCst);
            std::thread::sleep(SLICE);
        }
    };
    tokio::spawn(async move { pool.run(requester, work).await.unwrap() })
}

async fn until(is_so: impl Fn() -> bool) {
    let poll = async {
        while !is_so() {
            sleep(SLICE).await;
        }
    };
    timeout(Duration::from_secs(30), poll).await.unwrap();
}

#[tokio::test]
async fn endless_searches_hold_up_no_first_click_and_stop_when_nobody_waits() {
    let pool = Pool::new(Limit(0));
    let steps = Arc::new(AtomicUsize::new(0));
    let searches: Vec<_> = (0..12).map(|_| search(&pool, guest(1), &steps)).collect();
    until(|| steps.load(SeqCst) > 24).await;
    assert_eq!(pool.run(guest(1), || 7).await, Ok(7));
    assert!(searches.iter().all(|search| !search.is_finished()));

    for search in &searches {
        search.abort();
    }
    until(|| Arc::strong_count(&steps) == 1).await;
}

#[tokio::test]
async fn an_address_with_many_searches_gets_no_more_than_one_with_a_single_search() {
    let pool = Pool::new(Limit(0));
    let [crowd, single] = [(); 2].map(|()| Arc::new(AtomicUsize::new(0)));
    let mut searches: Vec<_> = (0..8).map(|_| search(&pool, guest(1), &crowd)).collect();
    until(|| crowd.load(SeqCst) > 16).await;
    let before = crowd.load(SeqCst);
    searches.push(search(&pool, guest(2), &single));
    until(|| single.load(SeqCst) >= 30).await;
    assert!(crowd.load(SeqCst) - before < 3 * single.load(SeqCst));
    for search in &searches {
        search.abort();
    }
}

#[tokio::test]
async fn a_caller_that_is_waiting_for_something_else_does_not_sit_on_its_turn() {
    let pool = Pool::new(Limit(0));
    let player = guest(1);
    let earlier_turn = pool.0.quick.turn(player).await;
    let mut review = Box::pin(pool.run(player, || "review"));
    assert!(review.as_mut().now_or_never().is_none());
    drop(earlier_turn);
    assert_eq!(pool.run(player, || "deal").await, Ok("deal"));
    assert_eq!(review.await, Ok("review"));
}

#[test]
fn neither_a_player_nor_a_few_addresses_take_every_place_in_the_slow_lane() {
    let places = Places::default();
    let greedy = guest(0);
    let own: Vec<Place> = (0..20).filter_map(|_| places.take(greedy)).collect();
    assert!(own.len() == 2 && places.take(guest(0)).is_some());
    let crowd = (1..=20).flat_map(|address| [address; 20]);
    let taken: Vec<Place> = crowd.filter_map(|address| places.take(guest(address))).collect();
    assert!(taken.len() < 20 * 16 && places.take(guest(21)).is_some());
}

#[tokio::test]
async fn work_in_spare_time_is_refused_before_it_holds_up_any_other() {
    let pool = Pool::new(Limit(0));
    let begun = Arc::new(AtomicUsize::new(0));
    let review = |_| {
        let pool = pool.clone();
        let begun = begun.clone();
        let work = move || {
            begun.fetch_add(1, SeqCst);
            while !interrupt::should_stop() {
                std::thread::sleep(SLICE);
            }
        };
        tokio::spawn(async move { pool.run_in_spare_time(guest(1), work).await })
    };
    let reviews: Vec<_> = (0..PER_ADDRESS).map(review).collect();
    until(|| begun.load(SeqCst) == PER_ADDRESS).await;
    assert_eq!(pool.run_in_spare_time(guest(1), || 7).await, Err(busy()));

    let steps = Arc::new(AtomicUsize::new(0));
    let slow = search(&pool, guest(1), &steps);
    until(|| steps.load(SeqCst) > 5).await;
    slow.abort();
    for review in &reviews {
        review.abort();
    }
    until(|| Arc::strong_count(&begun) == 1).await;
}

#[tokio::test]
async fn a_thread_is_used_again_unless_its_priority_was_lowered() {
    let pool = Pool::new(Limit(0));
    let mut threads = HashSet::new();
    for _ in 0..20 {
        assert_eq!(pool.run_in_spare_time(guest(1), priority::is_lowered).await, Ok(true));
        let look = || (std::thread::current().id(), priority::is_lowered());
        let (thread, is_lowered) = pool.run(guest(1), look).await.unwrap();
        assert!(!is_lowered);
        threads.insert(thread);
    }
    assert!(threads.len() < 20);
}
