//! A PostgreSQL of its own on loopback, from Debian's package. The store's unit tests and the load
//! benchmark use this file too.

#![allow(dead_code, reason = "each of its users needs a part")]

use std::{
    fs,
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU16, Ordering::Relaxed},
    },
};

use tempfile::TempDir;

pub const PASSWORD: &str = "hunter2-secret";

pub struct Postgres {
    pub port: u16,
    folder: TempDir,
}

/// Below the ports that the system hands out by itself, so that it stays free until it is used, and
/// over a restart. No port is given twice, since tests run side by side.
pub fn free_port() -> u16 {
    static NEXT: LazyLock<AtomicU16> =
        LazyLock::new(|| AtomicU16::new(rand::random_range(10_000..30_000)));
    let mut ports = (0..100).map(|_| NEXT.fetch_add(1, Relaxed));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

fn program(name: &str) -> PathBuf {
    let versions =
        fs::read_dir("/usr/lib/postgresql").expect("Debian's postgresql is not installed");
    versions.map(|version| version.unwrap().path()).max().unwrap().join("bin").join(name)
}

impl Postgres {
    pub fn start() -> Self {
        let postgres = Self { port: free_port(), folder: TempDir::new().unwrap() };
        fs::set_permissions(&postgres.folder, fs::Permissions::from_mode(0o777)).unwrap();
        fs::write(postgres.path("password"), PASSWORD).unwrap();
        let options = "-D data -U arcade --pwfile password --auth-local trust --auth-host scram-sha-256 -E UTF8 --no-sync";
        postgres.run(program("initdb"), &options.split(' ').collect::<Vec<_>>());
        let port = postgres.port;
        let folder = postgres.folder.path().display();
        postgres.configure(&format!(
            "port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = '{folder}'"
        ));
        postgres.control("start");
        postgres
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn url(&self) -> String {
        Self::url_at(self.port)
    }

    /// For a way to it through another port.
    pub fn url_at(port: u16) -> String {
        format!("postgres://arcade:{PASSWORD}@127.0.0.1:{port}/postgres")
    }

    /// Counts from the next start.
    pub fn configure(&self, settings: &str) {
        let path = self.path("data/postgresql.conf");
        fs::write(&path, format!("{}{settings}\n", fs::read_to_string(&path).unwrap())).unwrap();
    }

    /// PostgreSQL refuses to run as root.
    fn command(&self, program: PathBuf) -> Command {
        let is_root = rustix::process::geteuid().is_root();
        let mut command = Command::new(if is_root { "runuser" } else { "env" });
        command.args(if is_root { &["-u", "postgres", "--"][..] } else { &[] });
        command.arg(program).current_dir(&self.folder);
        command
    }

    /// A program in its folder, as its user.
    pub fn run(&self, program: PathBuf, arguments: &[&str]) -> String {
        let output = self.command(program).args(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// The words for `pg_ctl`, such as `stop -m immediate`.
    pub fn control(&self, words: &str) {
        self.run(
            program("pg_ctl"),
            &["-D", "data", "-l", "log"].into_iter().chain(words.split(' ')).collect::<Vec<_>>(),
        );
    }

    pub fn client(&self, name: &str, arguments: &[&str]) -> String {
        let folder = self.folder.path().to_str().unwrap();
        let port = self.port.to_string();
        self.run(
            program(name),
            &[&["-h", folder, "-p", &port, "-U", "arcade"], arguments, &["postgres"]].concat(),
        )
    }

    /// A client that goes on running, with its output on a pipe.
    pub fn spawn_client(&self, name: &str) -> Child {
        let mut command = self.command(program(name));
        command.arg("-h").arg(self.folder.path());
        command.args(["-p", &self.port.to_string(), "-U", "arcade", "postgres"]);
        command.stdout(Stdio::piped()).spawn().unwrap()
    }

    /// What psql prints for a query at this URL, or `None` if it cannot connect.
    pub fn psql(&self, url: &str, sql: &str) -> Option<String> {
        let output =
            self.command(program("psql")).args(["-qAtXw", "-c", sql, url]).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap().trim().into())
    }

    pub fn sql(&self, sql: &str) -> String {
        self.client("psql", &["-qAtX", "-v", "ON_ERROR_STOP=1", "-c", sql])
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.command(program("pg_ctl"))
            .args(["-D", "data", "stop", "-m", "immediate"])
            .output()
            .ok();
    }
}
