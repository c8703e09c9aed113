//! What is round every page, and the page for an error.

use askama::Template;
use axum::{
    extract::State,
    response::{Html, IntoResponse, Response},
};

use crate::{
    ui::format,
    web::{
        error::WebError,
        site::{SharedSite, Site},
    },
};

pub type Rendered = Result<Html<String>, WebError>;

/// What `layout.html` needs.
pub struct PageLayout<'a> {
    pub site: &'a Site,
    pub title: String,
    /// For a search engine, and for the preview of a link.
    pub description: String,
    /// The path under which the page's `preview.png` is.
    pub preview: String,
    /// The path of the link in the bar that the page belongs to.
    pub section: &'static str,
    /// The line that the page invites its reader to type.
    pub ssh: String,
}

impl<'a> PageLayout<'a> {
    pub const SECTIONS: [(&'static str, &'static str); 3] =
        [("/today", "Today"), ("/scores", "Scores"), ("/watch", "Live")];

    pub fn new(site: &'a Site, title: impl Into<String>) -> Self {
        let ssh = site.arcade.venue.ssh("play");
        let description =
            format!("An arcade in your terminal, with nothing to install and no sign-up: {ssh}");
        Self { site, title: title.into(), description, preview: String::new(), section: "", ssh }
    }

    /// With a line that opens this at once.
    pub fn opening(self, command: &str) -> Self {
        Self { ssh: format!("{} {command}", self.site.arcade.venue.ssh_with_terminal()), ..self }
    }

    pub fn is_in(&self, section: &str) -> bool {
        self.section == section
    }

    pub fn name(&self) -> &str {
        &self.site.arcade.venue.title
    }

    pub fn root(&self) -> &'a str {
        self.site.root()
    }

    /// Absolute if `public_url` is set, since most programs that preview a link need that.
    pub fn preview_url(&self) -> String {
        let url = self.site.arcade.venue.url.as_ref();
        format!("{}{}/preview.png", url.map(ToString::to_string).unwrap_or_default(), self.preview)
    }
}

pub fn render(page: &impl Template) -> Rendered {
    page.render().map(Html).map_err(|_| WebError::undrawable())
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    layout: PageLayout<'a>,
    why: String,
}

pub async fn not_found() -> WebError {
    WebError::not_found("there is no such page")
}

/// Makes a page of an error.
pub async fn dress_error(State(site): SharedSite, response: Response) -> Response {
    let Some(WebError { status, why }) = response.extensions().get() else { return response };
    let layout = PageLayout::new(&site, status.canonical_reason().unwrap_or_default());
    (*status, render(&ErrorPage { layout, why: format::capitalised(why) })).into_response()
}
