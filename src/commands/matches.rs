//! The commands that make and list matches.

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{
    cabinet::{Seat, tool::Printed},
    games::catalogue,
    matches::{Match, MatchEntrance, MatchPhase, Occupant, Opponent, PlayedBy, Proposal, standing},
    players::{Name, Player},
    server::Arcade,
    session::{Failure, table},
    store::{MatchExtent, with_timeout},
    ui::format,
};

pub async fn challenge(
    arcade: &Arcade,
    player: &Player,
    name: Name,
    game: &str,
    seat: Option<Seat>,
) -> Result<Printed, Failure> {
    let Some(level) = catalogue::levels_for_two().find(|level| level.cabinet.command == game)
    else {
        let games: Vec<&str> =
            catalogue::levels_for_two().map(|level| level.cabinet.command).collect();
        return Err(Failure::WrongCall(format!("the games for two are: {}", games.join(", "))));
    };
    let proposal =
        Proposal { level: level.id.clone(), opponent: Opponent::Named(name), clock: None, seat };
    let (made, seat) =
        with_timeout(arcade.matches.enter(player, MatchEntrance::New(proposal), PlayedBy::Person))
            .await?;
    let text = format!(
        "You have challenged {} to {}, and play {}. The challenge stands for three days.\nTo play: {} match {}",
        made.side(seat.other()).name,
        level.path(),
        seat.name(),
        arcade.venue.ssh_with_terminal(),
        made.id,
    );
    Ok(Printed { text, json: match_json(&made, seat) })
}

pub async fn list(arcade: &Arcade, player: &Player) -> Result<Printed, Failure> {
    let listed = with_timeout(arcade.matches.list(player, MatchExtent::AlsoFinished)).await?;
    let line = |(own, seat): &(Match, Seat)| {
        let left = own.time_to_act(Timestamp::now());
        vec![
            own.id.to_string(),
            command_of(own),
            own.side(seat.other()).name.clone(),
            own.pace.title(),
            standing(own, *seat).into(),
            left.map(format::time_left).unwrap_or_default(),
        ]
    };
    let heading = ["id", "game", "opponent", "pace", "state", "time left"].map(String::from).into();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(listed.iter().map(line)).collect();
    Ok(Printed {
        text: if listed.is_empty() {
            "No matches. To start one: challenge NAME GAME".into()
        } else {
            table(&rows)
        },
        json: json!({ "matches": listed.iter().map(|(own, seat)| match_json(own, *seat)).collect::<Value>() }),
    })
}

fn command_of(own: &Match) -> String {
    own.known_level().map_or_else(|_| own.level.to_string(), |level| level.cabinet.command.into())
}

/// Scripts rely on these fields.
fn match_json(own: &Match, seat: Seat) -> Value {
    let opponent = own.side(seat.other());
    json!({
        "id": own.id.to_string(),
        "game": command_of(own),
        "opponent": (opponent.occupant != Occupant::Nobody).then_some(&opponent.name),
        "status": own.status(seat).name(),
        "your_turn": own.awaits(seat),
        "side": seat.name(),
        "accepted": own.phase != MatchPhase::Waiting,
        "pace": own.pace.title(),
        "deadline": own.shown_deadline().filter(|_| !own.is_over()).map(|deadline| deadline.to_string()),
    })
}
