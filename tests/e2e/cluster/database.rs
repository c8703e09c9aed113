//! The database itself: passwords, TLS, schemas and dumps.

use super::{A, Arcade, B, MIKA};
use crate::support::{Board, Postgres, Server, eventually, key, postgres::PASSWORD, program, run};

#[track_caller]
fn refuses(url: &str, words: &str) {
    let printed = run(&mut Server::stopped(&[("STORE", url)]).command(), b"");
    printed.fails(1, words);
    assert!(!printed.error.contains(PASSWORD) && printed.out.is_empty());
}

#[test]
fn a_database_that_is_not_there_is_named_without_its_password() {
    let mistyped = run(program().arg(Postgres::url_at(1)), b"");
    assert!(mistyped.status == Some(2) && !mistyped.error.contains(PASSWORD), "{mistyped:?}");
    let port = crate::support::postgres::free_port();
    refuses(
        &Postgres::url_at(port),
        &format!("cannot open the database postgres at 127.0.0.1:{port}"),
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL and openssl"]
async fn tls_is_as_the_url_asks() {
    let postgres = Postgres::start();
    let url = |options: &str| format!("{}?{options}", postgres.url());
    refuses(
        &postgres.url().replace(PASSWORD, &format!("{PASSWORD}-2")),
        r#"password authentication failed for user "arcade"; check the user"#,
    );
    refuses(&url("sslmode=require"), "does not support TLS");

    let new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    for own in [
        "-subj /CN=root -keyout root.key -out root.crt",
        "-subj /CN=database -keyout data/server.key -out data/server.crt -CA root.crt -CAkey root.key \
         -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
    ] {
        postgres.run("openssl".into(), &format!("{new} {own}").split(' ').collect::<Vec<_>>());
    }
    postgres.configure("ssl = on");
    postgres.control("restart");
    let trusting =
        |mode| url(&format!("sslmode={mode}&sslrootcert={}", postgres.path("root.crt").display()));
    refuses(&url("sslmode=verify-full"), "set sslrootcert");
    refuses(&trusting("verify-full"), "IP address mismatch");
    let by_name = trusting("verify-full").replace("127.0.0.1", "localhost");
    for (url, is_encrypted) in [
        (by_name, "t"),
        (trusting("verify-ca"), "t"),
        (url("sslmode=require"), "t"),
        (url(""), "t"),
        (url("sslmode=disable"), "f"),
    ] {
        let name = format!("node{}", rand::random::<u32>());
        let node = Server::with(&[("STORE", &format!("{url}&application_name={name}"))]);
        assert_eq!(node.ask(&key(1), "me").await.status, Some(0));
        let all = format!(
            "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = '{name}'"
        );
        assert_eq!(postgres.sql(&all), is_encrypted, "{url}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_newer_schema_is_refused() {
    let postgres = Postgres::start();
    Server::node(&postgres, &[]).launch();
    postgres.sql("INSERT INTO arcade_migrations VALUES (999, 'later', now(), true, '', 0)");
    refuses(&postgres.url(), "it has schema 999");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn results_rank_while_pg_dump_runs() {
    let arcade = Arcade::start().await;
    // More than a pipe holds, so that the dump stops halfway for as long as nobody reads it.
    arcade.postgres.sql("CREATE TABLE ballast AS SELECT generate_series(1, 200000)");
    let mut dump = arcade.postgres.spawn_client("pg_dump");
    let readers = "SELECT count(*) FROM pg_locks WHERE mode = 'AccessShareLock' AND relation = 'arcade_turnstile'::regclass";
    eventually("the dump's lock", async || arcade.postgres.sql(readers) == "1").await;

    let mut player = arcade.visit(A, MIKA, "beginner --no-guess").await;
    Board::find(&mut player, Board::BEGINNER).await.win(&mut player).await;
    arcade.answers(B, "scores beginner-ng", "/entries/0/name", "mika").await;
    assert_eq!(arcade.postgres.sql(readers), "1");
    std::io::copy(&mut dump.stdout.take().unwrap(), &mut std::io::sink()).unwrap();
    assert!(dump.wait().unwrap().success());
}
