"""The stages of a run. Each but the first starts from its own copy of the card that the first leaves."""

from collections.abc import Callable

from tests.tools.vm import booting, cutting, extras, installing, running, timing
from tests.tools.vm.trial import Trial


def _install(trial: Trial) -> None:
    trial.installed.unlink(missing_ok=True)
    with trial.boot(trial.rig.kernel / "blank.img") as (machine, player):
        trial.check(machine, player, installing.installs)
        if not trial.failures:
            trial.check(machine, player, installing.plays_with_default_settings, installing.takes_new_settings)
        machine.shut_down()
    if not trial.failures:
        machine.image.replace(trial.installed)


def _unit(trial: Trial) -> None:
    with trial.boot() as (machine, player):
        trial.check(
            machine,
            player,
            running.boots_into_the_game,
            running.lights_whose_turn_it_is,
            running.runs_within_its_limits,
            running.exports_for_an_ordinary_user,
            running.watchdog_restarts_a_frozen_process,
            running.doctor_restarts_the_service,
            running.doctor_finds_a_held_pin,
            running.starts_on_a_full_sd_card,
            running.starts_on_a_read_only_sd_card,
            running.powers_off_from_the_menu,
        )


def _extras(trial: Trial) -> None:
    with trial.boot(rig=trial.rig._replace(usb_speaker=True, words="snd_usb_audio.index=1")) as (machine, player):
        trial.check(
            machine,
            player,
            running.boots_into_the_game,
            extras.adds_an_spi_panel_a_speaker_and_the_page,
            extras.serves_the_page,
            extras.draws_on_the_spi_panel,
            extras.speaks_through_the_amplifier,
            extras.finds_the_usb_speaker,
            running.powers_off_from_the_menu,
        )


def _uninstall(trial: Trial) -> None:
    with trial.boot() as (machine, player):
        trial.check(machine, player, running.boots_into_the_game, installing.uninstalls)


def _timing(trial: Trial) -> None:
    with trial.boot(rig=trial.rig._replace(counted=True, words=booting.HOLD)) as (machine, player):
        trial.check(
            machine,
            player,
            booting.plays_while_sysinit_is_held,
            timing.has_started,
            timing.a_scrambled_panel_is_repaired,
            timing.a_bouncing_press_is_one_press,
            timing.presses_count_on_a_busy_processor,
            timing.quick_presses_all_count,
            timing.short_pulses_do_nothing,
            timing.no_short_beep_is_silent,
            timing.the_buzzer_rests_low,
            timing.inverted_parts_work,
            timing.an_active_buzzer_is_only_switched,
            timing.beside_the_stock_die,
        )


def _boot(trial: Trial) -> None:
    booting.race_the_stock_die(trial)
    with trial.boot(rig=trial.rig._replace(counted=True, words="bench.i2c=0")) as (machine, player):
        trial.check(machine, player, booting.starts_without_a_panel)


STAGES: dict[str, Callable[[Trial], None]] = {  # the longest first, for guests that run side by side
    "install": _install,
    "upgrade": cutting.during_an_upgrade,
    "kills": cutting.by_killing_the_guest,
    "extras": _extras,
    "timing": _timing,
    "unit": _unit,
    "boot": _boot,
    "cuts": cutting.during_play,
    "uninstall": _uninstall,
    "migration": cutting.during_a_migration,
}
