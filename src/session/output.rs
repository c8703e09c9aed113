//! Lines of text for the client.

use std::sync::Arc;

use super::wire::{Gone, Outlet, Wire};

pub struct Output {
    pub wire: Arc<dyn Wire>,
    /// A terminal is in raw mode, and needs its carriage returns.
    pub is_terminal: bool,
}

impl Output {
    pub fn new(wire: Arc<dyn Wire>, is_terminal: bool) -> Self {
        Self { wire, is_terminal }
    }

    pub async fn write(&self, text: String) -> Result<(), Gone> {
        self.send(Outlet::Out, text).await
    }

    pub async fn bytes(&self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.wire.clone().send(Outlet::Out, bytes).await
    }

    pub async fn print(&self, text: &str) -> Result<(), Gone> {
        self.send(Outlet::Out, format!("{}\n", text.trim_end())).await
    }

    pub async fn complain(&self, why: &str) {
        self.send(Outlet::Error, format!("ssh-arcade: {why}\n")).await.ok();
    }

    async fn send(&self, stream: Outlet, text: String) -> Result<(), Gone> {
        let text = if self.is_terminal { text.replace('\n', "\r\n") } else { text };
        self.wire.clone().send(stream, text.into_bytes()).await
    }
}

/// Columns as wide as their contents. The first row is the heading.
pub fn table(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(String::len).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<String> =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
