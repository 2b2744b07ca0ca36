"""The installer's decisions, against a scratch root. `make vm-test` runs it for real."""

import fcntl

import pytest

from firmware.settings.model import Settings, SpeechSettings
from firmware.settings.reader import read_settings
from firmware.settings.review import LAST_GOOD
from tests.systemd.scratch_pi import BOOT_CONFIG, REPO, ScratchPi

AMPLIFIER = "dtoverlay=max98357a,no-sdmode"
SPI = "dtparam=spi=on"

pytestmark = pytest.mark.sweep


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


@pytest.fixture
def installed(pi):
    done = pi.install()
    assert done.returncode == 0, done.stderr
    pi.reboot()
    pi.settings.write_text('[table]\npace = "brisk"  # ours\n')
    (pi.state / "save").write_text("a game")
    return pi


def test_a_first_install_sets_everything_up(pi):
    done = pi.install()
    assert (done.returncode, done.stderr) == (0, "")
    assert "sudo reboot" in done.stdout
    assert pi.running() == (pi.home / "current").resolve()
    assert (pi.root / "usr/local/bin/victory-lane").readlink() == pi.home / "current/bin/victory-lane"
    assert pi.unit.read_text() == (REPO / "systemd/victory-lane.service").read_text()
    assert pi.settings.read_text() == (REPO / "firmware/settings/template.toml").read_text()
    assert pi.modules.read_text() == "i2c-dev\n"
    assert pi.links()
    assert pi.calls("systemd-sysusers") == [f"systemd-sysusers {REPO}/systemd/victory-lane.sysusers"]
    rules = pi.root / "etc/udev/rules.d/99-victory-lane.rules"
    assert rules.read_text() == (REPO / "systemd/victory-lane.rules").read_text()
    assert sorted(path.name for path in pi.home.iterdir()) == ["current", "releases"]


def test_a_box_without_a_speaker_can_still_speak_through_a_phone(pi):
    pi.install()
    assert {"espeak-ng", "alsa-utils"} & set(pi.calls("apt-get install")[0].split()) == {"espeak-ng"}


def test_nothing_needs_a_compiler(pi):
    pi.install()
    assert {"python3-lgpio", "python3-pil", "python3-cbor2", "python3-spidev"} <= set(
        pi.calls("apt-get install")[0].split()
    )
    assert "--system-site-packages" in pi.calls("python3 -m venv")[0]
    (pip,) = pi.calls("python -I -m pip install")
    assert "--only-binary :all:" in pip
    assert pip.endswith("[web]")


def test_i2c_is_turned_on_for_every_model_whatever_section_came_last(pi):
    pi.boot_config.write_text(BOOT_CONFIG.rstrip())
    pi.install()
    text = pi.boot_config.read_text()
    assert text.startswith(BOOT_CONFIG)
    assert "\n[all]\ndtparam=i2c_arm=on,i2c_baudrate=400000\n" in text
    assert AMPLIFIER not in text
    assert SPI not in text


def test_a_second_run_upgrades_and_keeps_settings_and_saves(installed):
    old, boot_config, settings = installed.running(), installed.boot_config.read_text(), installed.settings.read_text()
    done = installed.install()
    assert done.returncode == 0
    assert "reboot" not in done.stdout
    assert list((installed.home / "releases").iterdir()) == [installed.running()] != [old]
    assert (installed.boot_config.read_text(), installed.settings.read_text()) == (boot_config, settings)
    assert (installed.state / "save").read_text() == "a game"
    assert installed.calls("apt-get") == []


@pytest.mark.parametrize(
    "failing", ["-m venv", "-m pip", "-m compileall", "-c import", "sysusers", "edit_settings", "needs_spi"]
)
def test_an_upgrade_that_fails_early_never_touches_the_running_version(installed, failing):
    before = installed.files()
    done = installed.install("--web", FAIL=failing)
    assert done.returncode != 0
    assert "the old version stays" in done.stderr
    assert installed.files() == before
    assert installed.calls("systemctl") == ["systemctl is-active --quiet victory-lane"]


@pytest.mark.parametrize(
    "trouble",
    [
        {"BEHAVIOUR": "never starts"},
        {"BEHAVIOUR": "keeps crashing"},
        {"FAIL": "systemctl enable"},
        {"HANG_UP": "sleep"},
    ],
    ids=str,
)
def test_an_upgrade_that_fails_late_goes_back(installed, trouble):
    installed.unit.write_text(f"# the last version\n{installed.unit.read_text()}")
    (installed.root / "dev/spidev0.0").touch()
    before, old = installed.files(), installed.running()
    done = installed.install("--web", "--speaker", "--spi", **trouble)
    assert done.returncode != 0
    assert installed.files() == before
    assert installed.running() == old
    assert installed.calls("systemctl")[-2:] == ["systemctl daemon-reload", "systemctl restart victory-lane"]


