//! Look, sound, controls and keys, with a live preview.

use ratatui::layout::{Alignment, Constraint, Layout, Rect, Size};

use crate::{
    cabinet::{Game, Label, Scene, Viewer},
    games::catalogue::CABINETS,
    screens::{
        art,
        chrome::Chrome,
        screen::{Context, Effect, Screen},
        sign,
        visitor::settings_in,
    },
    sound::Cue,
    term::{Direction, Hue, Key},
    ui::{
        Action, Canvas, Card, Input, Item, KeyPhase, Menu, below, inset, keys, kit,
        settings::{
            ANIMATIONS, Choice, EXPERT_FIGURES, LAYOUT, NOTIFICATIONS, PACE, PRIVACY, SECOND_PRESS,
            TERMINAL_SOUND, THEME, VOLUMES,
        },
        top,
    },
};

pub struct SettingsScreen {
    menu: Menu,
    /// The action that gets the next key pressed.
    rebinding: Option<Binding>,
    preview: Option<Box<dyn Game>>,
}

impl Default for SettingsScreen {
    fn default() -> Self {
        let preview = CABINETS.iter().find_map(|cabinet| cabinet.sample());
        Self { menu: Menu::default(), rebinding: None, preview }
    }
}

/// An action in one cabinet, or in the whole arcade.
#[derive(Clone, Copy)]
struct Binding {
    cabinet: Option<Label>,
    action: Action,
}

impl Binding {
    fn would_take_from_menus(self, key: Key) -> bool {
        let holds_in_menus = self.cabinet.is_none() && self.action.phase() == KeyPhase::Always;
        holds_in_menus && matches!(key, Key::Char('0'..='9') | Key::Enter | Key::Tab | Key::Ctrl(_))
    }

    fn keys(self, cx: &Context) -> Vec<Key> {
        settings_in(self.cabinet, &cx.visitor.player.settings).keys(self.action).collect()
    }
}

#[derive(Clone, Copy)]
enum Setting {
    Choice(Choice),
    Key(Binding),
    ResetKeys,
}

/// Each with the heading that goes above it.
fn settings() -> Vec<(Option<&'static str>, Setting)> {
    let choices =
        |choices: &[Choice]| choices.iter().copied().map(Setting::Choice).collect::<Vec<_>>();
    let bindings = |cabinet, own: &[Action]| {
        own.iter().map(|&action| Setting::Key(Binding { cabinet, action })).collect::<Vec<_>>()
    };
    let mut groups = vec![
        ("Look", choices(&[THEME, ANIMATIONS, EXPERT_FIGURES, NOTIFICATIONS])),
        ("Privacy", choices(&PRIVACY)),
        ("Sound", choices(&[&[TERMINAL_SOUND][..], &VOLUMES].concat())),
        ("Against the clock", choices(&[SECOND_PRESS, PACE])),
        ("Keys everywhere", [choices(&[LAYOUT]), bindings(None, &keys::REMAPPABLE)].concat()),
    ];
    for cabinet in CABINETS {
        let own = [
            choices(cabinet.choices()),
            bindings(Some(cabinet.label()), cabinet.actions()),
            bindings(Some(cabinet.label()), &keys::REMAPPABLE),
        ];
        groups.push((cabinet.label().name, own.concat()));
    }
    groups.push(("Keys after a game", bindings(None, &keys::IN_RESULT)));
    groups.push(("Keys in a replay", bindings(None, &keys::IN_REPLAY)));
    groups.push(("Start afresh", vec![Setting::ResetKeys]));
    let mut all = Vec::new();
    for (heading, group) in groups {
        for (index, setting) in group.into_iter().enumerate() {
            all.push(((index == 0).then_some(heading), setting));
        }
    }
    all
}

fn bind(Binding { cabinet, action }: Binding, key: Key, cx: &mut Context) {
    let all_bindings = || {
        settings().into_iter().filter_map(|(_, setting)| match setting {
            Setting::Key(binding) => Some(binding),
            _ => None,
        })
    };
    let holders: Vec<Binding> =
        all_bindings().filter(|other| other.keys(cx).contains(&key)).collect();
    cx.change_settings(|settings| match cabinet {
        Some(label) => settings.bind_in(label.command, action, key),
        None => settings.bind(action, key),
    });
    if let Some(keyless) = all_bindings().find(|other| other.keys(cx).is_empty()) {
        cx.tell(format!("{} has no key now. Give it another.", keyless.action.label));
    } else if let Some(loser) = holders.iter().find(|other| !other.keys(cx).contains(&key)) {
        cx.tell(format!("{} has lost {key}, and keeps its other keys.", loser.action.label));
    }
}

