//! The programs that can play the stream, and the flags with which they keep up with a game.

use super::Synth;

/// What `help sound` says. Left to itself, a player buffers seconds of the stream before it starts.
pub fn pipe_advice() -> String {
    let rate = Synth::RATE;
    format!(
        "Music, and your game's effects. Leave out -t, and add one of these:

| mpv --profile=low-latency --cache=no --demuxer=rawaudio --demuxer-rawaudio-rate={rate} --demuxer-rawaudio-channels=1 -
| ffplay -nodisp -autoexit -f s16le -ar {rate} -probesize 32 -fflags nobuffer -
| play -q --buffer 1024 -t s16 -r {rate} -c 1 -
| aplay -B 100000"
    )
}
