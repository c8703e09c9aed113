//! Look, sound, controls and keys, with a live preview.

use ratatui::layout::{Rect, Size};

use crate::{
    cabinet::{Game, Label, Scene, Viewer},
    games::catalogue::CABINETS,
    screens::{
        chrome::Chrome,
        leaderboard,
        screen::{Context, Effect, Screen},
        visitor::settings_in,
    },
    sound::Cue,
    term::{Direction, Key},
    ui::{
        Action, Canvas, Input, Item, Menu, centred, keys,
        settings::{ANIMATIONS, Choice, TERMINAL_SOUND, THEME, VOLUMES, WATCHABLE},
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
        let actions = own.iter().chain(&keys::REMAPPABLE);
        actions.map(|&action| Setting::Key(Binding { cabinet, action })).collect::<Vec<_>>()
    };
    let mut groups = vec![
        ("Look", choices(&[THEME, ANIMATIONS, WATCHABLE])),
        ("Sound", choices(&[&[TERMINAL_SOUND][..], &VOLUMES].concat())),
        ("Keys everywhere", bindings(None, &[])),
    ];
    for cabinet in CABINETS {
        let own = [choices(cabinet.choices()), bindings(Some(cabinet.label()), cabinet.actions())];
        groups.push((cabinet.label().name, own.concat()));
    }
    groups.push(("", vec![Setting::ResetKeys]));
    let mut all = Vec::new();
    for (heading, group) in groups {
        for (index, setting) in group.into_iter().enumerate() {
            all.push(((index == 0).then_some(heading), setting));
        }
    }
    all
}

fn bind(Binding { cabinet, action }: Binding, key: char, cx: &mut Context) {
    cx.change_settings(|settings| match cabinet {
        Some(label) => settings.bind_in(label.command, action, key),
        None => settings.bind(action, key),
    });
    let keyless = settings().into_iter().find_map(|(_, setting)| match setting {
        Setting::Key(other) if other.keys(cx).is_empty() => Some(other.action.label),
        _ => None,
    });
    if let Some(label) = keyless {
        cx.tell(format!("{label} has no key now. Give it another."));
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

impl Screen for SettingsScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if let Some(binding) = self.rebinding {
            match input {
                Input::Key(Key::Char(key)) if key.is_ascii_digit() => {
                    return cx.tell("Digits are for typing numbers. Press another key.");
                }
                Input::Key(Key::Char(key)) => bind(binding, *key, cx),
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
        let own = cx.settings();
        let item = |&(heading, setting): &(_, Setting)| {
            match setting {
                Setting::Choice(choice) => Item::adjustable(choice.label, own.value(choice)),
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
        let (left, right) = leaderboard::split(centred(body, Size::new(100, 34)));
        let inside = canvas.panel(left, "");
        self.menu.draw(canvas, inside, &all.iter().map(item).collect::<Vec<_>>());
        if let Some(game) = &mut self.preview {
            let inside = canvas.panel(right, "Preview");
            game.draw(canvas, inside, &Scene { viewer: Viewer::Watcher, ..Scene::default() });
        }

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
            Setting::ResetKeys => String::new(),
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
