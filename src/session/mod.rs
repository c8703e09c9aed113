//! One visit, from its command to its exit status. Only this layer awaits.

mod arcade;
mod audio;
mod command;
mod company;
mod effects;
mod identity;
mod inbox;
mod keyboard;
mod output;
mod painter;
mod reports;
mod scores;
mod seats;
mod visit;

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::{FutureExt, future::BoxFuture};

pub use arcade::Arcade;
pub use identity::Credentials;
pub use inbox::Inbox;

use crate::{
    limits::Address,
    term::{Caps, Display},
};
use command::{Call, Command};
use output::Output;

/// The way to the client.
pub trait Wire: Send + Sync {
    /// Fails if the client is gone, or has stalled for so long that it was dropped.
    fn send(&self, stream: Stream, bytes: Vec<u8>) -> BoxFuture<'static, Result<(), Gone>>;

    /// Resolves once the client has had all that was sent before, and has answered.
    fn ping(&self) -> BoxFuture<'static, ()>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Error,
}

pub struct Gone;

pub struct Request {
    pub credentials: Credentials,
    pub address: Address,
    pub command: Vec<u8>,
    pub terminal: Terminal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terminal {
    Absent,
    /// It cannot place its cursor.
    Dumb,
    Capable(Caps),
}

/// Why a visit ends with a status other than zero.
enum Failure {
    WrongCall(String),
    Failed(String),
    Gone,
}

impl From<Gone> for Failure {
    fn from(Gone: Gone) -> Self {
        Self::Gone
    }
}

impl From<crate::store::Error> for Failure {
    fn from(error: crate::store::Error) -> Self {
        Self::Failed(match error {
            crate::store::Error::Refused(why) => why,
            // The details name the server's files, and are in its log.
            crate::store::Error::Unavailable(_) => {
                "the store is not available; try again later".into()
            }
        })
    }
}

/// Begins a visit, whose future gives the exit status.
pub fn open(
    arcade: Arc<Arcade>,
    request: Request,
    wire: Arc<dyn Wire>,
    inbox: Arc<Inbox>,
) -> impl Future<Output = u32> {
    let call = command::parse(&request.command, request.terminal, arcade.limits.command_bytes);
    // An upload starts to arrive before the visit's task first runs.
    let is_upload = matches!(&call, Ok(Call { command: Command::Analyze, .. }));
    let upload = is_upload.then(|| arcade.uploads.enter()).flatten();
    upload.iter().for_each(|_| inbox.widen(arcade.upload_bytes()));
    let output = Output::new(wire, request.terminal != Terminal::Absent);
    async move {
        let visit = async {
            if is_upload && upload.is_none() {
                return Err(Failure::Failed(
                    "too many files are being analysed; try again soon".into(),
                ));
            }
            run(&arcade, &request, call?, &output, &inbox).await
        };
        let (status, message) = match AssertUnwindSafe(visit).catch_unwind().await {
            Ok(Ok(())) => return 0,
            Ok(Err(Failure::Gone)) => return 1,
            Ok(Err(Failure::Failed(why))) => (1, why),
            Ok(Err(Failure::WrongCall(why))) => (2, why),
            Err(_panic) => {
                if request.terminal != Terminal::Absent {
                    output.wire.send(Stream::Out, Display::RESTORE.into()).await.ok();
                }
                (1, "this visit hit a fault in the arcade; connect again to go on from your last save".into())
            }
        };
        output.complain(&message).await;
        status
    }
}

async fn run(
    arcade: &Arc<Arcade>,
    request: &Request,
    call: Call,
    output: &Output,
    inbox: &Inbox,
) -> Result<(), Failure> {
    if let Command::Help = call.command {
        return Ok(output.print(&command::help(&arcade.venue)).await?);
    }
    let _place = arcade
        .admission
        .enter(request.address)
        .map_err(|full| Failure::Failed(full.to_string()))?;
    let arrival = identity::identify(arcade, &request.credentials, request.address).await?;
    match call.command {
        Command::Screen(caps, door) => {
            let visit = visit::Visit::new(
                arcade.clone(),
                arrival.visitor,
                caps,
                call.theme,
                output.wire.clone(),
            );
            // Boxed, so that the memory of a command's visit does not include room for this.
            let farewell = Box::pin(visit.run(door, arrival.key_owner, inbox)).await?;
            Ok(output.print(&farewell).await?)
        }
        Command::Sound => audio::stream(arcade, &arrival.visitor, output, inbox).await,
        Command::Analyze => {
            reports::analyze(arcade, &arrival.visitor, call.json, output, inbox).await
        }
        Command::Report(report) => {
            Box::pin(reports::print(arcade, arrival.visitor, report, call.json, output)).await
        }
        Command::Help => Ok(()),
    }
}
