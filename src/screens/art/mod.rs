//! The pictures that belong to the arcade, and not to a cabinet.

use crate::{
    term::Hue,
    ui::{Artwork, Sprite, artwork},
};

pub const DAILY: Artwork = artwork!("daily", Hue::Orange);
pub const RACE: Artwork = artwork!("race", Hue::Teal);
pub const COOP: Artwork = artwork!("coop", Hue::Pink);
pub const PARTY: Artwork = artwork!("party", Hue::Pink);
pub const WATCH: Artwork = artwork!("watch", Hue::Violet);
pub const SETTINGS: Artwork = artwork!("settings", Hue::Silver);
pub const HELP: Artwork = artwork!("help", Hue::Amber);

pub const TROPHY: Sprite = Sprite::new(include_str!("trophy.txt"));
pub const STAR: Sprite = Sprite::new(include_str!("star.txt"));
pub const CROWN: Sprite = Sprite::new(include_str!("crown.txt"));
pub const FLAME: Sprite = Sprite::new(include_str!("flame.txt"));
pub const JOYSTICK: Sprite = Sprite::new(include_str!("joystick.txt"));
pub const BUTTONS: Sprite = Sprite::new(include_str!("buttons.txt"));
