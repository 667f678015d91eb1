use super::FindingKind;
use crate::apps::{AppStatus, Survey};
use crate::backups::Choice;
use crate::base::disk::Room;
use crate::base::{Phrase, Result};
use crate::ops::Context;
use crate::phrase;

pub(super) async fn all(cx: &mut Context) -> Result<Vec<(FindingKind, Phrase)>> {
    let (Survey { troubled, has_apps, has_backups }, mut found) = (Survey::of(cx).await?, Vec::new());
    let Choice { place, has_kit } = Choice::of(&mut cx.conn, &cx.actor.workspace).await?;
    for AppStatus { name, backup_overdue, backup_problem, update_problem, problem, .. } in troubled {
        let of_app = |text| (FindingKind::AppUpkeep { app: name.clone() }, text);
        let failed = backup_problem.map(|cause| phrase!(finding_backup_failed, name = &name, cause = cause));
        found.extend(failed.or(backup_overdue.then(|| phrase!(finding_backup_overdue, name = &name))).map(of_app));
        found.extend(update_problem.map(|cause| of_app(phrase!(error_in_file, file = &name, problem = cause))));
        let silent = problem.filter(|problem| problem.key() == "problem_engine_silent");
        let runner = silent
            .as_ref()
            .and_then(|problem| problem.text_of("name"))
            .map(|name| phrase!(finding_runner_silent, name = name));
        found.extend(
            runner
                .filter(|text| found.iter().all(|(_, other)| other != text))
                .map(|text| (FindingKind::RunnerSilent, text)),
        );
    }
    if has_backups {
        found.extend((!has_kit).then(|| (FindingKind::KitUnsaved, phrase!(finding_kit))));
        found.extend(
            place.shares_disk_with_data(&cx.platform).then(|| (FindingKind::SharedDisk, phrase!(finding_shared_disk))),
        );
    }
    let is_low = |folder: &std::path::Path| has_apps && Room::at(folder).is_ok_and(|room| room.is_low());
    found.extend(is_low(&cx.platform.config.data).then(|| (FindingKind::LowSpace, phrase!(finding_low_space))));
    if place.folder(&cx.platform).is_some_and(|folder| is_low(&folder)) && !place.shares_disk_with_data(&cx.platform) {
        found.push((FindingKind::LowSpace, phrase!(finding_low_backup_space)));
    }
    Ok(found)
}
