//! The real program, on a real socket. Tests marked `ignore` need outside programs or files, and
//! `.ci/run` runs them.

mod accounts;
mod admin;
mod admin_keys;
mod clients;
mod cluster;
mod commands;
mod container;
mod damage;
mod fair_play;
mod fair_shares;
mod faults;
mod fixtures;
mod four;
mod friends;
mod full_disk;
mod gauntlet;
mod input;
mod limits;
mod lobby;
mod matches;
mod negotiation;
mod operating;
mod party;
mod playing;
mod restarts;
mod saving;
mod security_key;
mod sound;
mod stale;
mod support;
mod terminals;
mod text;
mod together;
mod tools;
mod web;
