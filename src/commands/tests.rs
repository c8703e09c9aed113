use std::sync::Mutex;

use futures_util::future::BoxFuture;

use super::*;
use crate::{
    config::{Config, PublicAddress},
    server::Arcade,
    session::{Gone, Inbox, Outlet, Wire},
    store::Store,
    support::{limits::Address, sync::lock},
    term::Caps,
};

/// Panics when it is pinged, which happens in the middle of a running Snake.
#[derive(Default)]
struct Treacherous(Mutex<Vec<u8>>);

impl Wire for Treacherous {
    fn try_send(&self, _: &[u8]) -> bool {
        false
    }

    fn send(self: Arc<Self>, _: Outlet, bytes: Vec<u8>) -> BoxFuture<'static, Result<(), Gone>> {
        lock(&self.0).extend(bytes);
        Box::pin(async { Ok(()) })
    }

    fn ping(&self) -> BoxFuture<'static, ()> {
        panic!("on purpose")
    }
}

#[tokio::test]
async fn a_panic_ends_one_visit_with_its_terminal_restored() {
    let folder = tempfile::tempdir().unwrap();
    let address = PublicAddress { host: "host".into(), port: 22 };
    let store = Store::in_folder(folder.path()).unwrap();
    let config = Config { data_dir: folder.path().into(), ..Config::default() };
    let arcade = Arcade::open(&config, store, &address, Vec::new(), String::new()).await.unwrap();
    let visit = |command: &str| {
        let wire = Arc::<Treacherous>::default();
        let inbox = Arc::<Inbox>::default();
        let terminal = Terminal::Capable(Caps::detect("xterm", &[]).unwrap());
        let request = Request {
            credentials: Arc::default(),
            address: Address([127, 0, 0, 1].into()),
            command: command.into(),
            terminal,
        };
        inbox.resize(80, 24);
        inbox.receive(b"l");
        (tokio::spawn(open(arcade.clone(), request, wire.clone(), inbox.clone())), wire, inbox)
    };
    let (bystander, _, keys) = visit("expert");
    let (victim, wire, _) = visit("snake");

    assert_eq!(victim.await.unwrap(), 1);
    let mut terminal = crate::testing::emulator(120, 24);
    terminal.process(&lock(&wire.0));
    assert!(
        !terminal.screen().alternate_screen()
            && terminal.screen().contents().contains("hit a fault")
    );
    assert_eq!(arcade.presence.online(), 1);
    keys.receive(b"\x03");
    assert_eq!(bystander.await.unwrap(), 0);
}
