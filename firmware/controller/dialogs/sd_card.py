"""The card image's questions about its SD card: updates, backups, damaged saves and the report."""

from collections.abc import Iterator

from firmware.controller.context import Context
from firmware.controller.dialogs.grown_up import is_grown_up
from firmware.controller.equipment import SdCardContents, SdCardJob
from firmware.controller.lists import BACK, Entry, notice, pick
from firmware.controller.question import Dialog, MakeDialog, Purpose, keep_under_menu
from firmware.message import message

TITLE = message("sd-card.title")
_NO = Entry(False, "no", message("answer.no"))


def choose_job(context: Context) -> Dialog[SdCardJob | None]:
    """For the menu."""
    assert context.sd_card
    entries = {entry.value: entry for entry in _entries(context.sd_card)}
    version = Entry(None, "query", message("sd-card.version"), context.sd_card.version)
    answer = yield pick("sd-card", TITLE, [BACK, *entries.values(), version])
    job = SdCardJob(answer) if answer else None
    if job in (None, SdCardJob.BACK_UP, SdCardJob.REPORT):
        return job
    return (yield from _confirm(context, entries[answer]))


def offers_at_start(context: Context) -> Iterator[MakeDialog]:
    """Each begins at No, so a child who only presses POP changes nothing."""
    contents = context.sd_card
    if contents and contents.saves_are_damaged:
        yield _offer_to_wipe
    elif contents and contents.backup and not contents.was_restored and not _has_games(context):
        yield lambda context: _offer(context, SdCardJob.RESTORE)


def offer_update(context: Context) -> Dialog[SdCardJob | None]:
    return _offer(context, SdCardJob.UPDATE)


def wait(job: SdCardJob, context: Context) -> Dialog[None]:
    words = message("sd-card.report.wait") if job is SdCardJob.REPORT else message("sd-card.wait")
    yield notice("sd-card-wait", TITLE, words)._replace(purpose=Purpose.WAIT)


def _offer_to_wipe(context: Context) -> Dialog[SdCardJob | None]:
    yield notice("saves-damaged", TITLE, message("sd-card.saves-damaged"))._replace(waits_under_menu=True)
    return (yield from _offer(context, SdCardJob.WIPE))


def _offer(context: Context, job: SdCardJob) -> Dialog[SdCardJob | None]:
    assert context.sd_card
    entry = next(entry for entry in _entries(context.sd_card) if entry.value == job.value)
    return keep_under_menu(_confirm(context, entry))


def _confirm(context: Context, entry: Entry) -> Dialog[SdCardJob | None]:
    job = SdCardJob(entry.value)
    yes = Entry(True, entry.icon, message("check.yes"), entry.note)
    if not (yield pick(f"sd-card-{job.value}", message(f"sd-card.{job.value}.sure"), [_NO, yes])):
        return None
    loses_nothing = job is SdCardJob.UPDATE or (job is SdCardJob.RESTORE and not _has_games(context))
    return job if loses_nothing or (yield from is_grown_up(context.seed)) else None


def _entries(contents: SdCardContents) -> Iterator[Entry]:
    if contents.saves_are_damaged:
        yield Entry(SdCardJob.WIPE.value, "bump", message("sd-card.wipe"))
    else:
        yield Entry(SdCardJob.BACK_UP.value, "cards", message("sd-card.back-up"))
        if contents.backup:
            name = contents.backup.lower().removeprefix("victory-lane-")
            yield Entry(SdCardJob.RESTORE.value, "again", message("sd-card.restore"), name)
    if contents.update:
        yield Entry(SdCardJob.UPDATE.value, "new", message("sd-card.update"), contents.update)
    if not contents.is_factory:
        yield Entry(SdCardJob.FACTORY.value, "back", message("sd-card.factory"))
    yield Entry(SdCardJob.REPORT.value, "list", message("sd-card.report"))


def _has_games(context: Context) -> bool:
    return bool(context.saved.match or context.saved.last_number)
