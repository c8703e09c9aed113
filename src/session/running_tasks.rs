//! All that the parts of a visit wait for. A task is looked at only when it has news, so that a
//! keypress costs the same however many there are.

use futures_util::{
    StreamExt,
    stream::{BoxStream, SelectAll},
};

use super::{client::Client, console::Console, effects::Effects, pending_tasks::PendingTasks};

/// What a visit does about something that one of its parts has waited for.
pub type VisitStep = Box<dyn FnOnce(&mut Effects, &mut Client, &mut Console) + Send>;

/// Finds a part in its visit.
type PartOf<P> = for<'a> fn(&'a mut Effects, &'a mut Client) -> &'a mut P;

#[derive(Default)]
pub struct RunningTasks(SelectAll<BoxStream<'static, VisitStep>>);

impl RunningTasks {
    /// Starts the tasks that the parts have added.
    pub fn collect(&mut self, effects: &mut Effects, client: &mut Client) {
        self.start(&mut client.tasks, |_, client| client);
        self.start(&mut effects.recorder.tasks, |effects, _| &mut effects.recorder);
        self.start(&mut effects.account.tasks, |effects, _| &mut effects.account);
        self.start(&mut effects.matches.tasks, |effects, _| &mut effects.matches);
        self.start(&mut effects.friends.tasks, |effects, _| &mut effects.friends);
        self.start(&mut effects.scores.tasks, |effects, _| &mut effects.scores);
        self.start(&mut effects.attraction.tasks, |effects, _| &mut effects.attraction);
        self.start(&mut effects.social.tasks, |effects, _| &mut effects.social);
        self.start(&mut effects.room.tasks, |effects, _| &mut effects.room);
        self.start(&mut effects.world.tasks, |effects, _| &mut effects.world);
    }

    fn start<P: 'static>(&mut self, tasks: &mut PendingTasks<P>, part: PartOf<P>) {
        for task in tasks.take() {
            let steps = task.map(move |then| -> VisitStep {
                Box::new(move |effects, client, console| then(part(effects, client), console))
            });
            self.0.push(steps.boxed());
        }
    }

    /// `None` at once if nothing is running. Can be cancelled.
    pub async fn next(&mut self) -> Option<VisitStep> {
        self.0.next().await
    }
}