def test_a_failed_first_install_leaves_no_service_and_can_be_run_again(pi):
    before = pi.files()
    assert pi.install(FAIL="-m pip").returncode != 0
    assert pi.files() == before
    assert pi.install().returncode == 0


def test_a_service_that_does_not_start_is_a_failure_only_once_the_bus_is_there(pi):
    for _ in range(2):
        done = pi.install(BEHAVIOUR="never starts")
        assert (done.returncode, done.stderr) == (0, "")
        assert "sudo reboot" in done.stdout
    pi.reboot()
    assert "does not start" in pi.install(BEHAVIOUR="never starts").stderr


def test_a_run_before_the_reboot_still_asks_for_it(pi):
    pi.install()
    assert "sudo reboot" in pi.install().stdout


def has_spi(pi):
    pi.reboot()
    return (pi.root / "dev/spidev0.0").exists()


def test_spi_is_set_up_and_stays_so(installed):
    assert "sudo reboot" in installed.install("--spi").stdout
    assert has_spi(installed)
    settings = read_settings(installed.settings)
    assert (settings.panel.interface, settings.panel.driver, settings.table.pace) == ("spi", "ssd1309", "brisk")
    assert "reboot" not in installed.install().stdout
    assert has_spi(installed)
    assert read_settings(installed.settings) == settings


@pytest.mark.parametrize("driver", ["sh1106", "ssd1306"])
def test_spi_keeps_a_driver_that_was_set_and_says_so(installed, driver):
    installed.settings.write_text(f'[panel]\ndriver = "{driver}"\n')
    assert f"stays {driver}" in installed.install("--spi").stdout
    panel = read_settings(installed.settings).panel
    assert (panel.interface, panel.driver) == ("spi", driver)


def test_the_settings_alone_turn_spi_on_and_off(installed):
    without, saved = installed.boot_config.read_text(), "[Panel]\r\nInterface = SPI\r\n".encode("utf-16")
    installed.settings.write_bytes(saved)
    assert "and SPI" in installed.install("--dry-run").stdout
    assert "sudo reboot" in installed.install().stdout
    assert has_spi(installed)
    assert installed.settings.read_bytes() == saved
    installed.settings.write_text('[panel]\ninterface = "i2c"\n')
    installed.install()
    assert (installed.boot_config.read_text(), installed.modules.read_text()) == (without, "i2c-dev\n")


def test_settings_put_on_the_card_beforehand_turn_spi_on(pi):
    pi.settings.write_text('panel.interface = "spi"\n')
    assert "SPI too, if" in pi.install("--dry-run").stdout
    pi.install()
    assert has_spi(pi)


@pytest.mark.parametrize(
    ("now", "last_good"),
    [('panel.interface = "spy"\n', 'panel.interface = "spi"\n'), ('panel.interface = "spi"\ntable.pase = 1\n', "")],
)
def test_a_mistake_in_the_settings_does_not_cost_the_panel_its_bus(installed, now, last_good):
    installed.settings.write_text(now)
    (installed.state / LAST_GOOD).write_text(last_good)
    assert installed.install().returncode == 0
    assert has_spi(installed)


def test_spi_is_refused_while_a_part_has_one_of_its_pins(installed):
    installed.settings.write_text("[pins]\nlamp = 24\n")
    before = installed.files()
    done = installed.install("--spi")
    assert done.returncode != 0
    assert "lamp cannot use GPIO 24" in done.stderr
    assert installed.files() == before


def test_an_spi_box_is_held_to_starting_even_before_its_bus_is_there(installed):
    assert "does not start" in installed.install("--spi", BEHAVIOUR="never starts").stderr


def test_web_opens_the_page_and_changes_nothing_else(pi):
    pi.install("--web")
    assert read_settings(pi.settings) == Settings(web=Settings().web._replace(enabled=True, host="0.0.0.0"))


def test_a_speaker_is_set_up_and_stays_so(installed):
    assert "sudo reboot" in installed.install("--speaker").stdout
    assert "alsa-utils" in installed.calls("apt-get install")[0].split()
    settings = read_settings(installed.settings)
    assert (settings.speech.enabled, settings.table.pace) == (True, "brisk")
    installed.install()
    assert installed.boot_config.read_text().count(AMPLIFIER) == 1
    assert installed.calls("runuser -u victory-lane")[0].endswith(f"speech --out {installed.state}/speech")


