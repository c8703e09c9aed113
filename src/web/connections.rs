//! The open HTTP connections. A new one is always let in, so that idle ones cannot keep a health
//! check out: where there is no room, the address that has the most gives up its oldest.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::Router;
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::TcpListener,
    task::AbortHandle,
    time::{Instant, sleep_until},
};
use tokio_util::sync::CancellationToken;

use crate::{
    server::listen,
    support::{limits::Address, sync::lock},
};

const MOST: usize = 256;
const HEADER_WITHIN: Duration = Duration::from_secs(5);
const LONGEST_CONNECTION: Duration = Duration::from_secs(20);
const LARGEST_HEADER: usize = 16 << 10;

/// axum's own loop has neither a limit on connections nor a timeout.
pub async fn serve(listener: TcpListener, routes: Router, closing: CancellationToken) {
    let routes = TowerToHyperService::new(routes);
    let mut sockets = OpenSockets::default();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(HEADER_WITHIN)
        .max_buf_size(LARGEST_HEADER)
        .keep_alive(false);
    while let Some((socket, peer)) = closing.run_until_cancelled(listen::accept(&listener)).await {
        // A live move is a small write, which must not wait for the next.
        socket.set_nodelay(true).ok();
        let connection = Arc::new(HttpConnection::new(Address(peer.ip())));
        let routes = routes.clone();
        let for_request = connection.clone();
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(for_request.clone());
            routes.call(request)
        });
        let serving = http.serve_connection(TokioIo::new(socket), service);
        let for_task = connection.clone();
        let task = tokio::spawn(async move {
            tokio::select! {
                _ = serving => {}
                () = for_task.ended() => {}
            }
        });
        sockets.admit(connection, task.abort_handle());
        // So that a burst of newcomers cannot push one out before it has been read.
        tokio::task::yield_now().await;
    }
}

/// Whose a connection is, and how long it may stay. Each request carries its own.
pub struct HttpConnection {
    pub peer: Address,
    opened_at: Instant,
    /// When it last had room for more of a stream, if it carries one.
    streamed_at: Mutex<Option<Instant>>,
}

impl HttpConnection {
    fn new(peer: Address) -> Self {
        Self { peer, opened_at: Instant::now(), streamed_at: Mutex::default() }
    }

    /// Starts its time afresh. From now on it counts against the limits on streams instead.
    pub fn renew_for_stream(&self) {
        *lock(&self.streamed_at) = Some(Instant::now());
    }

    fn is_stream(&self) -> bool {
        lock(&self.streamed_at).is_some()
    }

    fn deadline(&self) -> Instant {
        lock(&self.streamed_at).unwrap_or(self.opened_at) + LONGEST_CONNECTION
    }

    async fn ended(&self) {
        while Instant::now() < self.deadline() {
            sleep_until(self.deadline()).await;
        }
    }
}

/// The oldest first.
#[derive(Default)]
struct OpenSockets(Vec<(Arc<HttpConnection>, AbortHandle)>);

impl OpenSockets {
    /// Takes a new connection in, and closes another if there are too many.
    fn admit(&mut self, connection: Arc<HttpConnection>, task: AbortHandle) {
        self.0.retain(|(connection, task)| !task.is_finished() && !connection.is_stream());
        if self.0.len() >= MOST {
            self.close_one();
        }
        self.0.push((connection, task));
    }

    fn close_one(&mut self) {
        let networks = || self.0.iter().map(|(connection, _)| connection.peer.network());
        let mut counts: HashMap<IpAddr, usize> = HashMap::new();
        for network in networks() {
            *counts.entry(network).or_default() += 1;
        }
        let most = counts.values().max();
        if let Some(oldest) = networks().position(|network| counts.get(&network) == most) {
            let (_, task) = self.0.remove(oldest);
            task.abort();
        }
    }
}
