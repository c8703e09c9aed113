//! A TCP link on loopback that can be cut as a network is: nothing is refused, and nothing arrives.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

pub struct Relay {
    pub port: u16,
    is_cut: Arc<AtomicBool>,
}

impl Relay {
    pub fn to(port: u16) -> Self {
        Self::with_delay(port, Duration::ZERO)
    }

    /// Everything takes at least this long, each way.
    pub fn with_delay(port: u16, delay: Duration) -> Self {
        let listener = TcpListener::bind(("127.0.0.1", 0)).unwrap();
        let relay = Self { port: listener.local_addr().unwrap().port(), is_cut: Arc::default() };
        let is_cut = relay.is_cut.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(("127.0.0.1", port)) else { continue };
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let from = from.try_clone().unwrap();
                    let to = to.try_clone().unwrap();
                    let is_cut = is_cut.clone();
                    thread::spawn(move || pump(from, to, delay, &is_cut));
                }
            }
        });
        relay
    }

    pub fn cut(&self) {
        self.is_cut.store(true, Relaxed);
    }

    /// What was held up arrives now, late.
    pub fn mend(&self) {
        self.is_cut.store(false, Relaxed);
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.mend();
    }
}

fn pump(mut from: TcpStream, mut to: TcpStream, delay: Duration, is_cut: &AtomicBool) {
    let mut bytes = [0; 16 << 10];
    to.set_nodelay(true).ok();
    loop {
        let length = from.read(&mut bytes).unwrap_or(0);
        thread::sleep(delay);
        while is_cut.load(Relaxed) {
            thread::sleep(Duration::from_millis(20));
        }
        if length == 0 || to.write_all(&bytes[..length]).is_err() {
            to.shutdown(Shutdown::Both).ok();
            return;
        }
    }
}
