//! The ways into a match, and the matches that the player has open.

use std::time::Duration;

use jiff::Timestamp;
use ratatui::layout::{Alignment, Constraint, Layout, Rect, Size};

use super::code_field::CodeField;
use crate::{
    cabinet::{Level, PlayerRecords, Seat, Strength, Tempo, TimeControl},
    games::catalogue,
    leaderboards::Ladder,
    matches::{Match, MatchEntrance, Opponent, Pace, Proposal, standing},
    players::Name,
    referee::GameId,
    screens::{
        chrome::Chrome,
        help::Help,
        leaderboard,
        requests::MatchEffect,
        screen::{Context, Effect, Screen},
    },
    term::Hue,
    ui::{
        Canvas, Card, Input, Item, Menu, TextInput, below, centred, format, inset, keys, kit, top,
    },
};

/// The rows of the menu without any open match or level for one.
const MENU_ROWS: u16 = 10;
const LARGEST_PAGE: Size = Size::new(126, 39);
/// The rows of the section that explains the selected choice, with the gap above it.
const ABOUT_ROWS: u16 = 4;

pub struct Opponents {
    level: Level,
    strength: Strength,
    /// `None` is no clock against the bot, and the usual one against a person.
    clock: Option<TimeControl>,
    seat: Option<Seat>,
    code: CodeField,
    name: TextInput,
    menu: Menu,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum OpponentItem {
    Bot,
    /// By its place among the cabinet's levels for one.
    Solo(usize),
    QuickMatch,
    Invite,
    Join,
    Challenge,
    Clock,
    Seat,
    Open(GameId),
}

/// The neighbour of a value in a ring of them.
fn neighbour<T: Copy + PartialEq>(ring: &[T], value: T, step: i32) -> T {
    let place = ring.iter().position(|own| *own == value).unwrap_or(0);
    ring[Menu::turn(place, ring.len(), step)]
}

impl Opponents {
    pub fn new(level: Level, clock: Option<TimeControl>) -> Self {
        Self {
            level,
            strength: Strength::ALL[1],
            clock,
            seat: None,
            code: CodeField::new(),
            name: TextInput::new("", Name::LONGEST, Name::allows),
            menu: Menu::default(),
        }
    }

    fn open_matches<'a>(&'a self, cx: &'a Context) -> impl Iterator<Item = &'a (Match, Seat)> {
        cx.matches.iter().filter(|(open, _)| open.level == self.level.id)
    }

    /// The open matches come last, so that the rest stay in place while those are read.
    fn choices(&self, cx: &Context) -> Vec<OpponentItem> {
        let solo = (0..self.solo_levels().count()).map(OpponentItem::Solo);
        let ways = [
            OpponentItem::QuickMatch,
            OpponentItem::Invite,
            OpponentItem::Join,
            OpponentItem::Challenge,
            OpponentItem::Clock,
            OpponentItem::Seat,
        ];
        [OpponentItem::Bot]
            .into_iter()
            .chain(solo)
            .chain(ways)
            .chain(self.open_matches(cx).map(|(open, _)| OpponentItem::Open(open.id)))
            .collect()
    }

    fn solo_levels(&self) -> impl Iterator<Item = &'static Level> {
        catalogue::solo_levels_of(self.level.cabinet)
    }

    /// The level whose leaderboard goes with the selected choice.
    fn ranked_level(&self, cx: &Context) -> Level {
        let tempo = match self.choices(cx).get(self.menu.selected) {
            Some(&OpponentItem::Solo(index)) if let Some(solo) = self.solo_levels().nth(index) => {
                return solo.clone();
            }
            Some(OpponentItem::Challenge) => Tempo::Correspondence,
            _ => self.live_clock().map_or(Tempo::Slow, TimeControl::tempo),
        };
        self.level.clone().at_tempo(tempo)
    }

    fn live_clock(&self) -> Option<TimeControl> {
        self.clock.or(self.clocks().first().copied())
    }

