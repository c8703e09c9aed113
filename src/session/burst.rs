//! Tells a paste without markers from keys that a slow link has bunched up.
//!
//! Both come all at once, so it goes by what they hold. A player presses a few keys over and over,
//! the *playing keys*, and text is full of others. Arrows and clicks are never text.

use std::{
    mem,
    time::{Duration, Instant},
};

use crate::term::{Event, Key, Paste};

/// This many keys always count: a name that is one letter too long, and Enter.
const SHORTEST_PASTE: usize = 19;
/// Among a player's keys, at most one in this many is not a playing key.
const KEYS_PER_OTHER_KEY: usize = 8;
/// In a game, the other keys are ones like pause and help. Nobody presses this many of them at once.
const OTHER_RUNS_IN_A_GAME: usize = 3;
/// More changes of key than the fastest player makes in a stall of ten seconds.
const MOST_RUNS: usize = 100;
/// More than a key that is held repeats in that time.
const MOST_KEYS: usize = 400;
/// Nobody goes on typing different keys with less than this between them.
const TYPING_GAP: Duration = Duration::from_millis(30);
/// What follows a paste this closely is the rest of it.
const PASTE_GAP: Duration = Duration::from_millis(200);

/// What the keys on the top screen are for.
pub trait KeyUse {
    /// Whether a player presses this key over and over there.
    fn is_playing_key(&self, key: Key) -> bool;

    /// Whether it is a game, with no prompt open.
    fn is_game(&self) -> bool;
}

#[derive(Default)]
pub struct BurstFilter {
    /// Events that wait for the verdict on their burst.
    held: Vec<Event>,
    burst: Burst,
}

#[derive(Clone, Copy, Default)]
enum Burst {
    #[default]
    None,
    /// It has a key that is not a playing key, and is over if no text follows by then.
    Doubtful {
        until: Instant,
    },
    Pasted {
        until: Instant,
    },
}

impl BurstFilter {
    /// When `sift` should be called again, even with nothing new.
    pub fn wake_at(&self) -> Option<Instant> {
        match self.burst {
            Burst::Doubtful { until } if !self.held.is_empty() => Some(until),
            _ => None,
        }
    }

    /// Gives the events that count, with a paste as one event. A key that comes alone never waits.
    pub fn sift(&mut self, arrived: Vec<Event>, now: Instant, key_use: &impl KeyUse) -> Vec<Event> {
        let mut passed = Vec::new();
        if let Burst::Doubtful { until } | Burst::Pasted { until } = self.burst
            && until <= now
        {
            self.burst = Burst::None;
            passed = self.release();
        }
        let text_length = arrived.iter().filter_map(Event::as_text).count();
        if arrived.is_empty() {
            return passed;
        }
        if let Burst::Pasted { until } = &mut self.burst {
            if text_length > 0 {
                *until = now + PASTE_GAP;
            }
            passed.extend(arrived.into_iter().filter(outlives_paste));
            return passed;
        }
        self.held.extend(arrived);
        let was_doubtful = matches!(self.burst, Burst::Doubtful { .. });
        let tally = BurstTally::of(&self.held, key_use);
        if tally.is_paste() || key_use.is_game() && tally.is_text_in_a_game() {
            self.burst = Burst::Pasted { until: now + PASTE_GAP };
            passed.extend(as_paste(self.release()));
            return passed;
        }
        let is_doubtful = text_length > 0
            && tally.keys < SHORTEST_PASTE
            && (was_doubtful || tally.other_keys > 0);
        self.burst =
            if is_doubtful { Burst::Doubtful { until: now + TYPING_GAP } } else { Burst::None };
        let is_alone = !was_doubtful && text_length == 1;
        if !is_doubtful || is_alone {
            passed.extend(self.release());
        }
        passed
    }

    /// Gives up waiting for a verdict.
    pub fn release(&mut self) -> Vec<Event> {
        mem::take(&mut self.held)
    }
}

/// The text in a burst.
#[derive(Default)]
struct BurstTally {
    keys: usize,
    /// A key that repeats is one run.
    runs: usize,
    /// Those that are not playing keys.
    other_keys: usize,
    other_runs: usize,
}

impl BurstTally {
    fn of(events: &[Event], key_use: &impl KeyUse) -> Self {
        let mut tally = Self::default();
        let mut previous = None;
        for event in events.iter().filter(|event| event.as_text().is_some()) {
            let &Event::Key(key) = event else { continue };
            tally.keys += 1;
            let is_run = previous != Some(key);
            let is_other = !key_use.is_playing_key(key);
            tally.runs += usize::from(is_run);
            tally.other_keys += usize::from(is_other);
            tally.other_runs += usize::from(is_run && is_other);
            previous = Some(key);
        }
        tally
    }

