//! HTTP: the public pages with their pictures, JSON and health check, and the metrics.

mod api;
mod assets;
mod connections;
mod draw_thread;
mod error;
mod live;
mod look;
mod overview;
mod pages;
mod paint;
mod previews;
mod replays;
mod site;
mod turns;

use std::sync::Arc;

use axum::{
    Router,
    extract::State,
    http::{HeaderValue, StatusCode, header},
    middleware::{from_fn_with_state, map_response, map_response_with_state},
    response::Response,
    routing::get,
};
pub use connections::serve;

use self::{
    site::{SharedSite, Site},
    turns::Turns,
};
use crate::{config::Config, server::Arcade, support::metrics::METRICS};

const ONLY_OUR_OWN: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                            connect-src 'self'; base-uri 'none'; form-action 'none'";

/// The routes that anybody may see.
pub fn public(arcade: Arc<Arcade>, config: &Config) -> std::io::Result<Router> {
    let site = Arc::new(Site::new(arcade)?);
    let runtime = turns::start_runtime()?;
    let reading = from_fn_with_state(Turns::for_reading(config, runtime.clone()), turns::take);
    let drawing = from_fn_with_state(Turns::for_drawing(config, runtime), turns::take);
    let pages = Router::new()
        .route("/", get(pages::front))
        .route("/today", get(pages::today))
        .route("/scores", get(pages::leaderboards))
        .route("/scores/{board}", get(pages::leaderboard))
        .route("/players/{name}", get(pages::player))
        .route("/games/{id}", get(pages::game))
        .route("/watch", get(pages::people))
        .route("/watch/{name}", get(pages::watch))
        .route_layer(reading.clone())
        .fallback(pages::not_found)
        .layer(map_response_with_state(site.clone(), pages::dress_error));
    let data = Router::new()
        .route("/api/scores/{board}", get(api::scores))
        .route("/api/who", get(api::who))
        .route("/api/players/{name}", get(api::player))
        .route("/api/games/{id}", get(api::game))
        .route("/watch/{name}/frames", get(live::frames))
        .route_layer(reading);
    let pictures = Router::new()
        .route("/games/{id}/frames", get(replays::frames_of_game))
        .route("/games/{id}/picture.svg", get(replays::picture_of_game))
        .route("/demo/frames", get(replays::frames_of_demo))
        .route("/demo/picture.svg", get(replays::picture_of_demo))
        .route("/watch/{name}/picture.svg", get(live::picture))
        .route("/preview.png", get(previews::arcade))
        .route("/games/{id}/preview.png", get(previews::game))
        .route("/players/{name}/preview.png", get(previews::player))
        .route_layer(drawing);
    // These wait for no turn.
    let instant =
        Router::new().route("/assets/{file}", get(assets::file)).route("/healthz", get(health));
    let all = pages.merge(data).merge(pictures).merge(instant);
    Ok(all.layer(map_response(add_policies)).with_state(site))
}

/// The route for Prometheus, which is served on an address of its own.
pub fn metrics(arcade: Arc<Arcade>) -> Router {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let page = async |State(arcade): State<Arc<Arcade>>| {
        let backup_age = arcade.backups.folder.newest().map(|file| file.age());
        ([(header::CONTENT_TYPE, OPEN_METRICS)], METRICS.render(arcade.presence.here(), backup_age))
    };
    Router::new().route("/metrics", get(page)).with_state(arcade)
}

async fn health(State(site): SharedSite) -> (StatusCode, &'static str) {
    if site.arcade.draining.is_cancelled() {
        (StatusCode::SERVICE_UNAVAILABLE, "stopping\n")
    } else if site.arcade.health.is_good().await {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "the store cannot write\n")
    }
}

async fn add_policies(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(ONLY_OUR_OWN));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache"));
    response
}
