use super::{
    Dice,
    timeline::{MOST_UNDOS, Timeline},
};

#[test]
fn a_seed_always_throws_the_same() {
    let mut dice = Dice::numbered(Some(1));
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
    dice.shuffle(&mut items);
    assert_eq!((items, dice.below(1000)), ([5, 6, 2, 4, 1, 7, 0, 3], 152));
}

#[test]
fn undo_redo_and_starting_over_lead_where_they_say() {
    let mut timeline = Timeline::new(0);
    assert!(timeline.undo().is_err() && timeline.redo().is_err() && timeline.start_over().is_err());
    timeline.go_to(1);
    timeline.go_to(2);
    timeline.undo().unwrap();
    timeline.redo().unwrap();
    assert_eq!(*timeline.now(), 2);
    timeline.start_over().unwrap();
    assert_eq!(*timeline.now(), 0);
    timeline.undo().unwrap();
    timeline.go_to(3);
    assert!(timeline.redo().is_err());
}

#[test]
fn undo_has_a_bound_and_the_deal_is_kept_beyond_it() {
    let mut timeline = Timeline::new(0);
    for position in 1..=MOST_UNDOS + 5 {
        timeline.go_to(position);
    }
    while timeline.undo().is_ok() {}
    assert_eq!(*timeline.now(), 5);
    timeline.start_over().unwrap();
    assert_eq!(*timeline.now(), 0);
}
