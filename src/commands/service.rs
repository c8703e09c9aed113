//! Starting what a player has asked for.

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::{
    analyze, audio,
    grammar::PrintCommand,
    parse::Service,
    reports,
    text::{self, LagMeter, LineReader, TextVisit},
};
use crate::{
    matches::PlayedBy,
    pool::Requester,
    server::Arcade,
    session::{Arrival, Failure, Inbox, Output, Painter, Visit},
    support::limits::Address,
    term::Theme,
};

/// Where a service's input comes from, and where and how it answers.
pub struct Caller<'a> {
    pub arcade: &'a Arc<Arcade>,
    pub address: Address,
    pub output: &'a Output,
    pub inbox: &'a Arc<Inbox>,
    pub json: bool,
    pub theme: Option<&'static Theme>,
}

impl<'a> Caller<'a> {
    /// Boxed, so that each visit allocates only the future that it runs.
    pub fn begin(
        self,
        service: Service,
        arrival: Arrival,
    ) -> Result<BoxFuture<'a, Result<(), Failure>>, Failure> {
        let Self { arcade, address, output, inbox, json, theme } = self;
        let requester = Requester { player: arrival.visitor.player.id, address };
        Ok(match service {
            Service::Screen(caps, destination) => {
                let painter = Painter::new(caps, output.wire.clone(), inbox.clone());
                let visit =
                    Visit::new(arcade.clone(), arrival, address, inbox.clone(), painter, theme);
                Box::pin(Box::new(visit).run(destination, output))
            }
            Service::Text(destination) => {
                let played_by = if json { PlayedBy::Program } else { PlayedBy::Person };
                let visit = TextVisit {
                    arcade: arcade.clone(),
                    player: arrival.visitor.player.clone(),
                    address,
                    played_by,
                    lag: LagMeter::new(output.wire.clone()),
                };
                let lines = LineReader::new(inbox.clone(), &arcade.limits, output.is_terminal);
                Box::pin(text::run(visit, arrival.visitor, destination, lines, output))
            }
            Service::Sound => Box::pin(audio::stream(arcade, arrival.visitor, output, inbox)),
            Service::Analyze => Box::pin(analyze::run(arcade, requester, json, output, inbox)),
            Service::Report(report)
                if arrival.is_provisional
                    && !matches!(report, PrintCommand::Who | PrintCommand::Rooms) =>
            {
                return Err(Failure::store_away());
            }
            Service::Report(report) => Box::pin(inbox.unless_closed(reports::print(
                arcade,
                arrival.visitor,
                requester,
                report,
                json,
                output,
            ))),
        })
    }
}
