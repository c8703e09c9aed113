//! Requests take turns, address by address, so that no number of them is more than a small, steady
//! load on the store and the processor. They run on a thread of their own, so that no player's key
//! waits behind a page.

use std::{
    future::{pending, poll_fn},
    net::{IpAddr, SocketAddr},
    pin::pin,
    sync::Arc,
    thread,
    time::Duration,
};

use axum::{
    Extension,
    extract::{Request, State},
    http::HeaderMap,
    middleware::Next,
    response::Response,
};
use ipnet::IpNet;
use tokio::{
    runtime::{Builder, Handle},
    sync::oneshot,
    time::{Instant, sleep_until, timeout},
};

use super::{connections::HttpConnection, error::WebError};
use crate::{
    config::Config,
    pool::Lane,
    support::limits::{Address, Gate},
};

const SHORTEST_TURN: Duration = Duration::from_millis(10);
/// A turn lasts at least this many times as long as its request kept the thread busy.
const TURN_PER_WORK: u32 = 10;
/// Behind a proxy all connections are one address's, so no client may have most of them.
const MOST_WAITING_EACH: usize = 64;
const LONGEST_TURN: Duration = Duration::from_secs(12);
const LONGEST_WAIT: Duration = Duration::from_secs(6);

pub struct Turns {
    lane: Lane,
    waiting: Gate<IpAddr>,
    proxies: Vec<IpNet>,
    runtime: Handle,
}

impl Turns {
    /// For pages and JSON.
    pub fn for_reading(config: &Config, runtime: Handle) -> Arc<Self> {
        Self::new(Lane::new(4, 2), config, runtime)
    }

    /// For pictures and the frames of replays.
    pub fn for_drawing(config: &Config, runtime: Handle) -> Arc<Self> {
        Self::new(Lane::new(2, 1), config, runtime)
    }

    fn new(lane: Lane, config: &Config, runtime: Handle) -> Arc<Self> {
        let waiting = Gate::new(MOST_WAITING_EACH);
        Arc::new(Self { lane, waiting, proxies: config.http_proxy_from.clone(), runtime })
    }
}

/// The thread for requests. It has the usual priority, since they take locks that players need.
pub fn start_runtime() -> std::io::Result<Handle> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    thread::Builder::new()
        .name("web-requests".into())
        .spawn(move || runtime.block_on(pending::<()>()))?;
    Ok(handle)
}

/// Gives the handler the client's `Address`.
pub async fn take(
    State(turns): State<Arc<Turns>>,
    Extension(connection): Extension<Arc<HttpConnection>>,
    mut request: Request,
    next: Next,
) -> Result<Response, WebError> {
    let client = client_behind(connection.peer, request.headers(), &turns.proxies);
    request.extensions_mut().insert(client);
    let busy = || WebError::busy("web_requests");
    let _waiting = turns.waiting.enter_as(client.network()).ok_or_else(busy)?;
    let turn = timeout(LONGEST_WAIT, turns.lane.turn_of(client)).await;
    let turn = turn.ok().flatten().ok_or_else(busy)?;
    let (sender, response) = oneshot::channel();
    // In a task of its own, so that a client cannot end its turn early by hanging up.
    turns.runtime.spawn(async move {
        let began = Instant::now();
        let (answer, work) = with_time_worked(timeout(LONGEST_TURN, next.run(request))).await;
        sender.send(answer).ok();
        sleep_until(began + (TURN_PER_WORK * work).clamp(SHORTEST_TURN, LONGEST_TURN)).await;
        drop(turn);
    });
    response.await.ok().and_then(Result::ok).ok_or_else(busy)
}

/// Also gives the time spent polling the future, without its waits.
async fn with_time_worked<T>(future: impl Future<Output = T>) -> (T, Duration) {
    let mut future = pin!(future);
    let mut work = Duration::ZERO;
    let timed = poll_fn(|context| {
        let began = Instant::now();
        let progress = future.as_mut().poll(context);
        work += began.elapsed();
        progress
    });
    let output = timed.await;
    (output, work)
}

/// Each proxy appends the address that it saw, so only the end of the list can be believed.
fn client_behind(peer: Address, headers: &HeaderMap, proxies: &[IpNet]) -> Address {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut client = peer.0;
    while proxies.iter().any(|network| network.contains(&client.to_canonical()))
        && let Some(earlier) = hops.next().and_then(read_address)
    {
        client = earlier;
    }
    Address(client)
}

/// Some proxies add the port.
fn read_address(hop: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(hop).ok()?.trim();
    text.parse().ok().or_else(|| Some(text.parse::<SocketAddr>().ok()?.ip()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_listed_proxy_is_believed_and_only_about_the_hop_that_it_saw() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        let cases: [(&str, &[&str], &str); 7] = [
            ("192.0.2.1", &["192.0.2.9"], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("::ffff:10.0.0.1", &["192.0.2.9:4000"], "192.0.2.9"),
            ("10.0.0.1", &["203.0.113.5, 192.0.2.9"], "192.0.2.9"),
            ("10.0.0.1", &["203.0.113.5", "2001:db8::1, 10.0.0.2"], "2001:db8::1"),
            ("10.0.0.1", &["é, 192.0.2.9"], "192.0.2.9"),
            ("10.0.0.1", &["192.0.2.9, nonsense"], "10.0.0.1"),
        ];
        for (peer, lines, client) in cases {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", line.as_bytes().try_into().unwrap());
            }
            let found = client_behind(Address(peer.parse().unwrap()), &headers, &proxies);
            assert_eq!(found.to_string(), client, "{lines:?}");
        }
    }
}
