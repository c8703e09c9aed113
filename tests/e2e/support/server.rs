//! The program as a child process, in a folder of its own.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;
use tokio::{io::AsyncWriteExt, net::TcpStream};

use super::{
    Board, Client, Disk, Key, Postgres, Printed, Response, Terminal, eventually, key, program, run,
};

pub struct Server {
    pub port: u16,
    /// What it printed when it started.
    pub greeting: String,
    pub folder: TempDir,
    settings: Vec<(String, String)>,
    child: Option<Child>,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(settings: &[(&str, &str)]) -> Self {
        let mut server = Self::stopped(settings);
        server.launch();
        server
    }

    pub fn on(disk: &Disk, settings: &[(&str, &str)]) -> Self {
        Self::with(&[&[("DATA_DIR", disk.path("data").to_str().unwrap())], settings].concat())
    }

    /// A node on that database, with the host key that all nodes of this PostgreSQL have.
    pub fn node(postgres: &Postgres, settings: &[(&str, &str)]) -> Self {
        let url = postgres.url();
        let key = postgres.path("host_key");
        Self::stopped(
            &[&[("STORE", &*url), ("HOST_KEY", key.to_str().unwrap())], settings].concat(),
        )
    }

    /// Tests play faster than people and all come from one address, so those limits are off.
    pub fn stopped(settings: &[(&str, &str)]) -> Self {
        let lenient = [
            ("RANKING__MAX_MOVES_PER_SECOND", "0"),
            ("LIMITS__CONNECTS_PER_MINUTE_PER_IP", "0"),
            ("LIMITS__INPUTS_PER_SECOND", "0"),
        ];
        let named = |&(name, value): &(&str, &str)| (format!("ARCADE_{name}"), value.into());
        let settings = lenient.iter().chain(settings).map(named).collect();
        Self {
            port: 0,
            greeting: String::new(),
            folder: TempDir::new().unwrap(),
            settings,
            child: None,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The program, set up as this server is.
    pub fn command(&self) -> Command {
        self.set_up(program())
    }

    /// The same, as the argument of another program.
    pub fn command_under(&self, mut wrapper: Command) -> Command {
        wrapper.arg(program().get_program());
        self.set_up(wrapper)
    }

    /// The same, with a wall clock that the caller sets through faketime's variables.
    pub fn command_under_faketime(&self) -> Command {
        let mut faketime = Command::new("faketime");
        let library = run(faketime.args(["-m", "now", "printenv", "LD_PRELOAD"]), b"").out;
        let mut command = self.command();
        command.env("LD_PRELOAD", library.trim()).env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        command
    }

    pub fn set_up(&self, mut command: Command) -> Command {
        command
            .current_dir(&self.folder)
            .env("ARCADE_LISTEN", "127.0.0.1:0")
            .envs(self.settings.clone());
        command
    }

    pub fn launch(&mut self) {
        self.launch_as(self.command());
    }

    pub fn launch_as(&mut self, command: Command) {
        assert!(self.starts_as(command), "it did not start: {}", self.log());
    }

    /// False if it ended without a greeting.
    pub fn starts_as(&mut self, mut command: Command) -> bool {
        let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
        let child = self.child.insert(command.stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        self.greeting.clear();
        while !self.greeting.contains("Host key") {
            let Some(line) = lines.next() else { return false };
            self.greeting += &(line + "\n");
        }
        self.port = self.announced("Listening on").rsplit(':').next().unwrap().parse().unwrap();
        true
    }

    /// The last word of the greeting's line that starts so.
    pub fn announced(&self, start: &str) -> &str {
        self.greeting
            .lines()
            .find(|line| line.starts_with(start))
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    pub async fn logs(&self, words: &str) {
        eventually(words, async || self.log().contains(words)).await;
    }

    /// The processor time that it has used, in hundredths of a second.
    pub fn cpu_ticks(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.pid().as_raw_pid())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// In a file as untidy as people leave them.
    pub fn appoint_admin(&self) -> Key {
        let line = key(99).public_key().to_openssh().unwrap();
        fs::create_dir_all(self.path("keys")).unwrap();
        fs::write(self.path("keys/admins"), format!("\u{feff}# us\r\nnonsense\r\n{line} me\r\n"))
            .unwrap();
        key(99)
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(self.child.as_ref().unwrap())
    }

    /// Waits for the exit, and returns its status.
    pub async fn stop(&mut self, signal: Signal) -> Option<i32> {
        kill_process(self.pid(), signal).unwrap();
        let mut child = self.child.take().unwrap();
        tokio::task::spawn_blocking(move || child.wait().unwrap().code()).await.unwrap()
    }

    pub async fn restart(&mut self, signal: Signal) {
        self.stop(signal).await;
        self.launch();
    }

    /// Runs the command that a message about a damaged store ends with, and gives what it printed.
    pub fn follow_advice(&self, message: &str) -> String {
        let (_, command) = message.trim().rsplit_once("restore it with: ssh-arcade ").unwrap();
        let restored = run(self.command().args(command.split(' ')), b"");
        assert_eq!(restored.status, Some(0), "{restored:?}");
        restored.out
    }

    pub async fn health(&self) -> Printed {
        let mut command = self.command();
        command.args(["health", "--listen", &format!("127.0.0.1:{}", self.port)]);
        tokio::task::spawn_blocking(move || run(&mut command, b"")).await.unwrap()
    }

    /// The status and the body, from the site that the greeting names so.
    pub async fn get(&self, site: &str, path: &str) -> (u16, String) {
        let response = Response::get(self.address_of(site), path, "").await;
        (response.status, response.text().await)
    }

    pub fn address_of(&self, site: &str) -> &str {
        self.announced(site).trim_start_matches("http://")
    }

    /// A bare connection to its SSH port.
    pub async fn socket(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).await.unwrap()
    }

    pub async fn login(&self, user: &str, key: Option<&Key>) -> Client {
        Client::connect(self.port, user, key).await.unwrap()
    }

    /// As through a proxy, which this server must expect. Without a key, as a guest.
    pub async fn login_from(&self, address: &str, key: Option<&Key>) -> Client {
        let mut socket = self.socket().await;
        let header = format!("PROXY TCP4 {address} 127.0.0.1 1 2\r\n");
        socket.write_all(header.as_bytes()).await.unwrap();
        Client::over(socket, Default::default(), "play", key).await.unwrap()
    }

    /// The key with this number, whose player now has this name.
    pub async fn named(&self, number: u64, name: &str) -> Key {
        let key = super::key(number);
        assert_eq!(self.ask(&key, &format!("name {name}")).await.status, Some(0));
        key
    }

    pub async fn mika_and_noor(&self) -> [Key; 2] {
        [self.named(1, "mika").await, self.named(2, "noor").await]
    }

    /// Wins at Beginner, and waits until that is ranked.
    pub async fn win(&self, player: &Key) {
        let mut terminal = self.visit(player, "beginner --no-guess").await;
        Board::find(&mut terminal, Board::BEGINNER).await.win(&mut terminal).await;
        terminal.see("Rank").await;
    }

    /// A guest leaves a game, and is given a code.
    pub async fn guest_code(&self) -> String {
        let mut terminal = self.login("anybody", None).await.visit("expert").await;
        terminal.press(" ", "Moves      1").await;
        assert!(terminal.find("@").is_none());
        terminal.send("\x03").await;
        assert_eq!(terminal.ended().await, Some(0));
        let line = terminal.word_after(&format!("as the same player: ssh -p {}", self.port)).await;
        line.split('@').next().unwrap().into()
    }

    pub async fn ask(&self, key: &Key, command: &str) -> Printed {
        self.login("play", Some(key)).await.run(command, b"").await
    }

    /// The first game of the player's history; null if they have none.
    pub async fn latest_game(&self, player: &Key) -> Value {
        self.ask(player, "history --json").await.json()["games"][0].clone()
    }

    /// A visit whose client never makes room for more than its first few bytes.
    pub async fn stall(
        &self,
        key: &Key,
        command: &str,
    ) -> (Client, russh::Channel<russh::client::Msg>) {
        let mut config = russh::client::Config::default();
        config.window_size = 1;
        let socket = self.socket().await;
        let client = Client::over(socket, config, "play", Some(key)).await.unwrap();
        let channel = client.0.channel_open_session().await.unwrap();
        channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
        channel.exec(false, command).await.unwrap();
        (client, channel)
    }

    /// In the `ascii` theme, at 80x24.
    pub async fn visit(&self, key: &Key, command: &str) -> Terminal {
        self.login("play", Some(key)).await.visit(command).await
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().ok();
            child.wait().ok();
        }
    }
}
