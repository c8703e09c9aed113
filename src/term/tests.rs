//! The decoder, with bytes that come at once, one by one and late.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use ratatui::layout::Position;

use super::{Direction::*, *};

const PATIENCE: Duration = Duration::from_secs(1);
const F: Event = Event::Key(Key::Char('f'));

/// Each packet comes `gap_ms` after the one before, and a long silence follows.
fn decode<'a>(packets: impl IntoIterator<Item = &'a [u8]>, gap_ms: u64) -> Vec<Event> {
    let mut decoder = Decoder::default();
    let mut events = Vec::new();
    let mut now = Instant::now();
    for packet in packets {
        now += Duration::from_millis(gap_ms);
        decoder.expire(now, PATIENCE, &mut events);
        decoder.feed(packet, now, &mut events);
    }
    decoder.expire(now + Duration::from_secs(60), PATIENCE, &mut events);
    events
}

fn keys(keys: &[Key]) -> Vec<Event> {
    keys.iter().copied().map(Event::Key).collect()
}

#[test]
fn keys_survive_being_split_into_single_bytes() {
    let cases: [(&[u8], &[Key]); 9] = [
        (b"\x1b[A\x1bOA", &[Key::Arrow(Up); 2]),
        (b"\x1b[1;2A\x1b[5~\x1b[a\x1bOa\x1b[5$\x1bO5A", &[Key::Far(Up); 6]),
        (b"\r\n\r\n\n\x1bOM", &[Key::Enter; 4]),
        (b"\x1b\x1b\x1b", &[Key::Escape; 3]),
        ("ö".as_bytes(), &[Key::Char('ö')]),
        (b"\xc3f\xff", &[Key::Char('f')]),
        (b"\x1b[?62;4c\x1b[3;7R\x1b[?1;2$y\x1b]10;rgb:aa\x07\x1bP>|sw\x1b\\f", &[Key::Char('f')]),
        (b"\x1b]1b\x03", &[Key::Ctrl('c')]),
        (b"\x1bOs\x1bOp", &[Key::Char('3'), Key::Char('0')]),
    ];
    for (bytes, expected) in cases {
        assert_eq!(decode(bytes.chunks(1), 0), keys(expected), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_press_counts_as_held_only_once_the_terminal_has_said_that_releases_will_come() {
    let left = Key::Arrow(Left);
    let stream: [(&[u8], Option<Event>); 16] = [
        (b"\x1b[?0u", Some(Event::KnowsStrokes)),
        (b"\x1b[D", Some(Event::Key(left))),
        (b"\x1b[?15u", Some(Event::KnowsStrokes)),
        (b"\x1b[D", Some(Event::Stroke(Stroke::Down(left)))),
        (b"\x1b[1;1:2D", Some(Event::Stroke(Stroke::Repeat(left)))),
        // Shift has gone down in between.
        (b"\x1b[57441;2u", None),
        (b"\x1b[1;2:3D", Some(Event::Stroke(Stroke::Up(left)))),
        (b"\x1b[47:63;2u", Some(Event::Stroke(Stroke::Down(Key::Char('?'))))),
        // With Num Lock and Caps Lock.
        (b"\x1b[32;193u", Some(Event::Stroke(Stroke::Down(Key::Char(' '))))),
        (b"\x1b[27u", Some(Event::Stroke(Stroke::Down(Key::Escape)))),
        (b"\x1b[Q", Some(Event::Stroke(Stroke::Down(Key::Function(2))))),
        (b"\x1b[99;5u", Some(Event::Key(Key::Ctrl('c')))),
        (b"\x1b[1089::99;5u", Some(Event::Key(Key::Ctrl('c')))),
        (b"\x1b[O", Some(Event::Stroke(Stroke::AllUp))),
        (b"\x1b[?1u", Some(Event::KnowsStrokes)),
        (b"\x1b[D", Some(Event::Key(left))),
    ];
    let bytes = stream.each_ref().map(|(bytes, _)| *bytes).concat();
    let expected: Vec<Event> = stream.into_iter().filter_map(|(_, event)| event).collect();
    for packet in [1, 3, bytes.len()] {
        assert_eq!(decode(bytes.chunks(packet), 0), expected);
    }
    let release = [Event::Stroke(Stroke::Up(Key::Char('h')))];
    assert_eq!(decode(b"\x1b[104;1:3u".chunks(1), 200), release);
}

#[test]
fn an_arrow_is_never_esc_however_it_is_split_or_prefixed() {
    let arrows: [&[u8]; 5] = [b"\x1b[C", b"\x1bOC", b"\x1b\x1b[C", b"\x1b\x1bOC", b"\x1b[1;3C"];
    for arrow in arrows {
        for gap in [0, 80, 300, 990] {
            let splits = (1..arrow.len()).map(|at| vec![&arrow[..at], &arrow[at..]]);
            for packets in splits.chain([arrow.chunks(1).collect()]) {
                assert_eq!(
                    decode(packets.clone(), gap),
                    keys(&[Key::Arrow(Right)]),
                    "{packets:?}, {gap} ms"
                );
            }
        }
    }
}

#[test]
fn the_half_of_an_arrow_that_comes_after_all_patience_is_not_typed_as_letters() {
    for rest in [b"[D", b"OD"] {
        assert_eq!(decode([&b"\x1b"[..], rest], 2000), keys(&[Key::Escape, Key::Arrow(Left)]));
    }
}

#[test]
fn esc_comes_before_the_key_that_follows_it() {
    assert_eq!(decode([&b"\x1b"[..], b"f"], 60), [Event::Key(Key::Escape), F]);
}

#[test]
fn alt_with_any_key_leaves_the_next_key_alone() {
    for with_alt in 0x20..0x7f {
        for next in ['f', ' ', 'a', 'p', 'm'] {
            let events = decode([&[0x1b, with_alt][..], &[next as u8]], 60);
            assert_eq!(events, keys(&[Key::Char(next)]), "Alt+{}", char::from(with_alt));
        }
    }
}

#[test]
fn a_paste_is_one_bounded_text() {
    let bytes = [b"\x1b[200~", &[b'r'; 5000][..], b"\x03\x1b[201~f"].concat();
    assert_eq!(decode([&bytes[..]], 0), [Event::Paste("r".repeat(256)), F]);
}

#[test]
fn no_silence_turns_the_rest_of_a_paste_into_keys() {
    let packets: [&[u8]; 5] = [b"\x1b[200~a", b"r\r", b"\x1b[A", b"\x1b[20", b"1~f"];
    let events = decode(packets, 60_000);
    let (last, pasted) = events.split_last().unwrap();
    assert!(
        *last == F && pasted.iter().all(|event| matches!(event, Event::Paste(_))),
        "{events:?}"
    );
}

#[test]
fn esc_or_ctrl_c_ends_a_paste_that_has_lost_its_end() {
    let pasted = Event::Paste("a".into());
    assert_eq!(decode([&b"\x1b[200~a"[..], b"\x1b", b"f"], 900), [pasted.clone(), F]);
    assert_eq!(decode([&b"\x1b[200~a"[..], b"\x03"], 900), [pasted, Event::Key(Key::Ctrl('c'))]);
}

#[test]
fn a_release_is_of_the_button_that_was_pressed_and_a_modified_click_is_a_right_click() {
    let at = Position::new(2, 3);
    let acts = [MouseAct::Press(Button::Right), MouseAct::Release(Button::Right)];
    let clicks: [&[u8]; 6] = [
        b"\x1b[M\"#$\x1b[M##$",
        b"\x1b[M0#$\x1b[M3#$",
        b"\x1b[<16;3;4M\x1b[<16;3;4m",
        b"\x1b[<16;3;4M\x1b[<0;3;4m",
        b"\x1b[<4;3;4M\x1b[<4;3;4m",
        b"\x1b[<8;3;4M\x1b[<8;3;4m",
    ];
    for click in clicks {
        for gap in [0, 200] {
            assert_eq!(
                decode(click.chunks(1), gap),
                acts.map(|act| Event::Mouse(Mouse { act, at })),
                "{}",
                click.escape_ascii()
            );
        }
    }
}

#[test]
fn two_buttons_that_are_down_together_are_each_released() {
    use {
        Button::{Left, Right},
        MouseAct::{Press, Release},
    };
    let at = Position::new(2, 3);
    let acts = [Press(Left), Press(Right), Release(Left), Release(Right)];
    let both = b"\x1b[<0;3;4M\x1b[<2;3;4M\x1b[<0;3;4m\x1b[<2;3;4m";
    assert_eq!(decode([&both[..]], 0), acts.map(|act| Event::Mouse(Mouse { act, at })));
}

#[test]
fn a_click_at_impossible_coordinates_leaves_the_next_key_alone() {
    let clicks: [&[u8]; 4] = [b"\x1b[<0;0;0M", b"\x1b[<0;99999;1M", b"\x1b[M   ", b"\x1b[0;0;0M"];
    for click in clicks {
        assert_eq!(decode([click, b"f"], 0).last(), Some(&F), "{}", click.escape_ascii());
    }
}

#[test]
fn the_background_is_read_at_any_pace_and_is_never_typed() {
    let cases: [(&[u8], Background); 4] = [
        (b"\x1b]11;rgb:ffff/ffff/ffff\x1b\\", Background::Light),
        (b"\x1b]11;rgb:fd/f6/e3\x07", Background::Light),
        (b"\x1b]11;rgba:0000/2b2b/3636/ffff\x1b\\", Background::Dark),
        (b"\x1b]11;rgb:0/0/f\x07", Background::Dark),
    ];
    for (reply, background) in cases {
        for gap in [0, 90] {
            assert_eq!(decode(reply.chunks(1), gap), [Event::Background(background)]);
        }
    }
}

#[test]
fn escapes_and_line_breaks_are_not_printable() {
    assert_eq!(printable("a\x1b[2J\nb\u{202e}"), "a?[2J?b?");
    assert_eq!(printable(&"x".repeat(500)).len(), 63);
}

/// Each key of a terminal's description, with what it sends.
fn terminfo_keys(term: &str) -> Vec<(String, Vec<u8>)> {
    let run = |program: &str, arguments: &[&str]| {
        let output = std::process::Command::new(program).args(arguments).output().unwrap();
        assert!(output.status.success(), "{program} {arguments:?}");
        output.stdout
    };
    let description = String::from_utf8(run("infocmp", &["-1x", term])).unwrap();
    let names = description.lines().filter_map(|line| Some(line.trim().split_once('=')?.0));
    // `kmous` is only how a mouse report begins.
    let keys = names.filter(|name| name.starts_with('k') && *name != "kmous");
    keys.map(|name| (name.into(), run("tput", &["-T", term, name]))).collect()
}

#[test]
#[ignore = "needs ncurses-term"]
fn every_key_that_is_used_works_in_each_terminfo_and_none_swallows_the_next() {
    let used = [
        ("kcuu1", Key::Arrow(Up)),
        ("kcud1", Key::Arrow(Down)),
        ("kcub1", Key::Arrow(Left)),
        ("kcuf1", Key::Arrow(Right)),
        ("kpp kPRV kPRV5 kUP kUP5", Key::Far(Up)),
        ("knp kNXT kNXT5 kDN kDN5", Key::Far(Down)),
        ("khome kHOM kHOM5 kLFT kLFT5", Key::Far(Left)),
        ("kend kEND kEND5 kRIT kRIT5", Key::Far(Right)),
        ("kent", Key::Enter),
        ("kbs", Key::Backspace),
    ];
    for term in "xterm rxvt rxvt-unicode screen tmux linux putty vt100 vt220 st konsole".split(' ')
    {
        let keys = terminfo_keys(term);
        assert!(keys.len() > 10, "{term}");
        for (name, bytes) in keys {
            let mut events = decode([&bytes[..], b"f"], 0);
            assert_eq!(events.pop(), Some(F), "{term}: {name}");
            match used.iter().find(|(names, _)| names.split(' ').any(|own| own == name)) {
                Some((_, key)) => assert_eq!(events, [Event::Key(*key)], "{term}: {name}"),
                None => assert!(
                    events.len() < 2 && !events.contains(&Event::Key(Key::Escape)),
                    "{term}: {name}"
                ),
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]
    #[test]
    fn no_bytes_leave_the_keyboard_dead(noise in prop::collection::vec(prop_oneof![
        any::<u8>(),
        prop::sample::select(b"\x1b\x1b\x1b[[[<;;0129~MmOP]u?$".to_vec()),
    ], 0..80)) {
        let events = decode([&noise[..], b"\x1b", b"f"], 4000);
        prop_assert_eq!(events.last(), Some(&F));
    }
}
