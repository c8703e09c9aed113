//! A node connects where psql does, and as psql does, with the certificates of PostgreSQL's manual.

use std::{fs, path::PathBuf};

use crate::support::{Postgres, Server, postgres::free_port};

const MODES: [&str; 6] = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];

/// The manual's commands, from "Creating Certificates".
const SELF_SIGNED: &str = "
    openssl req -new -x509 -days 365 -nodes -text -out server.crt -keyout server.key -subj /CN=localhost
    cp server.crt root.crt";
const ROOT: &str = "
    openssl req -new -nodes -text -out root.csr -keyout root.key -subj /CN=root.yourdomain.com
    openssl x509 -req -in root.csr -text -days 3650 -extfile /etc/ssl/openssl.cnf -extensions v3_ca -signkey root.key -out root.crt
    openssl req -new -nodes -text -out server.csr -keyout server.key -subj /CN=localhost";
const SIGNED: &str = "
    openssl x509 -req -in server.csr -text -days 365 -CA root.crt -CAkey root.key -CAcreateserial -out server.crt";
const INTERMEDIATE: &str = "
    openssl req -new -nodes -text -out intermediate.csr -keyout intermediate.key -subj /CN=intermediate.yourdomain.com
    openssl x509 -req -in intermediate.csr -text -days 1825 -extfile /etc/ssl/openssl.cnf -extensions v3_ca -CA root.crt -CAkey root.key -CAcreateserial -out intermediate.crt
    openssl x509 -req -in server.csr -text -days 365 -CA intermediate.crt -CAkey intermediate.key -CAcreateserial -out server.crt
    cat intermediate.crt >> server.crt";
const INSTALL: &str = "
    chmod og-rwx server.key
    cp server.crt server.key data
    openssl req -new -x509 -nodes -out other.crt -keyout other.key -subj /CN=other
    cat other.crt root.crt > bundle.crt";

fn with_certificate(commands: &[&str]) -> Postgres {
    let postgres = Postgres::start();
    postgres.run("sh".into(), &["-ec", &(commands.concat() + INSTALL)]);
    postgres.configure("ssl = on\nlog_connections = on");
    postgres.control("restart");
    postgres
}

fn admit(postgres: &Postgres, rule: &str) {
    fs::write(postgres.path("data/pg_hba.conf"), format!("local all all trust\n{rule}\n")).unwrap();
    postgres.control("restart");
}

fn url(postgres: &Postgres, host: &str, query: &str) -> String {
    let query = query.replace("=./", &format!("={}", postgres.path("").display()));
    format!("{}?{query}", postgres.url().replace("127.0.0.1", host))
}

/// The log of a node that started, or else of one that did not.
type Start = Result<String, String>;

fn start_with(url: &str, variables: &[(&str, PathBuf)]) -> Start {
    let mut node = Server::stopped(&[("STORE", url)]);
    let mut command = node.command();
    command.envs(variables.iter().cloned());
    if node.starts_as(command) { Ok(node.log()) } else { Err(node.log()) }
}

fn try_node(url: &str) -> Start {
    start_with(url, &[])
}

#[track_caller]
fn says(log: String, words: &str) {
    assert!(log.contains(words), "{log}");
}

/// Whether the connection was encrypted, by the server's own log, or `None` if there was none.
fn node_encrypts(postgres: &Postgres, url: &str) -> Option<bool> {
    try_node(url).ok()?;
    let log = fs::read_to_string(postgres.path("log")).unwrap();
    let line = log.lines().rfind(|line| line.contains("application_name=ssh-arcade")).unwrap();
    Some(line.contains("SSL enabled"))
}