fn turn(choice: Choice, direction: Direction, cx: &mut Context) {
    let is_volume = VOLUMES.contains(&choice);
    let end = if direction == Direction::Left { 0 } else { choice.values.len() - 1 };
    // A volume must not leap from silent to loudest.
    if is_volume && cx.settings().get(choice) == end {
        return;
    }
    cx.change_settings(|settings| settings.turn(choice, direction));
    if choice == THEME {
        cx.theme = None;
    }
    if is_volume || choice == TERMINAL_SOUND {
        cx.ask(Effect::Sound(if is_volume { Cue::Score } else { Cue::Win }));
    }
}

/// A volume has a meter.
fn shown_value(choice: Choice, cx: &Context) -> String {
    let value = cx.settings().value(choice);
    if !VOLUMES.contains(&choice) {
        return value.into();
    }
    let level = cx.settings().get(choice);
    let rest = choice.values.len() - 1 - level;
    format!("{}{} {value:>2}", "━".repeat(level), "─".repeat(rest))
}

impl SettingsScreen {
    fn draw_preview(&mut self, canvas: &mut Canvas, area: Rect) {
        const NAME_ROWS: u16 = 4;
        let Some(game) = self.preview.as_mut().filter(|_| !area.is_empty()) else { return };
        let theme = canvas.theme;
        let mut inside = kit::heading(canvas, area, "Preview", Hue::Amber, theme.name);
        if canvas.has_pixels && inside.height >= game.size().height + NAME_ROWS + 2 {
            let name = theme.name.rsplit('-').next().unwrap_or_default();
            kit::big(canvas, top(inside, NAME_ROWS), name, Hue::Amber, Alignment::Center);
            inside = below(inside, NAME_ROWS);
        }
        game.draw(canvas, inside, &Scene { viewer: Viewer::Watcher, ..Scene::default() });
    }
}

impl Screen for SettingsScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if let Some(binding) = self.rebinding {
            match input {
                Input::Key(Key::Escape) => {}
                Input::Key(key) if binding.would_take_from_menus(*key) => {
                    return cx
                        .tell("The menus need that key. Press another, or set it for one game.");
                }
                Input::Key(key) => bind(binding, *key, cx),
                Input::Mouse(_) => return,
                _ => {}
            }
            self.rebinding = None;
            return;
        }
        let all = settings();
        let is_chosen = self.menu.input(input, cx.settings(), all.len()).is_some();
        match (all[self.menu.selected].1, Menu::nudge(input, cx.settings())) {
            (Setting::Choice(choice), Some(direction)) => turn(choice, direction, cx),
            (Setting::Choice(choice), _) if is_chosen => turn(choice, Direction::Right, cx),
            (Setting::Key(binding), _) if is_chosen => self.rebinding = Some(binding),
            (Setting::ResetKeys, _) if is_chosen => {
                cx.change_settings(|settings| settings.reset_keys())
            }
            _ if cx.settings().asks(input, keys::BACK) => cx.ask(Effect::Close),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let all = settings();
        let item = |&(heading, setting): &(_, Setting)| {
            match setting {
                Setting::Choice(choice) => Item::adjustable(choice.label, shown_value(choice, cx)),
                Setting::Key(binding) => {
                    let keys: Vec<String> = binding.keys(cx).iter().map(Key::to_string).collect();
                    Item::new(
                        binding.action.label,
                        if keys.is_empty() { "no key".into() } else { keys.join(" ") },
                    )
                }
                Setting::ResetKeys => Item::new("Reset all keys", ""),
            }
            .under(heading)
        };
        let page = kit::page(body, Size::new(140, 44));
        let (mut left, right) = if page.width < 74 {
            (page, Rect::ZERO)
        } else {
            let list = Constraint::Length((page.width / 2).min(64));
            Layout::horizontal([list, Constraint::Fill(1)]).spacing(3).areas::<2>(page).into()
        };
        if left.height >= 34 {
            sign::draw(canvas, inset(left, 1, 0), Card::POSTER_ROWS, art::SETTINGS, "Settings");
            left = below(left, Card::POSTER_ROWS + 1);
        }
        self.menu.draw(canvas, left, &all.iter().map(item).collect::<Vec<_>>());
        self.draw_preview(canvas, right);

        if let Some(Binding { action, .. }) = self.rebinding {
            return Chrome::new("Settings", [(keys::BACK, "cancel")])
                .noting(format!("Press a new key for: {}", action.label));
        }
        let note = match all[self.menu.selected].1 {
            Setting::Choice(choice) => choice.about.replace("{ssh}", &cx.venue.ssh("play")),
            Setting::Key(Binding { cabinet: Some(label), .. }) => {
                format!("Choose an action, then press its key in {}.", label.name)
            }
            Setting::Key(_) => "Choose an action, then press the key that you want for it.".into(),
            Setting::ResetKeys => "Gives every action its usual keys again.".into(),
        };
        let hints = [
            (keys::UP, ""),
            (keys::DOWN, "choose"),
            (keys::LEFT, ""),
            (keys::RIGHT, "change"),
            (keys::BACK, "back"),
        ];
        Chrome::new("Settings", hints).noting(note)
    }
}
