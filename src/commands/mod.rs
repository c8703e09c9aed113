//! What follows `ssh play@host`: from a command to its exit status.

mod admin;
mod analyze;
mod audio;
mod friends;
mod grammar;
mod help;
mod history;
mod matches;
mod me;
mod parse;
mod records;
mod replay_file;
mod reports;
mod request;
mod rooms;
mod scores;
mod service;
mod spelling;
#[cfg(test)]
mod tests;
mod text;
mod world;

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;

pub use request::{Request, Terminal};

use self::{
    parse::{Command, Invocation, Service},
    service::Caller,
    text::LineReader,
};
use crate::{
    server::{Arcade, Notices},
    session::{Failure, Inbox, Output, Wire, identify},
    support::{limits::Denial, sync::seldom},
    term::Display,
};

/// Begins a visit, whose future gives the exit status.
pub fn open(
    arcade: Arc<Arcade>,
    request: Request,
    wire: Arc<dyn Wire>,
    inbox: Arc<Inbox>,
) -> impl Future<Output = u32> {
    let call = parse::parse(&request.command, request.terminal, arcade.limits.command_bytes);
    // An upload or a script starts to arrive before the visit's task first runs.
    let is_upload =
        matches!(&call, Ok(Invocation { command: Command::Player(Service::Analyze), .. }));
    let upload = is_upload.then(|| arcade.uploads.enter()).flatten();
    if upload.is_some() {
        inbox.widen(arcade.upload_bytes());
    }
    if matches!(&call, Ok(Invocation { command: Command::Player(Service::Text(_)), .. })) {
        inbox.widen(LineReader::BYTES_AHEAD);
    }
    if matches!(&call, Ok(Invocation { command: Command::Player(Service::Screen(..)), .. })) {
        inbox.expect_keys();
    }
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
                    output.bytes(Display::RESTORE.into()).await.ok();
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
    call: Invocation,
    output: &Output,
    inbox: &Arc<Inbox>,
) -> Result<(), Failure> {
    let Invocation { command, json, theme } = call;
    if let Some(key) = &request.credentials.failed_key
        && !matches!(command, Command::Player(Service::Screen(..)))
    {
        let stranger =
            if request.credentials.key.is_some() { "another key's player" } else { "a guest" };
        output
            .complain(&format!(
                "your key {key} did not sign you in, so you are {stranger}; connect again"
            ))
            .await;
    }
    let is_admin = request.credentials.is_admin;
    let service = match command {
        Command::Help(topic) => {
            return Ok(output
                .print(&help::page(topic.as_deref(), &arcade.venue, is_admin))
                .await?);
        }
        Command::Health if arcade.health.is_good().await => return Ok(output.print("ok").await?),
        Command::Health => return Err(Failure::Failed("the store cannot write".into())),
        Command::Admin(act) => {
            return Box::pin(admin::run(arcade, request, act, json, output)).await;
        }
        Command::Player(service) => service,
    };
    let _place = if is_admin { None } else { Some(arcade.admission.enter(request.address)?) };
    let arrival = Box::pin(identify(arcade, &request.credentials, request.address)).await?;

    let player = arrival.visitor.player.id;
    let mut notices = arcade.notices.current.subscribe();
    let is_banned = |news: &Notices| {
        !is_admin && news.bans(player, request.credentials.key.as_ref(), request.address)
    };
    let admitted =
        || if is_banned(&arcade.notices.current.borrow()) { Err(Denial::Banned) } else { Ok(()) };
    admitted()?;
    let serve = Caller { arcade, address: request.address, output, inbox, json, theme }
        .begin(service, arrival)?;
    // A closed inbox ends a visit in good order.
    let throw_out = async {
        notices.wait_for(|news| is_banned(news) || news.has_deleted(player)).await.ok();
        inbox.close();
        std::future::pending().await
    };
    let result = tokio::select! {
        result = serve => result,
        never = seldom(throw_out) => never,
    };
    admitted().map_err(Failure::from).and(result)
}