#[track_caller]
fn as_psql(postgres: &Postgres, host: &str, query: &str) -> Option<bool> {
    let url = url(postgres, host, query);
    let by_psql = postgres.psql(&url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()");
    let by_node = node_encrypts(postgres, &url);
    assert_eq!(by_node, by_psql.map(|ssl| ssl == "t"), "{url}: {:?}", try_node(&url));
    by_node
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn each_sslmode_takes_the_manuals_certificates_as_psql_does() {
    for commands in [&[SELF_SIGNED][..], &[ROOT, SIGNED], &[ROOT, INTERMEDIATE]] {
        let postgres = with_certificate(commands);
        for mode in MODES {
            as_psql(&postgres, "localhost", &format!("sslmode={mode}"));
            for root in ["root", "bundle"] {
                let query = format!("sslmode={mode}&sslrootcert=./{root}.crt");
                assert!(as_psql(&postgres, "localhost", &query).is_some());
            }
            as_psql(&postgres, "localhost", &format!("sslmode={mode}&sslrootcert=./missing.crt"));
            as_psql(&postgres, "127.0.0.1", &format!("sslmode={mode}&sslrootcert=./root.crt"));
        }
        for mode in ["require", "verify-ca", "verify-full"] {
            let query = format!("sslmode={mode}&sslrootcert=./other.crt");
            assert_eq!(as_psql(&postgres, "localhost", &query), None);
        }
        // Here psql gives up on TLS without a word.
        let wrong_root = url(&postgres, "localhost", "sslmode=prefer&sslrootcert=./other.crt");
        assert_eq!(node_encrypts(&postgres, &wrong_root), Some(true));
    }
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn the_servers_rules_are_met_as_psql_meets_them() {
    let postgres = with_certificate(&[ROOT, SIGNED]);
    for (kind, is_encrypted) in [("hostssl", true), ("hostnossl", false)] {
        admit(&postgres, &format!("{kind} all all all scram-sha-256"));
        for mode in ["allow", "prefer"] {
            let query = format!("sslmode={mode}");
            assert_eq!(as_psql(&postgres, "localhost", &query), Some(is_encrypted));
        }
        for query in ["sslmode=disable", "sslmode=require", "channel_binding=require"] {
            as_psql(&postgres, "localhost", query);
        }
    }
    says(try_node(&postgres.url()).unwrap(), "this one is not encrypted");

    let client = "
        openssl genrsa -traditional -out client.key
        openssl req -new -key client.key -out client.csr -subj /CN=arcade
        openssl x509 -req -in client.csr -text -CA root.crt -CAkey root.key -out client.crt";
    postgres.run("sh".into(), &["-ec", client]);
    postgres.configure("ssl_ca_file = '../root.crt'");
    admit(&postgres, "hostssl all all all cert");
    let checked = "sslmode=verify-full&sslrootcert=./root.crt";
    assert_eq!(as_psql(&postgres, "localhost", checked), None);
    let query = format!("{checked}&sslcert=./client.crt&sslkey=./client.key");
    assert_eq!(as_psql(&postgres, "localhost", &query), Some(true));
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn the_systems_roots_count_only_where_the_url_names_no_others() {
    let postgres = with_certificate(&[ROOT, SIGNED]);
    let trusting = |query: &str| {
        start_with(
            &url(&postgres, "localhost", query),
            &[("SSL_CERT_FILE", postgres.path("root.crt"))],
        )
    };
    trusting("sslrootcert=system").unwrap();
    says(trusting("sslrootcert=system&sslmode=require").unwrap_err(), "needs sslmode=verify-full");
    says(trusting("sslrootcert=./other.crt&sslmode=verify-full").unwrap_err(), "set sslrootcert");
    says(
        try_node(&url(&postgres, "localhost", "sslrootcert=system")).unwrap_err(),
        "set sslrootcert",
    );
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn an_empty_pghostaddr_is_passed_over() {
    let postgres = with_certificate(&[SELF_SIGNED]);
    let url = url(&postgres, "127.0.0.1", "sslmode=verify-ca&sslrootcert=./root.crt");
    start_with(&url, &[("PGHOSTADDR", PathBuf::new())]).unwrap();
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn a_hosted_url_is_honoured_or_the_log_says_what_is_not() {
    let postgres = with_certificate(&[SELF_SIGNED]);
    let query = "sslmode=require&channel_binding=require&target_session_attrs=read-write\
        &connect_timeout=10&pgbouncer=true&keepalives=1";
    let log = try_node(&url(&postgres, "localhost", query)).unwrap();
    for words in ["channel_binding=require is not", "pgbouncer in", "keepalives in"] {
        says(log.clone(), words);
    }

    let standby = Postgres::start();
    standby.run("touch".into(), &["data/standby.signal"]);
    standby.control("restart");
    let hosts = format!("127.0.0.1:{},127.0.0.1:{},127.0.0.1", free_port(), standby.port);
    for role in ["read-write", "primary"] {
        let query = format!("target_session_attrs={role}");
        assert_eq!(as_psql(&postgres, &hosts, &query), Some(true));
        says(
            try_node(&url(&standby, "127.0.0.1", &query)).unwrap_err(),
            "not what target_session_attrs",
        );
    }
}
