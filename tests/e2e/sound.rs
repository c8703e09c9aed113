use russh::{Channel, ChannelMsg, client::Msg};
use tokio::time::timeout;

use crate::support::{PATIENCE, Postgres, Server, key};

struct Stream {
    channel: Channel<Msg>,
    bytes: Vec<u8>,
}

impl Stream {
    async fn take(&mut self, count: usize) -> Vec<u8> {
        while self.bytes.len() < count {
            if let ChannelMsg::Data { data } = self.channel.wait().await.unwrap() {
                self.bytes.extend_from_slice(&data);
            }
        }
        self.bytes.drain(..count).collect()
    }

    /// The peak of the next quarter of a second, which is one note of the music.
    async fn peak(&mut self) -> i16 {
        let bytes = self.take(2 * (22_050 / 4)).await;
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&sample| i16::from_le_bytes(sample).saturating_abs())
            .max()
            .unwrap()
    }

    async fn until(&mut self, is_wanted: impl Fn(i16) -> bool) -> i16 {
        let listen = async {
            loop {
                match self.peak().await {
                    peak if is_wanted(peak) => return peak,
                    _ => {}
                }
            }
        };
        timeout(PATIENCE, listen).await.unwrap()
    }
}

#[tokio::test]
async fn the_stream_has_music_and_live_effects_at_the_mixers_levels() {
    let server = Server::start();
    let player = key(1);
    let listener = server.login("play", Some(&player)).await;
    let mut stream = Stream { channel: listener.exec("sound").await, bytes: Vec::new() };
    let header = stream.take(44).await;
    assert_eq!(
        (&header[..4], &header[8..16], &header[36..40]),
        (&b"RIFF"[..], &b"WAVEfmt "[..], &b"data"[..])
    );
    assert_eq!(header[20..36], [1, 0, 1, 0, 0x22, 0x56, 0, 0, 0x44, 0xac, 0, 0, 2, 0, 16, 0]);
    assert!(stream.peak().await > 1000);

    let mut mixer = server.visit(&player, "").await;
    let mut game = server.visit(&player, "expert").await;
    mixer.pass_the_cabinets().await.click_on("Settings").await;
    mixer.press("jjjjjjjjjjhhhhh", "-  0 >").await;
    let mut flag = async |stream: &mut Stream| {
        stream.until(|peak| peak == 0).await;
        assert_eq!(stream.peak().await, 0);
        game.send("f").await;
        stream.until(|peak| peak > 0).await.max(stream.peak().await)
    };
    let loud = flag(&mut stream).await;
    mixer.press("jhhhh", "-  4 >").await;
    stream.until(|peak| peak > 0).await;
    assert!((loud / 2 - flag(&mut stream).await).abs() < 5);
}

#[tokio::test]
async fn the_stream_is_not_for_a_terminal_and_streams_are_bounded() {
    let server = Server::with(&[("LIMITS__SOUND_STREAMS", "1")]);
    let client = server.login("play", Some(&key(1))).await;
    let mut terminal = client.terminal("xterm", (200, 24), "sound").await;
    assert_eq!(terminal.ended().await, Some(2));
    terminal.see("sound is not for a terminal").await;
    let advice = server.ask(&key(1), "help sound").await.out;
    assert!(advice.contains("--demuxer=rawaudio --demuxer-rawaudio-rate=22050 "), "{advice}");

    let mut first = Stream { channel: client.exec("sound").await, bytes: Vec::new() };
    first.take(44).await;
    server.ask(&key(2), "sound").await.fails(1, "all sound streams are taken");
}

#[tokio::test]
async fn the_terminal_is_silent_until_the_player_asks() {
    let server = Server::start();
    let player = key(1);
    let has_notes = |bytes: &[u8]| bytes.windows(2).any(|pair| pair == b",~");
    let mut terminal = server.visit(&player, "custom 3x3/8").await;
    terminal.press(" ", "You win").await;
    assert!(!terminal.received.contains(&7) && !has_notes(&terminal.received));
    terminal.send("\x1b").await;
    terminal.pass_the_cabinets().await.click_on("Settings").await;
    terminal.click_on("Terminal sound").await;
    terminal.until("the bell", |terminal| terminal.received.contains(&7).then_some(())).await;
    terminal.send("l").await;
    terminal.until("notes", |terminal| has_notes(&terminal.received).then_some(())).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_stream_has_the_effects_of_a_game_on_another_node() {
    let postgres = Postgres::start();
    let player = key(1);
    let mut nodes = [(); 2].map(|()| Server::node(&postgres, &[]));
    nodes.iter_mut().for_each(Server::launch);
    let listener = nodes[0].login("play", Some(&player)).await;
    let mut stream = Stream { channel: listener.exec("sound").await, bytes: Vec::new() };
    stream.take(44).await;
    assert!(stream.peak().await > 1000);

    let mut mixer = nodes[1].visit(&player, "").await;
    let mut game = nodes[1].visit(&player, "expert").await;
    mixer.pass_the_cabinets().await.click_on("Settings").await;
    mixer.press("jjjjjjjjjjhhhhh", "-  0 >").await;
    stream.until(|peak| peak == 0).await;
    game.send("f").await;
    stream.until(|peak| peak > 0).await;
}
