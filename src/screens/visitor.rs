//! Who is visiting, and where.

use crate::{
    cabinet::Label,
    games::catalogue,
    players::{Code, KeyPrint, Name, Player, Profile},
    ui::settings::Settings,
};

/// What is the same for every visitor.
pub struct Venue {
    /// What comes before and after the user name in the `ssh` line.
    pub ssh_line: (String, String),
    pub title: String,
    pub greeting: String,
    pub max_pace: u32,
}

impl Venue {
    pub fn ssh(&self, user: impl std::fmt::Display) -> String {
        format!("{}{user}{}", self.ssh_line.0, self.ssh_line.1)
    }

    pub fn invitation(&self) -> String {
        format!("Friends join you with: {}", self.ssh("play"))
    }

    /// The line to which a command that opens a screen can be added.
    pub fn ssh_with_terminal(&self) -> String {
        self.ssh("play").replacen("ssh ", "ssh -t ", 1)
    }
}

#[derive(Clone)]
pub struct Visitor {
    pub player: Player,
    pub profile: Profile,
    /// Came with neither a key nor a code.
    pub is_guest: bool,
    /// The store has them, or is about to.
    pub is_enrolled: bool,
    /// The key of this connection.
    pub key: Option<KeyPrint>,
    /// A sign-in code made in this visit. Only its hash is stored.
    pub code: Option<Code>,
    /// Their user name, if it would do as a display name.
    pub suggested_name: Option<Name>,
}

impl Visitor {
    /// Or else why not, as a clause.
    pub fn may_challenge(&self) -> Result<(), &'static str> {
        if self.is_guest {
            Err("a guest cannot challenge; come with an SSH key or your sign-in code")
        } else {
            Ok(())
        }
    }
}

/// A player's settings as they hold in a cabinet, or outside all of them.
pub fn settings_in(cabinet: Option<Label>, stored: &Settings) -> Settings {
    let command = cabinet.map(|label| label.command);
    let actions = command.and_then(catalogue::cabinet).map_or(&[][..], |cabinet| cabinet.actions());
    stored.within(command, actions)
}