    fn clocks(&self) -> &'static [TimeControl] {
        self.level.matches.map_or(&[], |terms| terms.clocks)
    }

    fn adjust(&mut self, choice: OpponentItem, step: i32) {
        match choice {
            OpponentItem::Bot => self.strength = neighbour(&Strength::ALL, self.strength, step),
            OpponentItem::Clock => {
                let ring: Vec<Option<TimeControl>> =
                    [None].into_iter().chain(self.clocks().iter().copied().map(Some)).collect();
                self.clock = neighbour(&ring, self.clock, step);
            }
            OpponentItem::Seat => {
                self.seat =
                    neighbour(&[None, Some(Seat::First), Some(Seat::Second)], self.seat, step)
            }
            _ => {}
        }
    }

    fn go(&mut self, choice: OpponentItem, cx: &mut Context) {
        let opponent = match choice {
            OpponentItem::Bot => Opponent::Bot(self.strength),
            OpponentItem::QuickMatch => Opponent::Stranger,
            OpponentItem::Invite => Opponent::Friend,
            OpponentItem::Challenge if let Err(why) = cx.visitor.may_challenge() => {
                return cx.tell(format!("Sorry, {why}."));
            }
            OpponentItem::Challenge => match self.name.text().parse() {
                Ok(name) => Opponent::Named(name),
                Err(_) => return cx.tell("Type a player's name, then press Enter."),
            },
            OpponentItem::Join => {
                let advice = "Type the five letters and digits of the code, then press Enter.";
                return self.code.join(advice, cx);
            }
            OpponentItem::Solo(index) => {
                return cx
                    .effects
                    .extend(self.solo_levels().nth(index).cloned().map(Effect::start));
            }
            OpponentItem::Open(id) => {
                return cx.ask_match(MatchEffect::Enter(MatchEntrance::Own(id)));
            }
            OpponentItem::Clock | OpponentItem::Seat => return self.adjust(choice, 1),
        };
        let proposal =
            Proposal { level: self.level.id.clone(), opponent, clock: self.clock, seat: self.seat };
        cx.ask_match(MatchEffect::Enter(MatchEntrance::New(proposal)));
    }

    fn items(&self, cx: &Context) -> Vec<Item> {
        let live_clock = self.live_clock().map(|clock| clock.to_string()).unwrap_or_default();
        let clock = if self.clock.is_some() {
            live_clock.clone()
        } else {
            format!("{live_clock}, bot untimed")
        };
        let blanks = |typed: &str, width: usize| format!("{typed:_<width$}");
        let mut items = vec![
            Item::adjustable(
                "Play the bot",
                format!("{} {}", self.strength.number(), self.strength.title()),
            )
            .under(Some("On your own")),
        ];
        items.extend(self.solo_levels().map(|level| Item::new(&level.title, cx.standing(level))));
        let side = self.seat.zip(self.level.matches).map(|(seat, terms)| terms.sides[seat.index()]);
        items.extend([
            Item::new("Quick match", format!("a stranger, {live_clock}"))
                .under(Some("Against people")),
            Item::new("Invite a friend", format!("by code, {live_clock}")),
            Item::new("Join with a code", self.code.shown()),
            Item::new("Challenge", blanks(self.name.text(), Name::LONGEST)),
            Item::adjustable("Clock", clock).under(Some("Terms")),
            Item::adjustable("Your side", side.unwrap_or("any")),
        ]);
        for (index, (open, seat)) in self.open_matches(cx).enumerate() {
            let left = match (open.pace, open.time_to_act(Timestamp::now())) {
                (Pace::Correspondence, Some(left)) => format!(", {}", format::time_left(left)),
                (Pace::Live(clock), _) => format!(", {clock}"),
                _ => String::new(),
            };
            let item = Item::new(
                &open.side(seat.other()).name,
                format!("{}{left}", standing(open, *seat)),
            );
            items.push(item.under((index == 0).then_some("Your matches")));
        }
        items
    }

    fn draw_sign(&self, canvas: &mut Canvas, area: Rect) {
        let Some(cabinet) = catalogue::cabinet(self.level.cabinet.command) else { return };
        let art = cabinet.artwork();
        let width = Card::SIZE.width * area.height / Card::POSTER_ROWS;
        let [poster, words] = Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)])
            .spacing(3)
            .areas(area);
        if kit::picture(canvas, poster, art.poster, 2).is_none() {
            art.draw_poster(canvas, poster);
        }
        let name = top(words, words.height - 2);
        kit::big(canvas, name, self.level.cabinet.name, art.hue, Alignment::Left);
        let blurb = below(words, words.height - 1);
        canvas.text(blurb, self.level.blurb, canvas.theme.dim);
    }
}

