//! The visitor's account: who they turn out to be, and the changes that they make to it.

use std::time::Duration;

use tokio::time::sleep;

use super::{console::Console, pending_tasks::PendingTasks};
use crate::{
    cabinet::Level,
    players::{Code, KeyPrint, Player, Profile},
    referee::Splits,
    rooms::RoomCommand,
    screens::{AccountEffect, Effect, News, Question, Showing},
    server::{Notice, Signal},
    store::{Error, Reply, Store, with_timeout},
};

const HISTORY_PAGE: usize = 200;

#[derive(Default)]
pub struct AccountLink {
    pub tasks: PendingTasks<Self>,
}

impl AccountLink {
    /// Asks the store who a provisional visitor is, until it can say.
    pub fn recognise_later(&mut self, console: &Console) {
        const ASK_EVERY: Duration = Duration::from_secs(2);
        let store = console.arcade.store.clone();
        let draft = console.player().clone();
        let found = async move {
            sleep(ASK_EVERY).await;
            let player = store.arrive(&draft).await.ok()?;
            store.profile(&player).await.ok()?
        };
        self.tasks.later(found, |account, console, found| {
            // A room knows its member by the draft's id.
            let is_in_room = matches!(console.screens.showing(), Some(Showing::Shared(..)));
            match found {
                Some((player, profile)) if !is_in_room => recognise(console, player, profile),
                _ => account.recognise_later(console),
            }
        });
    }

    /// False if the account has been deleted.
    pub async fn carry_out(&mut self, console: &mut Console, effect: AccountEffect) -> bool {
        let arcade = console.arcade.clone();
        let store = &arcade.store;
        let player = console.player().clone();
        match effect {
            AccountEffect::History(filter, before) => {
                match store.search_history(&player, &filter, before, HISTORY_PAGE).await {
                    Ok(page) => console.news(News::History(filter, page)),
                    Err(_) => console.apologise("your games cannot be read just now"),
                }
            }
            AccountEffect::Records(level) => {
                let records = read_records(store.clone(), player, *level);
                self.tasks.later(records, |_, console, news| {
                    if let Some(news) = news {
                        console.news(news);
                    }
                });
            }
            AccountEffect::Tries(cabinet) => {
                let store = store.clone();
                let counts = async move { store.try_counts(&player, cabinet).await };
                self.tasks.later(counts, |_, console, counts| {
                    if let Ok(counts) = counts {
                        console.news(News::Tries(counts));
                    }
                });
            }
            AccountEffect::WholeProfile => {
                if console.cx.visitor.profile.older_dailies.is_some() {
                    console
                        .refresh(with_timeout(store.whole_profile(&player)).await.ok().flatten());
                }
            }
            AccountEffect::Reread => {
                self.tasks.later(store.profile(&player), |_, console, stored| {
                    console.refresh(stored.ok().flatten())
                });
            }
            AccountEffect::KeepSettings => {
                arcade.notices.sound(player.id, Signal::Mixer(player.settings.mixer()));
                if console.cx.visitor.is_enrolled {
                    let kept = store.keep_settings(&player, player.settings.clone());
                    self.tasks.later(kept, |_, console, kept| console.note_write(&kept));
                }
            }
            AccountEffect::Rename(name) => {
                if amend(console, store.rename(&player, name.clone())).await {
                    console.cx.ask(Effect::RoomCommand(RoomCommand::Rename(name)));
                    arcade.notices.publish(Notice::Account(player.id));
                    console.news(News::Renamed);
                }
            }
            AccountEffect::NewCode => {
                let code = Code::random();
                if amend(console, store.replace_code(&player, code.hash())).await {
                    console.cx.visitor.code = Some(code);
                }
            }
            AccountEffect::Unlink(key) => _ = amend(console, store.unlink(&player, key)).await,
            AccountEffect::Merge(other) => {
                if amend(console, store.merge(other, &player)).await
                    && let Ok(Some((_, profile))) = with_timeout(store.profile(&player)).await
                {
                    console.cx.visitor.profile = profile;
                    console.cx.tell("The key is linked, and its games are yours.");
                }
            }
            AccountEffect::Delete => {
                if with_timeout(store.delete(&player)).await.is_ok() {
                    arcade.notices.publish(Notice::Deleted(player.id));
                    return false;
                }
                console.apologise("nothing can be deleted just now; try again later");
            }
        }
        true
    }
}

async fn read_records(store: Store, player: Player, level: Level) -> Option<News> {
    let records = with_timeout(store.records(&player, level.clone())).await.ok()?;
    let mut splits = None;
    if let Some(best) = records.top.first() {
        let run = with_timeout(store.finished_log(best.id)).await.unwrap_or_default();
        splits = Splits::of(&level, &run);
    }
    Some(News::Records(records.into(), splits))
}

/// Waits for a change to the player. If it is not made, they are told why.
async fn amend(console: &mut Console, change: impl Reply<Player>) -> bool {
    let changed = with_timeout(change).await;
    console.note_write(&changed);
    match &changed {
        Ok(player) => console.adopt(player.clone()),
        Err(Error::Refused(why)) => console.apologise(why),
        Err(_) => console.cx.tell("Sorry, nothing can be saved just now. Try again later."),
    }
    changed.is_ok()
}

/// What has been chosen and saved in this visit goes on top of what is stored.
fn recognise(console: &mut Console, mut player: Player, mut profile: Profile) {
    let visitor = &mut console.cx.visitor;
    player.settings.0.append(&mut visitor.player.settings.0);
    profile
        .saves
        .retain(|stored| visitor.profile.saves.iter().all(|own| own.level != stored.level));
    profile.saves.splice(..0, visitor.profile.saves.drain(..));
    visitor.player = player;
    visitor.profile = profile;
    console.cx.is_unsaved = false;
    console.cx.reread_settings();
    console.redraw();
}

/// For a visitor whose code is one player's and whose key is another's.
pub fn offer_merge(console: &mut Console, key_owner: &Player) {
    let own = &console.player().name;
    let other = &key_owner.name;
    let text = format!(
        "Your code is {own}'s, but this machine's key is {other}'s, who has games too.\n\n\
         Linking moves {other}'s games and keys to {own}. Where both have a save of the \
         same level, the later one is kept."
    );
    let merge = Effect::Account(AccountEffect::Merge(key_owner.id));
    console.open(Question::new(text, "Keep the two apart", "Link the key and merge", merge));
}

pub fn warn_of_failed_key(console: &mut Console, key: &KeyPrint) {
    let visitor = &console.cx.visitor;
    if visitor.profile.has_played() {
        let name = &visitor.player.name;
        return console
            .cx
            .tell(format!("One of your keys did not sign in. Another did, as {name}."));
    }
    let stranger = if visitor.is_guest { "a guest" } else { "a new player" };
    let text = format!(
        "Your SSH key did not sign you in:\n{key}\n\n\
         So you are {stranger} just now. The key's name and games are safe, and connecting again \
         usually helps: with PuTTY, an RSA key fails about one login in 256."
    );
    let go_on = format!("Go on as {stranger}");
    console.open(Question::new(text, &go_on, "Leave, to connect again", Effect::Quit));
}
