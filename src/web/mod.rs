//! HTTP: the public score page with its JSON and health check, and the metrics.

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

use crate::{limits::Gate, listen, metrics::METRICS, session::Arcade};

const CONNECTIONS: usize = 256;
const HEADER_WITHIN: Duration = Duration::from_secs(5);
const LONGEST_CONNECTION: Duration = Duration::from_secs(20);
const LARGEST_HEADER: usize = 16 << 10;

type Shared = State<Arc<Arcade>>;

pub fn public() -> Router<Arc<Arcade>> {
    let health = async |State(arcade): Shared| match arcade.draining.is_cancelled() {
        true => (StatusCode::SERVICE_UNAVAILABLE, "stopping\n"),
        false if arcade.is_healthy().await => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "the store cannot write\n"),
    };
    Router::new()
        .route("/", get(page::html))
        .route("/api/scores/{board}", get(page::scores))
        .route("/api/who", get(page::who))
        .route("/healthz", get(health))
}

pub fn metrics() -> Router<Arc<Arcade>> {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let page = async |State(arcade): Shared| {
        ([(header::CONTENT_TYPE, OPEN_METRICS)], METRICS.render(arcade.presence.here()))
    };
    Router::new().route("/metrics", get(page))
}

/// axum's own loop has neither a limit on connections nor a timeout.
pub async fn serve(listener: TcpListener, routes: Router<Arc<Arcade>>, arcade: Arc<Arcade>) {
    let (service, connections) =
        (TowerToHyperService::new(routes.with_state(arcade.clone())), Gate::new(CONNECTIONS));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(HEADER_WITHIN)
        .max_buf_size(LARGEST_HEADER)
        .keep_alive(false);
    while let Some((socket, _)) =
        arcade.closing.run_until_cancelled(listen::accept(&listener)).await
    {
        let Some(place) = connections.enter() else { continue };
        let connection = http.serve_connection(TokioIo::new(socket), service.clone());
        tokio::spawn(async move { (timeout(LONGEST_CONNECTION, connection).await.is_ok(), place) });
    }
}
