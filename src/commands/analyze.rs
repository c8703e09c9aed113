//! The command `analyze`.

use tokio::time::timeout;

use crate::{
    games::catalogue,
    pool::Requester,
    server::Arcade,
    session::{Failure, Inbox, Output},
};

pub async fn run(
    arcade: &Arcade,
    requester: Requester,
    as_json: bool,
    output: &Output,
    inbox: &Inbox,
) -> Result<(), Failure> {
    let failed = |why: String| Failure::Failed(why);
    let bytes = timeout(arcade.limits.login_seconds.seconds(), inbox.upload())
        .await
        .map_err(|_| failed("no whole file came in time; send one with: analyze < FILE".into()))?
        .ok_or_else(|| {
            failed(format!("the file is over the limit of {} bytes", arcade.upload_bytes()))
        })?;
    let analyzer = catalogue::analyzer().ok_or(failed("no game here reads files".into()))?;
    let work = move || (analyzer.analyze)(&bytes);
    let analysis = async {
        let analysis = arcade.pool.run(requester, work).await;
        analysis.map_err(|why| failed(why.to_string()))?.map_err(|why| failed(why.to_string()))
    };
    let analysis = inbox.unless_closed(analysis).await?;
    Ok(output.print(&analysis.into_string(as_json)).await?)
}
