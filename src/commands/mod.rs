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

use futures_util::{FutureExt, future::BoxFuture};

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
    // These boxes keep the future small, since it lasts as long as the visit.
    let call = call.map(Box::new);
    async move {
        let visit = async {
            if is_upload && upload.is_none() {
                return Err(Failure::Failed(
                    "too many files are being analysed; try again soon".into(),
                ));
            }
            let begun = Box::pin(begin(&arcade, &request, *call?, &output, &inbox)).await?;
            match begun {
                Some(stay) => stay.await,
                None => Ok(()),
            }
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

/// Answers what needs no player. Otherwise it admits them, and gives the rest of their visit.
async fn begin<'a>(
    arcade: &'a Arc<Arcade>,
    request: &'a Request,
    call: Invocation,
    output: &'a Output,
    inbox: &'a Arc<Inbox>,
) -> Result<Option<BoxFuture<'a, Result<(), Failure>>>, Failure> {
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
            output.print(&help::page(topic.as_deref(), &arcade.venue, is_admin)).await?;
            return Ok(None);
        }
        Command::Health if arcade.health.is_good().await => {
            output.print("ok").await?;
            return Ok(None);
        }
        Command::Health => return Err(Failure::Failed("the store cannot write".into())),
        Command::Admin(act) => {
            Box::pin(admin::run(arcade, request, act, json, output)).await?;
            return Ok(None);
        }
        Command::Player(service) => service,
    };
    let place = if is_admin { None } else { Some(arcade.admission.enter(request.address)?) };
    let arrival = identify(arcade, &request.credentials, request.address).await?;

    let player = arrival.visitor.player.id;
    let mut notices = arcade.notices.current.subscribe();
    let is_banned = move |news: &Notices| {
        !is_admin && news.bans(player, request.credentials.key.as_ref(), request.address)
    };
    let admitted = move || {
        if is_banned(&arcade.notices.current.borrow()) { Err(Denial::Banned) } else { Ok(()) }
    };
    admitted()?;
    let serve = Caller { arcade, address: request.address, output, inbox, json, theme }
        .begin(service, arrival)?;
    // A closed inbox ends a visit in good order.
    let throw_out = async move {
        notices.wait_for(|news| is_banned(news) || news.has_deleted(player)).await.ok();
        inbox.close();
        std::future::pending().await
    };
    let throw_out = seldom(throw_out);
    Ok(Some(Box::pin(async move {
        let result = tokio::select! {
            result = serve => result,
            never = throw_out => never,
        };
        drop(place);
        admitted().map_err(Failure::from).and(result)
    })))
}