    /// By runs, so that an indent does not water the words down.
    fn is_text_in_a_game(&self) -> bool {
        let needed = OTHER_RUNS_IN_A_GAME - usize::from(self.keys >= SHORTEST_PASTE);
        self.other_runs >= needed && self.other_runs * KEYS_PER_OTHER_KEY > self.runs
    }

    fn is_paste(&self) -> bool {
        let is_prose =
            self.keys >= SHORTEST_PASTE && self.other_keys * KEYS_PER_OTHER_KEY > self.keys;
        is_prose || self.runs > MOST_RUNS || self.keys > MOST_KEYS
    }
}

/// Text may hold any key's byte but an arrow's.
fn outlives_paste(event: &Event) -> bool {
    match event {
        Event::Key(key) => matches!(key, Key::Arrow(_) | Key::Far(_)),
        _ => true,
    }
}

/// The paste comes last, so that no key clears the note about it.
fn as_paste(burst: Vec<Event>) -> Vec<Event> {
    let text: String = burst.iter().filter_map(Event::as_text).take(Paste::LONGEST).collect();
    burst.into_iter().filter(outlives_paste).chain([Event::Paste(text)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::Direction;

    const PROSE: &str =
        "Rather than read the rules, press on regardless, for a mine is rarely near.";

    enum Top {
        Game,
        Prompt,
    }

    impl KeyUse for Top {
        fn is_playing_key(&self, key: Key) -> bool {
            matches!(key, Key::Char(c) if "hjklwasdf nmio\r".contains(c))
        }

        fn is_game(&self) -> bool {
            matches!(self, Self::Game)
        }
    }

    fn typed(text: &str) -> Vec<Event> {
        text.chars().map(|c| Event::Key(Key::Char(c))).collect()
    }

    /// The keys that count, when the text comes in packets of a length, so many milliseconds apart.
    fn played(text: &str, packet: usize, gap_ms: u64) -> String {
        played_at(&Top::Prompt, text, packet, gap_ms)
    }

    fn played_at(top: &Top, text: &str, packet: usize, gap_ms: u64) -> String {
        let mut filter = BurstFilter::default();
        let mut now = Instant::now();
        let mut passed = Vec::new();
        for events in typed(text).chunks(packet) {
            now += Duration::from_millis(gap_ms);
            passed.extend(filter.sift(events.to_vec(), now, top));
        }
        passed.extend(filter.sift(Vec::new(), now + Duration::from_secs(1), top));
        passed.iter().filter_map(Event::as_text).collect()
    }

    #[test]
    fn text_is_not_played_whatever_its_packets() {
        assert_eq!(played(PROSE, usize::MAX, 0), "");
        assert_eq!(played("sorry, wrong window", usize::MAX, 0), "");
        assert_eq!(played(PROSE, 24, 150), "");
        assert_eq!(played(PROSE, 5, 20), "");
        assert_eq!(played(PROSE, 1, 12), "R");
    }

    #[test]
    fn a_game_takes_no_short_text_either() {
        for text in ["git push origin\r", "Hello there\r", "        if a:\r            pass\r"] {
            assert_eq!(played_at(&Top::Game, text, usize::MAX, 0), "");
        }
        assert_eq!(played_at(&Top::Game, "Dear friend,\rhow are you?\rI am fine.\r", 13, 60), "");
        for bunch in ["llp", "r jjf r", "llllllllllllllllllllllp", &"llf jjh kkf r ".repeat(5)] {
            assert_eq!(played_at(&Top::Game, bunch, usize::MAX, 0), bunch);
        }
    }

    #[test]
    fn more_playing_keys_than_anybody_could_press_are_not_played() {
        for text in ["f ".repeat(100), " ".repeat(500), "r".repeat(200)] {
            assert_eq!(played(&text, usize::MAX, 0), "");
        }
    }

    #[test]
    fn bunched_keys_count() {
        let bunches = ["Maximilian_2031xy ".into(), "llf jjh kkf r ".repeat(5), "l".repeat(300)];
        for bunch in bunches {
            assert_eq!(played(&bunch, usize::MAX, 0), bunch);
        }
    }

    #[test]
    fn a_fast_typist_and_a_script_that_waits_for_its_frames_lose_nothing() {
        assert_eq!(played(PROSE, 1, 40), PROSE);
        let keys = format!("r{}", "hjkl".repeat(500));
        assert_eq!(played(&keys, 1, 1), keys);
    }

    #[test]
    fn a_key_that_comes_alone_does_not_wait_and_an_arrow_outlives_a_paste() {
        let mut filter = BurstFilter::default();
        let now = Instant::now();
        assert_eq!(filter.sift(typed("r"), now, &Top::Prompt), typed("r"));
        let arrow = Event::Key(Key::Arrow(Direction::Up));
        let burst = [typed(PROSE), vec![arrow.clone()]].concat();
        assert_eq!(filter.sift(burst, now, &Top::Prompt), [arrow, Event::Paste(PROSE.into())]);
    }
}