def test_a_usb_speaker_needs_no_overlay_or_reboot_and_stays_set_up(installed):
    boot_config = installed.boot_config.read_text()
    installed.settings.write_text('[speech]\ndevice = "plughw:CARD=Ours"\n')
    assert "reboot" not in installed.install("--usb-speaker").stdout
    assert "alsa-utils" in installed.calls("apt-get install")[0].split()
    assert read_settings(installed.settings).speech == SpeechSettings(enabled=True, device="plughw:CARD=Ours")
    installed.install()
    assert installed.calls("runuser -u victory-lane")[0].endswith(f"speech --out {installed.state}/speech")
    assert installed.boot_config.read_text() == boot_config


def test_one_kind_of_speaker_replaces_the_other(installed):
    installed.install("--speaker")
    with_amplifier = installed.boot_config.read_text(), installed.modules.read_text(), installed.settings.read_text()
    installed.install("--usb-speaker")
    assert AMPLIFIER not in installed.boot_config.read_text()
    assert read_settings(installed.settings).speech == SpeechSettings(enabled=True, device="default")
    installed.install("--speaker")
    assert with_amplifier == tuple(
        path.read_text() for path in (installed.boot_config, installed.modules, installed.settings)
    )


def test_clips_that_the_owner_rendered_are_left_alone(installed):
    installed.settings.write_text("[speech]\nenabled = true\n")
    assert installed.install().returncode == 0
    assert installed.calls("runuser") == []


def test_clips_that_cannot_be_rendered_do_not_cost_the_game(pi):
    done = pi.install("--speaker", FAIL="runuser")
    assert done.returncode == 0
    assert "no clips" in done.stderr
    assert pi.running()


@pytest.mark.parametrize("options", [(), ("--speaker", "--web"), ("--spi", "--usb-speaker"), ("--uninstall",)], ids=str)
def test_a_dry_run_changes_nothing_and_needs_no_root(installed, options):
    before = installed.files()
    done = installed.install("--dry-run", *options, USER_ID="1000")
    assert done.returncode == 0
    assert "systemctl daemon-reload" in done.stdout
    assert installed.files() == before
    questions = ("dpkg-query", "id ", "systemctl is-active", f"python -B -s {REPO}/systemd/needs_spi.py")
    assert all(call.startswith(questions) for call in installed.calls())


def test_a_dry_run_works_away_from_a_pi(pi):
    pi.boot_config.unlink()
    done = pi.install("--dry-run")
    assert (done.returncode, done.stderr) == (0, "")
    assert f"write {pi.boot_config}" in done.stdout


def test_uninstall_leaves_only_settings_and_saves(installed):
    installed.install("--speaker", "--spi")
    (installed.root / "dev/i2c-1").unlink()
    assert installed.install("--uninstall").returncode == 0
    assert installed.calls("userdel")
    assert installed.running() is None
    assert installed.boot_config.read_text() == BOOT_CONFIG
    kept = {installed.settings, installed.state / "save", installed.boot_config, installed.root / "usr/bin/python3"}
    assert set(installed.files()) == kept
    assert installed.install("--uninstall").returncode == 0


def test_lines_after_a_block_that_lost_its_end_are_kept(installed):
    *lines, _ = installed.boot_config.read_text().splitlines()
    installed.boot_config.write_text("\n".join([*lines, "gpu_mem=16\n"]))
    installed.install()
    installed.install("--uninstall")
    assert "gpu_mem=16" in installed.boot_config.read_text()


def test_a_boot_config_saved_with_crlf_gets_no_second_block(installed):
    installed.boot_config.write_bytes(installed.boot_config.read_bytes().replace(b"\n", b"\r\n"))
    installed.install()
    assert installed.boot_config.read_text().count("i2c_baudrate") == 1


def refusal(pi, *options, **variables):
    before = pi.files()
    done = pi.install(*options, **variables)
    assert done.returncode == 1
    assert pi.files() == before
    (line,) = done.stderr.splitlines()
    return line


def test_what_cannot_work_is_refused_in_one_line(pi):
    assert "unknown option --speakers" in refusal(pi, "--speakers")
    assert "does not go with" in refusal(pi, "--uninstall", "--web")
    assert "does not go with" in refusal(pi, "--uninstall", "--spi")
    assert "does not go with" in refusal(pi, "--speaker", "--usb-speaker")
    assert "sudo" in refusal(pi, USER_ID="1000")
    with open(pi.root / "run/victory-lane-install.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another install" in refusal(pi)
    (pi.root / "run/systemd/system").rmdir()
    assert "systemd is not running" in refusal(pi)
    pi.boot_config.unlink()
    assert "Raspberry Pi OS" in refusal(pi)
