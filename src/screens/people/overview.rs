//! The lobby's People tab: who is here and at what, and the ways to play with them.

use ratatui::{
    layout::{Alignment, Constraint::Fill, Layout, Rect, Size},
    style::Style,
};

use super::{
    acquaintances::{Person, Whereabouts, acquaintances},
    together::Together,
    watch::draw_person,
    ways::{self, COOP, RACE},
};
use crate::{
    cabinet::Level,
    players::Name,
    screens::{
        avatar::Avatar,
        chrome::Chrome,
        friends::{Chooser, ChosenFor, person_keys},
        requests::FriendEffect,
        screen::{Context, Effect, Screen},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Card, Input, Menu, below, centred, format, keys, kit, row, top},
};

const PROFILE: Action = Action::new("people.profile", "Profile", &[Key::Char('p')]);
const FIND: Action = Action::new("people.find", "Find a player", &[Key::Char('n')]);

#[derive(Default)]
pub struct PeopleScreen {
    menu: Menu,
    selected: Option<Name>,
}

/// Room for an avatar, and for a whole name with a mark before it.
fn tile_size(zoom: u16) -> Size {
    let avatar = Avatar::size(zoom);
    Size::new(avatar.width + zoom + Name::LONGEST as u16 + zoom, avatar.height + zoom - 1)
}

fn draw_tile(person: &Person, canvas: &mut Canvas, tile: Rect, zoom: u16, is_selected: bool) {
    let theme = canvas.theme;
    let avatar = Avatar::of(person.name.as_str());
    let beside = avatar.draw_at_left(canvas, tile, zoom);
    let words = below(Rect { width: beside.width - zoom, ..beside }, 2 * (zoom - 1));
    if is_selected {
        canvas.fill(top(words, 1), theme.selected);
        canvas.text(Rect { x: words.x - 1, ..words }, "▸", theme.accent);
    }
    let colour = Style::new().fg(theme.hue(avatar.hue)).bold();
    let colour =
        if person.whereabouts == Whereabouts::Elsewhere { theme.dim.into() } else { colour };
    canvas.text(words, person.name.as_str(), if is_selected { theme.selected } else { colour });
    canvas.text(row(words, 1), &format::shortened(&person.doing, words.width.into()), theme.dim);
    if person.can_be_watched() {
        let rest = canvas.text(row(words, 2), "● live ", theme.hue(Hue::Coral));
        if let Some(percent) = person.percent {
            canvas.progress(rest, f64::from(percent) / 100.0, theme.good);
        }
    } else if person.is_followed {
        canvas.text(row(words, 2), "friend", theme.hue(Hue::Pink));
    }
}

impl PeopleScreen {
    /// Keeps the selection with its player, however the others come and go.
    fn list<'a>(&mut self, cx: &'a Context) -> Vec<Person<'a>> {
        let people = acquaintances(cx);
        let place = people.iter().position(|person| Some(person.name) == self.selected.as_ref());
        self.menu.selected = place.unwrap_or(self.menu.selected).min(people.len() - 1);
        people
    }

    /// Gives the selected player, and what choosing them does if the input chose them.
    fn select(&mut self, input: &Input, cx: &Context) -> (Name, Option<Effect>) {
        let people = self.list(cx);
        let is_chosen = self.menu.input(input, cx.settings(), people.len()).is_some();
        // Tiles stand side by side.
        if let Some(direction) = Menu::nudge(input, cx.settings()) {
            self.menu.selected = Menu::turn(self.menu.selected, people.len(), direction.offset().0);
        }
        let person = &people[self.menu.selected.min(people.len() - 1)];
        let name = person.name.clone();
        // A visitor who is alone is selected by default, so the selection moves to whoever comes
        // next.
        self.selected = Some(name.clone()).filter(|_| people.len() > 1);
        let effect = if person.can_be_watched() {
            Effect::Watch(name.clone())
        } else {
            profile_of(&name, cx)
        };
        (name, is_chosen.then_some(effect))
    }

    /// As tiles if they all fit so, and else as a list that scrolls.
    fn draw_people(&mut self, canvas: &mut Canvas, area: Rect, people: &[Person], cx: &Context) {
        let fits = |&zoom: &u16| {
            let tile = tile_size(zoom);
            let capacity = (area.width / tile.width) * (area.height / tile.height);
            canvas.has_pixels && people.len() <= capacity.into()
        };
        let Some(zoom) = [3, 2, 1].into_iter().find(fits) else {
            return self.menu.draw_rows(
                canvas,
                area,
                people.len(),
                |canvas, line, index, style| {
                    let person = &people[index];
                    draw_person(
                        canvas,
                        line,
                        person.name,
                        &person.in_a_line(),
                        person.percent,
                        style,
                    );
                },
            );
        };
        let size = tile_size(zoom);
        let columns = (area.width / size.width).min(people.len() as u16);
        let pitch = area.width / columns;
        let lines = (people.len() as u16).div_ceil(columns);
        let rows = lines * size.height;
        let invitation = cx.venue.invitation();
        let words_rows = kit::wrapped_rows(&invitation, area.width) + 1;
        let words_rows = if rows + words_rows <= area.height { words_rows } else { 0 };
        let area = centred(area, Size::new(area.width, rows + words_rows));
        kit::wrapped(
            canvas,
            below(area, rows + 1),
            &invitation,
            canvas.theme.dim,
            Alignment::Center,
        );
        for (index, person) in (0..).zip(people) {
            let x = area.x + index % columns * pitch + (pitch - size.width) / 2;
            let tile =
                Rect::new(x, area.y + index / columns * size.height, size.width, size.height);
            draw_tile(person, canvas, tile, zoom, usize::from(index) == self.menu.selected);
            canvas.button(tile, Input::Pick(index.into()));
        }
    }
}

