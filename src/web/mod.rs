//! HTTP: the public score page with its JSON and health check, and the metrics.

mod connections;
mod page;

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    routing::get,
};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, time::timeout};

use self::{connections::OpenSockets, page::Shared};
use crate::{
    server::{Arcade, listen},
    support::{limits::Address, metrics::METRICS},
};

const HEADER_WITHIN: Duration = Duration::from_secs(5);
const LONGEST_CONNECTION: Duration = Duration::from_secs(20);
const LARGEST_HEADER: usize = 16 << 10;

/// The routes that anybody may see.
pub fn public() -> Router<Arc<Arcade>> {
    let health = async |State(arcade): Shared| {
        if arcade.draining.is_cancelled() {
            (StatusCode::SERVICE_UNAVAILABLE, "stopping\n")
        } else if arcade.health.is_good().await {
            (StatusCode::OK, "ok\n")
        } else {
            (StatusCode::SERVICE_UNAVAILABLE, "the store cannot write\n")
        }
    };
    Router::new()
        .route("/", get(page::html))
        .route("/api/scores/{board}", get(page::scores))
        .route("/api/who", get(page::who))
        .route("/healthz", get(health))
}

/// The route for Prometheus, which is served on an address of its own.
pub fn metrics() -> Router<Arc<Arcade>> {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let page = async |State(arcade): Shared| {
        let backup_age = arcade.backups.folder.newest().map(|file| file.age());
        ([(header::CONTENT_TYPE, OPEN_METRICS)], METRICS.render(arcade.presence.here(), backup_age))
    };
    Router::new().route("/metrics", get(page))
}

/// axum's own loop has neither a limit on connections nor a timeout.
pub async fn serve(listener: TcpListener, routes: Router<Arc<Arcade>>, arcade: Arc<Arcade>) {
    let service = TowerToHyperService::new(routes.with_state(arcade.clone()));
    let mut connections = OpenSockets::default();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(HEADER_WITHIN)
        .max_buf_size(LARGEST_HEADER)
        .keep_alive(false);
    while let Some((socket, peer)) =
        arcade.closing.run_until_cancelled(listen::accept(&listener)).await
    {
        let connection = http.serve_connection(TokioIo::new(socket), service.clone());
        let task = tokio::spawn(timeout(LONGEST_CONNECTION, connection));
        connections.admit(Address(peer.ip()), task.abort_handle());
        // So that a burst of newcomers cannot push one out before it has been read.
        tokio::task::yield_now().await;
    }
}
