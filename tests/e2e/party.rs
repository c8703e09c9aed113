use crate::support::{Key, Server, key};

async fn named(server: &Server, number: u64, name: &str) -> Key {
    server.ask(&key(number), &format!("name {name}")).await;
    key(number)
}

#[tokio::test]
async fn the_lobby_lists_only_what_can_be_entered_and_leads_there() {
    let server = Server::start();
    let mut private = server.visit(&key(9), "coop beginner").await;
    private.press("\r", ". . .").await;
    let mut host = server.visit(&named(&server, 1, "mika").await, "party --public").await;
    let code = host.word_after("Code:").await;
    let mut guest = server.visit(&named(&server, 2, "noor").await, "").await;
    guest.see("1 open").await;
    guest.press("j", "Minesweeper race, Beginner with mika").await;
    guest.press("\r", &format!("Code: {code}")).await;
    host.see("noor").await;

    let mut seeker = server.visit(&named(&server, 3, "otto").await, "four 5+3 --quick").await;
    let mut rival = server.visit(&key(4), "").await;
    rival.click_on("Party").await;
    rival.click_on("Four in a Row, 5+3").await;
    rival.see("otto").await;
    seeker.see("resign").await;
}
