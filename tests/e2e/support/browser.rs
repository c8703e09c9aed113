//! Headless Chromium, driven through WebDriver.

use std::{
    io::{BufRead, BufReader},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Response, eventually, postgres::free_port};

pub struct Browser {
    driver: Child,
    address: String,
    /// The path of the session.
    session: String,
    _profile: TempDir,
}

impl Browser {
    pub const LEFT: &str = "\u{e012}";
    pub const RIGHT: &str = "\u{e014}";
    pub const HOME: &str = "\u{e011}";
    pub const END: &str = "\u{e010}";
    pub const TAB: &str = "\u{e004}";
    pub const ENTER: &str = "\u{e007}";

    pub async fn start() -> Self {
        // Given port 0, it takes one that is free for IPv6, and exits if IPv4 has that in use.
        let port = free_port();
        let mut command = Command::new("chromedriver");
        command.arg(format!("--port={port}")).stdout(Stdio::piped()).process_group(0);
        let mut driver = command.spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let has_started = lines.any(|line| line.contains("started successfully"));
        assert!(has_started, "chromedriver could not listen on port {port}");
        let address = format!("127.0.0.1:{port}");
        let profile = TempDir::new().unwrap();
        let arguments = [
            "--headless",
            "--no-sandbox",
            "--disable-background-networking",
            "--window-size=1280,900",
            &format!("--user-data-dir={}", profile.path().display()),
        ];
        let wanted = json!({
            "goog:chromeOptions": { "args": arguments },
            "goog:loggingPrefs": { "browser": "WARNING" },
        });
        let mut browser = Self { driver, address, session: "/session".into(), _profile: profile };
        let opened = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } })).await;
        browser.session = format!("/session/{}", opened["sessionId"].as_str().unwrap());
        browser
    }

    async fn post(&self, path: &str, body: Value) -> Value {
        let Self { address, session, .. } = self;
        let body = body.to_string();
        let request = format!(
            "POST {session}{path} HTTP/1.1\r\nHost: {address}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let response = Response::to(address, &request).await;
        let status = response.status;
        let mut answer: Value = serde_json::from_str(&response.text().await).unwrap();
        assert_eq!(status, 200, "{path}: {answer}");
        answer["value"].take()
    }

    /// A command of Chromium's own protocol.
    pub async fn emulate(&self, command: &str, parameters: Value) {
        let body = json!({ "cmd": format!("Emulation.{command}"), "params": parameters });
        self.post("/goog/cdp/execute", body).await;
    }

    pub async fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url })).await;
    }

    /// The value of an expression, in which `$` finds an element.
    pub async fn value(&self, expression: &str) -> Value {
        let script = format!("const $ = (s) => document.querySelector(s); return {expression}");
        self.post("/execute/sync", json!({ "script": script, "args": [] })).await
    }

    pub async fn until(&self, condition: &str) {
        eventually(condition, async || self.value(condition).await == true).await;
    }

    async fn element(&self, selector: &str) -> String {
        let found =
            self.post("/element", json!({ "using": "css selector", "value": selector })).await;
        let id = found.as_object().unwrap().values().next().unwrap();
        format!("/element/{}", id.as_str().unwrap())
    }

    pub async fn click(&self, selector: &str) {
        self.post(&format!("{}/click", self.element(selector).await), json!({})).await;
    }

    /// A key, to whatever has the focus.
    pub async fn press(&self, key: &str) {
        let strokes = ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": strokes });
        self.post("/actions", json!({ "actions": [keyboard] })).await;
    }

    /// What the console has been told: errors of scripts, failed requests, and breaches of policy.
    pub async fn complaints(&self) -> Value {
        self.post("/se/log", json!({ "type": "browser" })).await
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        kill_process_group(Pid::from_child(&self.driver), Signal::KILL).ok();
        self.driver.wait().ok();
    }
}