impl OpponentItem {
    fn note(self) -> &'static str {
        match self {
            Self::Bot => "Its strength goes from 1, which a beginner can beat, to 6. Not rated.",
            Self::Solo(_) => "A game on your own, with a new deal each time.",
            Self::QuickMatch => "Play the next person who asks for the same clock. Rated.",
            Self::Invite => "Get a code for a friend, and play now. Rated.",
            Self::Join => "Type the code that your friend has sent you.",
            Self::Challenge => "Type a player's name. You each have three days a move. Rated.",
            Self::Clock => "Minutes for the game, plus seconds for each move.",
            Self::Seat => "Any: you start against the bot or in a challenge. Else it is by lot.",
            Self::Open(_) => "Go on with this match.",
        }
    }
}

impl Screen for Opponents {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let choices = self.choices(cx);
        let was_typing = match choices.get(self.menu.selected) {
            Some(OpponentItem::Join) => self.code.input(input),
            Some(OpponentItem::Challenge) => self.name.input(input),
            _ => false,
        };
        if was_typing {
            return;
        }
        let chosen = self.menu.input(input, cx.settings(), choices.len());
        let choice = choices[self.menu.selected];
        if let Some(way) = Menu::nudge(input, cx.settings()) {
            self.adjust(choice, way.offset().0);
        } else if chosen.is_some() {
            self.go(choice, cx);
        } else if cx.settings().asks(input, keys::HELP) {
            cx.open(Help::new(Some(self.level.cabinet)));
        } else if cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let choice = self.choices(cx).get(self.menu.selected).copied();
        let mut note = choice.map_or("", OpponentItem::note);
        let mut page = centred(body, LARGEST_PAGE);
        let is_large = page.as_size() == LARGEST_PAGE && canvas.has_pixels;
        let sign_rows = if is_large { 2 * Card::POSTER_ROWS } else { Card::POSTER_ROWS };
        let menu_rows = MENU_ROWS + self.solo_levels().count() as u16;
        if page.width >= 76 && page.height > sign_rows + menu_rows + ABOUT_ROWS {
            self.draw_sign(canvas, top(inset(page, 2, 0), sign_rows));
            page = below(page, sign_rows + 1);
        }
        // The last column is for the menu's arrows.
        let (left, right) =
            leaderboard::split(Rect { width: page.width.saturating_sub(1), ..page });
        let items = self.items(cx);
        let rows = Menu::height(&items);
        self.menu.draw(canvas, top(left, rows), &items);
        if left.height >= rows + ABOUT_ROWS {
            let about = inset(below(left, rows + 1), 1, 0);
            let inside = kit::heading(canvas, about, "How it works", Hue::Silver, "");
            canvas.paragraph(inside, std::mem::take(&mut note));
        }
        leaderboard::draw_records(canvas, right, &self.ranked_level(cx), cx);
        if self.open_matches(cx).next().is_some() {
            canvas.stale_in(Duration::from_mins(1));
        }
        let hints = [
            (keys::UP, ""),
            (keys::DOWN, "choose"),
            (keys::LEFT, ""),
            (keys::RIGHT, "change"),
            (keys::SELECT, "go"),
            (keys::HELP, "help"),
            (keys::BACK, "back"),
        ];
        let has_text_field = matches!(choice, Some(OpponentItem::Join | OpponentItem::Challenge));
        Chrome { has_text_field, ..Chrome::new(self.level.path(), hints).noting(note) }
    }

    fn wants_scores(&self, cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.ranked_level(cx))
    }
}