/// The viewer between two free seats, and how to fill those.
fn draw_alone(canvas: &mut Canvas, area: Rect, cx: &Context) {
    let theme = canvas.theme;
    let invitation = cx.venue.invitation();
    let words_rows = 1 + kit::wrapped_rows(&invitation, area.width);
    let fits = |&zoom: &u16| {
        let size = Avatar::size(zoom);
        canvas.has_pixels
            && size.height + 1 + words_rows <= area.height
            && 4 * size.width <= area.width
    };
    let zoom = [3, 2, 1].into_iter().find(fits).unwrap_or(0);
    let size = Avatar::size(zoom);
    let place = centred(area, Size::new(area.width, size.height + 1 + words_rows));
    let line = centred(top(place, size.height), Size::new(9 * size.width / 2, size.height));
    let avatars = [Avatar::NOBODY, Avatar::of(cx.visitor.player.name.as_str()), Avatar::NOBODY];
    for (&seat, avatar) in Layout::horizontal([Fill(1); 3]).split(line).iter().zip(avatars) {
        avatar.draw(canvas, seat, zoom);
    }
    let words = below(place, size.height + 1);
    canvas.centre(words, "You have the arcade to yourself.", Style::new().fg(theme.text).bold());
    kit::wrapped(canvas, below(words, 1), &invitation, theme.dim, Alignment::Center);
}

fn profile_of(name: &Name, cx: &Context) -> Effect {
    let other = Some(name.clone()).filter(|name| *name != cx.visitor.player.name);
    Effect::Friend(FriendEffect::ShowProfile(other))
}

impl Screen for PeopleScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let (name, chosen) = self.select(input, cx);
        cx.effects.extend(chosen);
        match cx.action(input, &[RACE, COOP, PROFILE, FIND]) {
            Some(RACE) => cx.open(Together::new(Level::is_race)),
            Some(COOP) => cx.open(Together::new(Level::is_coop)),
            Some(PROFILE) => cx.ask(profile_of(&name, cx)),
            Some(_) => cx.open(Chooser::new(ChosenFor::Profile)),
            None => _ = person_keys::input(input, &name, cx),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let page = kit::page(body, Size::new(146, 44));
        let ways_rows = match (page.width, page.height) {
            (120.., 36..) if canvas.has_pixels => 2 * Card::POSTER_ROWS + 2,
            (70.., 22..) => Card::POSTER_ROWS + 2,
            (70.., 18..) => Card::POSTER_ROWS + 1,
            _ => Card::SMALL_SIZE.height + 1,
        };
        let here = top(page, page.height.saturating_sub(ways_rows + 1));
        ways::draw(canvas, below(page, here.height + 1), cx);

        let live = format::plural(cx.crowd.live_games, "live game");
        let note = if cx.crowd.live_games > 0 { live.as_str() } else { "" };
        let people = self.list(cx);
        let has_absent = people.iter().any(|person| person.whereabouts == Whereabouts::Elsewhere);
        let title = if has_absent { "Here now, and friends" } else { "Here now" };
        let inside = kit::heading(canvas, here, title, Hue::Coral, note);
        let selected = &people[self.menu.selected];
        let mut hints = Vec::new();
        if people.len() > 1 || selected.can_be_watched() {
            self.draw_people(canvas, inside, &people, cx);
            if selected.can_be_watched() {
                hints.extend([(keys::SELECT, "watch"), (PROFILE, "profile")]);
            } else {
                hints.push((keys::SELECT, "profile"));
            }
        } else {
            draw_alone(canvas, inside, cx);
        }
        hints.extend(person_keys::hints(selected.name, cx));
        hints.extend([(FIND, "find"), (RACE, "race"), (COOP, "co-op")]);
        Chrome::new("People", hints)
    }
}
