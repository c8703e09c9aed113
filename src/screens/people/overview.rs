//! The lobby's People tab: who is here and at what, and the ways to play with them.

use ratatui::{
    layout::{Alignment, Constraint::Fill, Layout, Rect, Size},
    style::Style,
};

use super::{
    together::Together,
    watch::draw_person,
    ways::{self, COOP, RACE},
};
use crate::{
    cabinet::Level,
    games::catalogue,
    players::Name,
    screens::{
        avatar::Avatar,
        chrome::Chrome,
        screen::{Context, Effect, Screen},
    },
    term::Hue,
    ui::{Canvas, Card, Input, Menu, below, centred, format, inset, keys, kit, row, top},
};

#[derive(Default)]
pub struct PeopleScreen {
    menu: Menu,
}

struct Person<'a> {
    name: &'a Name,
    doing: String,
    percent: Option<u8>,
    can_be_watched: bool,
}

/// Those who can be watched come first, and the viewer last. Each is listed once.
fn people(cx: &Context) -> Vec<Person<'_>> {
    let own = &cx.visitor.player.name;
    let playing = cx.crowd.games.iter().map(|(name, activity)| Person {
        name,
        doing: catalogue::title(&activity.level),
        percent: activity.percent,
        can_be_watched: true,
    });
    let idle = |name, doing| Person { name, doing, percent: None, can_be_watched: false };
    let others = cx.crowd.others.iter().filter(|(name, _)| name != own).map(|(name, level)| {
        idle(name, level.as_ref().map_or("looking round".into(), catalogue::title))
    });
    let mut people: Vec<Person> = Vec::new();
    for person in playing.chain(others).chain([idle(own, "you".into())]) {
        if people.iter().all(|listed| listed.name != person.name) {
            people.push(person);
        }
    }
    people
}

impl Person<'_> {
    /// An avatar, and a whole name with a mark before it.
    fn tile_size(zoom: u16) -> Size {
        let avatar = Avatar::size(zoom);
        Size::new(avatar.width + zoom + Name::LONGEST as u16 + zoom, avatar.height + zoom - 1)
    }

    fn draw_tile(&self, canvas: &mut Canvas, tile: Rect, zoom: u16, is_selected: bool) {
        let theme = canvas.theme;
        let avatar = Avatar::of(self.name.as_str());
        let beside = avatar.draw_at_left(canvas, tile, zoom);
        let words = below(Rect { width: beside.width - zoom, ..beside }, 2 * (zoom - 1));
        if is_selected {
            canvas.fill(top(words, 1), theme.selected);
            canvas.text(Rect { x: words.x - 1, ..words }, "▸", theme.accent);
        }
        let colour = Style::new().fg(theme.hue(avatar.hue)).bold();
        canvas.text(words, self.name.as_str(), if is_selected { theme.selected } else { colour });
        canvas.text(row(words, 1), &format::shortened(&self.doing, words.width.into()), theme.dim);
        if self.can_be_watched {
            let rest = canvas.text(row(words, 2), "● live ", theme.hue(Hue::Coral));
            if let Some(percent) = self.percent {
                canvas.progress(rest, f64::from(percent) / 100.0, theme.good);
            }
        }
    }
}

impl PeopleScreen {
    /// As tiles if they all fit so, and else as a list that scrolls.
    fn draw_people(&mut self, canvas: &mut Canvas, area: Rect, people: &[Person], cx: &Context) {
        self.menu.selected = self.menu.selected.min(people.len() - 1);
        let fits = |&zoom: &u16| {
            let tile = Person::tile_size(zoom);
            let capacity = (area.width / tile.width) * (area.height / tile.height);
            canvas.has_pixels && people.len() <= capacity.into()
        };
        let Some(zoom) = [3, 2, 1].into_iter().find(fits) else {
            return self.menu.draw_rows(
                canvas,
                area,
                people.len(),
                |canvas, line, index, style| {
                    let Person { name, doing, percent, can_be_watched } = &people[index];
                    let doing =
                        if *can_be_watched { format!("● {doing}") } else { doing.clone() };
                    draw_person(canvas, line, name, &doing, *percent, style);
                },
            );
        };
        let size = Person::tile_size(zoom);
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
            person.draw_tile(canvas, tile, zoom, usize::from(index) == self.menu.selected);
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

impl Screen for PeopleScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let people = people(cx);
        if let Some(chosen) = self.menu.input(input, cx.settings(), people.len()) {
            let name = people[chosen].name.clone();
            if people[chosen].can_be_watched {
                cx.ask(Effect::Watch(name));
            } else {
                cx.tell(format!("{name} is in no game that can be watched."));
            }
            return;
        }
        // Tiles stand side by side.
        if let Some(direction) = Menu::nudge(input, cx.settings()) {
            self.menu.selected = Menu::turn(self.menu.selected, people.len(), direction.offset().0);
        }
        match cx.action(input, &[RACE, COOP]) {
            Some(RACE) => cx.open(Together::new(Level::is_race)),
            Some(COOP) => cx.open(Together::new(Level::is_coop)),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let page = centred(body, Size::new(146, 44));
        let page = inset(below(page, u16::from(page.height >= 18)), 1, 0);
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
        let inside = kit::heading(canvas, here, "Here now", Hue::Coral, note);
        let people = people(cx);
        let mut hints = Vec::new();
        if people.len() > 1 || people[0].can_be_watched {
            self.draw_people(canvas, inside, &people, cx);
        } else {
            draw_alone(canvas, inside, cx);
        }
        if people[0].can_be_watched {
            hints.extend([(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "watch")]);
        }
        hints.extend([(RACE, "race"), (COOP, "co-op")]);
        Chrome::new("People", hints)
    }
}
