//! Who is visiting, and where.

use crate::{
    cabinet::Label,
    config::PublicUrl,
    games::catalogue,
    players::{Code, KeyPrint, Name, Player, Profile},
    referee::GameId,
    ui::settings::Settings,
};

/// What is the same for every visitor.
pub struct Venue {
    /// What comes before and after the user name in the `ssh` line.
    pub ssh_line: (String, String),
    /// Where the web pages are, if the operator has said so.
    pub url: Option<PublicUrl>,
    pub title: String,
    pub greeting: String,
    pub max_pace: u32,
}

impl Venue {
    pub fn ssh(&self, user: impl std::fmt::Display) -> String {
        format!("{}{user}{}", self.ssh_line.0, self.ssh_line.1)
    }

    pub fn link_to(&self, game: GameId) -> Option<String> {
        Some(format!("{}/games/{game}", self.url.as_ref()?))
    }

    /// The last lines of a shared card.
    pub fn way_in(&self) -> String {
        match &self.url {
            Some(url) => format!("{url}/today\n{}", self.ssh("play")),
            None => self.ssh("play"),
        }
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
    /// A guest who has never played, and so may see what anybody may.
    pub fn stranger() -> Self {
        Self {
            player: Player::draft(None, None),
            profile: Profile::default(),
            is_guest: true,
            is_enrolled: false,
            key: None,
            code: None,
            suggested_name: None,
        }
    }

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
