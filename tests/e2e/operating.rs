use std::{fs, os::unix::fs::PermissionsExt};

use rustix::process::Signal;

use crate::support::{Server, run};

#[tokio::test]
async fn the_host_key_is_private_and_a_damaged_one_stops_the_start() {
    let mut server = Server::start();
    let path = server.path("keys/host_ed25519");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(server.greeting.contains(&format!("ssh -p {} play@127.0.0.1", server.port)));
    server.stop(Signal::INT).await;
    fs::write(&path, "damaged").unwrap();
    run(&mut server.command(), b"").fails(1, "cannot read the host key keys/host_ed25519");
    assert_eq!(fs::read(&path).unwrap(), b"damaged");
}

#[test]
fn a_start_that_cannot_work_gives_one_line() {
    let server = Server::start();
    let start = |arguments: &[&str]| run(server.command().args(arguments), b"");
    start(&[]).fails(1, "another ssh-arcade is using it");
    start(&["serve", "--listen", &format!("127.0.0.1:{}", server.port)])
        .fails(1, "stop the program that has that port");
    start(&["--listen", "nowhere"]).fails(2, "listen must be an address");
    start(&["check", "--config", "missing.toml"]).fails(1, "missing.toml");
    assert_eq!(start(&["check"]).status, Some(0));
}

#[test]
fn a_flag_wins_over_the_environment_and_that_over_the_file() {
    let mut server =
        Server::stopped(&[("HOST_KEY", "from-environment"), ("DATA_DIR", "from-environment-too")]);
    fs::create_dir(server.path("config")).unwrap();
    fs::write(
        server.path("config/arcade.toml"),
        "host_key = 'from-file'\npublic_address = 'arcade.example'",
    )
    .unwrap();
    let mut command = server.command();
    command.args(["--data-dir", "from-flag"]);
    server.launch_as(command);
    assert!(server.greeting.contains("ssh play@arcade.example\n"));
    let exists = ["from-flag", "from-environment", "from-environment-too", "from-file"]
        .map(|name| server.path(name).exists());
    assert_eq!(exists, [true, true, false, false]);
}
